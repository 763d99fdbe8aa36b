"""The public lines that `reveal` stands for."""

from genesys_journal.core import Owner, Part, is_secret
from genesys_journal.games import sheetkit
from genesys_journal.notation import quote
from .state import DEX, CthulhuState
from .ties import as_clause


def disclose(state: CthulhuState, owner: Owner, part: Part | None) -> list[str]:
    """A secret combatant comes into the open with its place, and so with its DEX."""
    one = state.combatants.get(owner.id)
    dex = state.stat(owner.handle, DEX)
    if one is None or not is_secret(owner.id):
        return sheetkit.disclose(state, owner, part)
    asked = [] if part and dex and dex.id == part.id else sheetkit.disclose(state, owner, part)
    name = quote(owner.name)
    line = ["initiative", name]
    if one.ready:
        line.append("ready")
    if one.modifier:
        line.append(f"{one.modifier:+}")
    if one.throw:
        line.append(as_clause(one.throw, state))
    if one.tiebreaks:
        line += ["tiebreak", ", ".join(f"{name} {as_clause(throw, state)}" for throw in one.tiebreaks)]
    since = []
    if dex is None:
        since.append(f"remove {name}.DEX")
    elif dex.number != one.dex:
        since.append(f"characteristic {name}: DEX {dex.number}")
    return [f"characteristic {name}: DEX {one.dex}", " ".join(line), *since, *asked]
