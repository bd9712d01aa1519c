"""What went wrong in a bot, in words for a first-year student, with only their own frames."""

import sys
from traceback import walk_tb
from typing import NoReturn

from . import native, packages
from .imports import own_files, without_top


class Fault(BaseException):
    """The kind of a fault, and what follows the bot's name."""


class NoInput(EOFError):
    pass


def own_frames(error: BaseException) -> list[tuple[str, int, str]]:
    """Each as its file, line and function, the innermost last."""
    codes = [(frame.f_code, line or 0) for frame, line in walk_tb(error.__traceback__)]
    return [(code.co_filename, line, code.co_name) for code, line in codes if code.co_filename in own_files]


def modules_called(error: BaseException) -> list[str]:
    return [str(frame.f_globals.get("__name__")) for frame, _ in walk_tb(error.__traceback__)]


def needs_a_screen(error: ImportError) -> bool:
    # Debian's turtle raises an error of its own, which names no module.
    names = [error.name, *modules_called(error)]
    return any(name in ("tkinter", "_tkinter", "turtle", "pygame", "curses", "_curses") for name in names)


def is_refused_pipe(error: BaseException) -> bool:
    """With packages that is no fault in itself, as some of them try to run a program, and then do without."""
    module = "".join(modules_called(error)[-1:])
    return isinstance(error, PermissionError) and module.partition(".")[0] in ("subprocess", "multiprocessing")


def source_line(file: str, line: int) -> str:
    return "".join(own_files[file].split("\n")[line - 1:line])


def report(*lines: str) -> None:
    """Not through sys.stderr, which the bot may have closed."""
    native.print("".join(line + "\n" for line in lines).encode(errors="backslashreplace"))


def print_traceback(frames: list[tuple[str, int, str]], last_line: str) -> None:
    """Short enough for the end of its output that a fault keeps."""
    distinct = list(dict.fromkeys(reversed(frames)))[:4][::-1]
    lines = ["Traceback (most recent call last):"]
    if len(distinct) < len(frames):
        lines.append(f"  [{len(frames) - len(distinct):,} more calls are left out]")
    for file, line, function in distinct:
        lines += [f'  File "{file[-40:]}", line {line}, in {function}', f"    {source_line(file, line).strip():.100}"]
    report(*lines, f"{last_line:.200}")


def explain_syntax_error(error: SyntaxError) -> tuple[str, str]:
    file, line = str(error.filename), error.lineno or 1
    pointer = " " * ((error.offset or 1) - 1) + "^"
    lines = [f'  File "{file}", line {line}', f"    {source_line(file, line):.200}", f"    {pointer:.200}"]
    report(*lines, f"{type(error).__name__}: {error.msg}")
    ending = "" if error.msg.endswith("?") else "."
    return "build_error", f"has a syntax error in {file}, line {line}: {error.msg}{ending}"


def likely_slip(error: BaseException) -> str:
    """The end of a sentence and one more, for what Python's own words leave a beginner to guess."""
    words = str(error)
    if isinstance(error, AttributeError) and "__init__" not in (members := vars(type(error.obj))):
        for name in members:
            if name.strip("_") in ("init", "int"):
                return f". Its class has {name}, but a constructor is spelt __init__, with two _ on each side."
    if isinstance(error, TypeError) and ("method' object" in words or "type 'method'" in words or "_method'" in words):
        return ". A method must be called: write () after its name."
    if "support item assignment" in words or words.startswith(("can't set attribute", "cannot assign to field")):
        return ". A string, a tuple or a position cannot be changed. Make a new one, as position.after(move) does."
    return ""


def explain(error: BaseException, loading: bool) -> tuple[str, str]:
    if isinstance(error, Fault):
        return error.args[0], error.args[1]
    if isinstance(error, MemoryError):
        return "memory", ""
    if isinstance(error, SyntaxError) and error.filename in own_files and loading:
        return explain_syntax_error(error)

    frames = own_frames(error)
    place = f" in {frames[-1][0]}, line {frames[-1][1]}" if frames else ""
    if isinstance(error, SystemExit):
        return "exit", f"called exit(){place}, instead of returning. A bot must not end its program."
    name = "EOFError" if isinstance(error, NoInput) else type(error).__name__
    if name == "BdbQuit":
        return "exit", f"was ended from the debugger{place}."
    if frames:
        print_traceback(frames, without_top(f"{name}: {error}"))
    if isinstance(error, NoInput):
        return "exception", (
            f"asked for input{place}, but a bot has no keyboard. Its methods are given all that it needs, "
            'and return their answers. Put code for trying it by hand under `if __name__ == "__main__":`.'
        )
    if is_refused_pipe(error):
        return "forbidden", f"tried to start a process{place}, which is forbidden."
    if isinstance(error, RecursionError):
        return "exception", (
            f"raised RecursionError{place}: its calls went {len(frames):,} deep. Look for a recursion that never "
            "reaches its base case; if it must go so deep, use a loop or sys.setrecursionlimit()."
        )
    if isinstance(error, ImportError) and needs_a_screen(error):
        return "exception", (
            f"tried to import a module for windows or graphics{place}, but a bot has no screen. Remove that import, "
            'or put it under `if __name__ == "__main__":`.'
        )
    if isinstance(error, ModuleNotFoundError) and error.name in sys.stdlib_module_names:
        return "exception", f"raised ModuleNotFoundError{place}: the Python of this machine lacks {error.name}."
    if isinstance(error, ModuleNotFoundError):
        return "exception", (
            f"raised ModuleNotFoundError{place}: the module {error.name} is not available. A bot may import "
            f"the standard library, {', '.join(['arena', *packages.named])}, and its own .py files. "
            "Any other package must be named by the course, or by --packages."
        )
    return "exception", f"raised {name}{place}" + (f": {error}{likely_slip(error)}" if str(error) else ".")


def end_with(error: BaseException, loading: bool = False) -> NoReturn:
    try:
        kind, cause = explain(error, loading)
    except BaseException:  # as from a __str__ of the bot's own
        kind, cause = "exception", f"raised {type(error).__name__}."
    words = without_top(cause).replace("\0", "?").encode(errors="backslashreplace")
    # Any other cause names its line itself.
    last = own_frames(error)[-1:] if kind == "memory" else []
    lines = "".join(f"{file}:{line}\n{source_line(file, line).strip():.200}\n" for file, line, _ in last)
    native.end_with_fault(kind.encode(), words, isinstance(error, RecursionError), lines.encode(errors="replace"))
