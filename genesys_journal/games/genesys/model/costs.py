"""What a sheet costs, under creation by points."""

from __future__ import annotations

from genesys_journal.games.genesys.model.sheet import Descriptor, Sheet

QUALE_COSTS = (-5, -3, -2, -1, 0, 1, 2, 3, 5, 8, 13)
SKILL_COSTS = (0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89)


def cost_of(descriptor: Descriptor) -> int:
    """What follows other descriptors, was declared on the spot or was earned in play costs nothing."""
    if descriptor.level is None or descriptor.on_the_spot:
        return 0
    costs = SKILL_COSTS if descriptor.kind == "skill" else QUALE_COSTS
    return costs[descriptor.level.shifted(-descriptor.earned).rank]


def points_spent(sheet: Sheet) -> tuple[int, int]:
    """Of the Qualia budget, and of the Skills budget."""
    skills = sum(cost_of(d) for d in sheet.descriptors.values() if d.kind == "skill")
    return sum(map(cost_of, sheet.descriptors.values())) - skills, skills
