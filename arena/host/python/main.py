"""The host of Python bots. It takes the arguments of arena-host, `describe` or `outline`."""

import sys

if sys.version_info < (3, 10) or sys.implementation.name != "cpython":
    sys.exit("it is %s %s" % (sys.implementation.name, sys.version.split()[0]))

import os


def describe() -> None:
    """Prints the version, then each folder that this Python may still need once it is confined."""
    from arena_host import native  # noqa: F401 (shows that the host loads, and where its libraries are)

    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        libraries = {line.split(maxsplit=5)[-1].strip() for line in maps if ".so" in line}
    folders = {os.path.dirname(library) for library in libraries if not library.endswith("arena-python.so")}
    print("Python", sys.version.split()[0])
    print(*sorted(folders), *sys.path[1:], sep="\n")


if sys.argv[1:] == ["describe"]:
    describe()
elif sys.argv[1:] == ["outline"]:
    from arena_host import outline

    outline.serve()
else:
    standard_library = sys.path[1:]
    sys.path.insert(1, os.path.join(sys.path[0], "../../../share/arena/python"))
    from arena_host import session

    sys.exit(session.serve(standard_library))
