"""What initiative needs of a sheet: DEX, and each weapon's modifier."""

from __future__ import annotations

from genesys_journal.notation.keywords import GameWord
from genesys_journal.sheetkit import SHIFT, Section

DEX = GameWord("DEX", "DES", "Dexterity", "Destreza")

CHARACTERISTICS = Section(
    "characteristic",
    "cthulhu.sheet.characteristics",
    GameWord("characteristic", "característica", "characteristics", "características"),
    words=(DEX,),
    least=0,
)
WEAPONS = Section(
    "weapon",
    "cthulhu.sheet.weapons",
    GameWord("weapon", "arma", "weapons", "armas"),
    SHIFT,
    default=0,
)
