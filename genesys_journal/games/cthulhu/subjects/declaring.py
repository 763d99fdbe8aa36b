"""The verbs that write on a sheet."""

from __future__ import annotations

from genesys_journal.games.cthulhu.model.sheet import CHARACTERISTICS, WEAPONS
from genesys_journal.sheetkit import COUNTERS, Declare, NpcOf


class Characteristic(Declare):
    section = CHARACTERISTICS


class Weapon(Declare):
    section = WEAPONS


class Npc(NpcOf):
    sections = (COUNTERS, WEAPONS, CHARACTERISTICS)


VERBS = (Characteristic, Weapon, Npc)
