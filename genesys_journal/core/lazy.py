"""Public names that are imported when they are first used, so that no command waits for all of them."""

from collections.abc import Callable, Collection
from importlib import import_module


def lazy_names(package: str, public: Collection[str], *homes: str) -> Callable[[str], object]:
    """A package's `__getattr__`. It looks in each of these modules in turn, so the lightest go first."""

    def find(name: str) -> object:
        for home in homes if name in public else ():
            if hasattr(module := import_module(home, package), name):
                return getattr(module, name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
