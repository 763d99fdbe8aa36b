"""`verify`'s part for the stored projections: each is folded again, and compared with its table."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from genesys_journal import Journal, Moment, StoreError, View
from genesys_journal.backups.chain import store_of
from genesys_journal.core import LANGUAGES
from genesys_journal.core.registry import package_of
from genesys_journal.store.tables import drop_projections, has_projections
from .projection import Projection

_PACKAGE = Path(__file__).parents[1]


def verify_projections(journal: Journal, *, view: View = "mesa", drop: bool = False) -> None:
    """Raises a `StoreError` for the first that differs. With `drop`, it deletes them all instead."""
    with store_of(journal) as store:
        if drop:
            drop_projections(store)
        elif has_projections(store):
            _check(journal.read("players"))
            if view != "players":
                _check(journal.read(view))


def _check(moment: Moment) -> None:
    for kind in projections_of(moment.state.game_name):
        for language in LANGUAGES if kind.has_words else (None,):
            if (place := kind(moment, language).first_fault()) is not None:
                entry = moment.number_at(min(max(place, 1), moment.length))
                raise StoreError("safety.bad_projection", name=kind.name, entry=entry)


def projections_of(game: str) -> list[type[Projection[Any]]]:
    """Those of this package, so that a new one needs no registering, and any others that are imported."""
    for path in sorted(_PACKAGE.rglob("[!_]*.py")):
        parts = path.relative_to(_PACKAGE).with_suffix("").parts
        if parts[0] != "games" or parts[1] == package_of(game):
            import_module(".".join((_PACKAGE.name, *parts)))
    return list(_named_under(Projection))


def _named_under(base: type[Projection[Any]]) -> Iterator[type[Projection[Any]]]:
    for kind in base.__subclasses__():
        yield from [kind] if "name" in vars(kind) else _named_under(kind)
