"""The rows of a sheet."""

from genesys_journal.core import Owner
from genesys_journal.games.cthulhu.initiative import standing
from genesys_journal.games.cthulhu.state import CthulhuState
from genesys_journal_projections.common import Reading
from genesys_journal_projections.games import sheetkit


def readings(state: CthulhuState, owner: Owner) -> list[Reading]:
    rows = sheetkit.readings(state, owner)
    if one := state.combatants.get(owner.id):
        data: dict[str, object] = {"kind": "initiative", "total": one.throw and one.total, "ready": one.ready}
        rows.append(Reading("cthulhu.sheet.combat", None, standing(one), data=data, is_calm=True))
    return rows
