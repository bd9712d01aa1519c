"""The host of Python bots. It takes the arguments of arena-host, `describe` or `outline`."""

import sys

if sys.version_info < (3, 10) or sys.implementation.name != "cpython":
    sys.exit("it is %s %s" % (sys.implementation.name, sys.version.split()[0]))

import os


def describe() -> None:
    """Its last line has the versions, and each place that this Python may still need once it is confined."""
    import json

    from arena_host import native, packages  # noqa: F401 (shows that the host loads, and where its libraries are)

    try:
        packages.load()
    except packages.Missing as missing:
        print("\n" + json.dumps({"missing": missing.args}))
        return
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        libraries = {line.split(maxsplit=5)[-1].strip() for line in maps if ".so" in line}
    folders = {os.path.dirname(library) for library in libraries if not library.endswith("arena-python.so")}
    folders -= {os.path.realpath(folder) for folder in packages.site_folders}
    versions = ["Python " + sys.version.split()[0], *packages.versions()]
    print("\n" + json.dumps({"version": ", ".join(versions), "places": [*folders, *sys.path[1:], *packages.places()]}))


if sys.argv[1:] == ["describe"]:
    describe()
elif sys.argv[1:] == ["outline"]:
    from arena_host import outline

    outline.serve()
else:
    sys.path.insert(1, os.path.join(sys.path[0], "../../../share/arena/python"))
    from arena_host import session

    del sys.path[:2]
    sys.exit(session.serve())
