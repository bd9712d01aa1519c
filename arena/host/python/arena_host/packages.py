"""Imports the packages that bots may use, once, in the host that they are forked from."""

import os
import random
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from . import chance

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMEXPR", "NUMBA")}
ONE_THREAD["JOBLIB_MULTIPROCESSING"] = "0"
# What a bot is likely to import, and would otherwise load in each of its processes, within its own limits.
USUAL_PARTS = {
    "numpy": "fft linalg random",
    "scipy": "linalg ndimage optimize signal sparse spatial special stats",
    "sklearn": "ensemble linear_model neighbors neural_network pipeline preprocessing svm tree",
    "torch": "nn nn.functional",
}

named = [name for name in os.environ.get("ARENA_PACKAGES", "").split() if name not in sys.stdlib_module_names]
site_folders: list[str] = []


class Missing(Exception):
    """Has the names of those that are not installed."""


def seed_from_the_game(numpys: Any) -> None:
    chance.generators.append((lambda seed: numpys.seed(seed % 2**32), numpys.random))
    numpys.bit_generator.randbits = random.getrandbits  # where a generator gets a seed when it is given none
    usual_rng = numpys.default_rng

    def default_rng(seed: Any = None) -> Any:
        made = usual_rng(seed)
        if seed is None:
            chance.adopt(lambda new: setattr(made.bit_generator, "state", numpys.PCG64(new).state), made.random)
        return made

    numpys.default_rng = default_rng


def warm_up() -> None:
    """At its first use, each sets things up that a bot could not, or takes memory that is not the bot's."""
    modules = sys.modules
    if "numpy" in modules:
        numpy = modules["numpy"]
        square = numpy.eye(200)
        numpy.linalg.inv(square @ square)
        seed_from_the_game(numpy.random)
    if "scipy.linalg" in modules:
        modules["scipy.linalg"].inv(square)
    if "sklearn.neighbors" in modules:
        modules["sklearn.neighbors"].KNeighborsClassifier(1).fit(square, [0] * 200).predict(square)
    if "torch" in modules:
        torch = modules["torch"]
        torch.set_num_threads(1)
        torch.nn.Conv2d(1, 8, 3)(torch.ones(1, 1, 64, 64) @ torch.ones(64, 64)).sum().backward()
        chance.generators.append((torch.default_generator.manual_seed, lambda: torch.rand(1).item()))
    chance.seed_all(0)  # for what a bot draws while it loads


def load() -> None:
    """Afterwards only these and what they imported can be found: their folder is off the path again."""
    if not named:
        return
    import site

    os.environ.update(ONE_THREAD)
    path = sys.path.copy()
    site.main()
    site_folders.extend(folder for folder in sys.path if folder not in path)
    if missing := [name for name in named if not find_spec(name)]:
        raise Missing(*missing)
    for name in named:
        import_module(name)
    for name, parts in reversed(USUAL_PARTS.items()):
        for part in parts.split() if name in sys.modules else []:
            with suppress(ModuleNotFoundError):
                import_module(f"{name}.{part}")
    warm_up()
    sys.path[:] = path


def places() -> list[str]:
    """The files and folders of all that was imported, with the libraries that a wheel keeps beside its package."""
    found = []
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if "." in name or name in sys.stdlib_module_names or name in ("__main__", "arena", "arena_host") or not spec:
            continue
        for place in spec.submodule_search_locations or ([spec.origin] if spec.has_location else []):
            found += [place, place + ".libs"]
    return found


def versions() -> list[str]:
    return [f"{name} {getattr(sys.modules[name], '__version__', '')}".strip() for name in named]
