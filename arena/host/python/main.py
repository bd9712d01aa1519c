"""Hosts Python bots and games. It takes the arguments of arena-host, `describe`, `outline`, or `game` and more."""

import sys

if sys.version_info < (3, 10) or sys.implementation.name != "cpython":
    sys.exit("it is %s %s" % (sys.implementation.name, sys.version.split()[0]))

import os

OWN_FOLDER = os.path.dirname(os.path.realpath(sys.path[0]))
sys.path.insert(1, os.path.join(OWN_FOLDER, "../../share/arena/python"))


def newer_runtime(libraries: set[str]) -> str:
    """This Python's own folder of libraries, if it has a newer C++ library than the host loaded, as conda's may."""
    own = os.path.realpath(os.path.join(sys.base_prefix, "lib/libstdc++.so.6"))
    loaded = next((library for library in libraries if "/libstdc++.so." in library), own)
    ours, hosts = ([int(part) for part in path.rpartition(".so.")[2].split(".")] for path in (own, loaded))
    return os.path.dirname(own) if ours > hosts else ""


def describe() -> None:
    """Its last line has the versions, and each place that this Python may still need once it is confined."""
    import ctypes  # noqa: F401 (shows where the libraries of the standard modules are)
    import json

    from arena_host import packages, session  # noqa: F401 (shows that the host loads)

    try:
        packages.load()
    except packages.Missing as missing:
        print("\n" + json.dumps({"missing": missing.args}))
        return
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        libraries = {line.split(maxsplit=5)[-1].strip() for line in maps if ".so" in line}
    folders = {os.path.dirname(library) for library in libraries if not library.startswith(OWN_FOLDER + "/")}
    folders -= {os.path.realpath(folder) for folder in packages.site_folders}
    versions = ["Python " + sys.version.split()[0], *packages.versions()]
    places = [*folders, *sys.path[2:], *packages.places()]
    print("\n" + json.dumps({"version": ", ".join(versions), "places": places, "runtime": newer_runtime(libraries)}))


if sys.argv[1:] == ["describe"]:
    describe()
elif sys.argv[1:] == ["outline"]:
    from arena_host import outline

    outline.serve()
elif sys.argv[1:2] == ["game"]:
    from arena_host.python_games import commands

    commands.run(*sys.argv[2:])
else:
    from arena_host import session

    del sys.path[:2]
    sys.exit(session.serve())
