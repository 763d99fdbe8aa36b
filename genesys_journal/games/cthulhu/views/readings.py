"""The rows of a sheet."""

from __future__ import annotations

from genesys_journal import sheetkit
from genesys_journal.games.cthulhu.model.state import CthulhuState
from genesys_journal.games.cthulhu.subjects.order import standing
from genesys_journal.model.state import Owner
from genesys_journal.rules.readings import Reading


def readings(state: CthulhuState, owner: Owner) -> list[Reading]:
    rows = sheetkit.readings(state, owner)
    if one := state.combatants.get(owner.id):
        data: dict[str, object] = {"kind": "initiative", "total": one.throw and one.total, "ready": one.ready}
        rows.append(Reading("cthulhu.sheet.combat", None, standing(one), data=data, is_calm=True))
    return rows
