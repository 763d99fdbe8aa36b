"""As much of a sheet as a chase reads: trait dice, some Edges and Hindrances, and who is a Wild Card."""

from __future__ import annotations

from genesys_journal.notation.keywords import GameWord
from genesys_journal.sheetkit import COUNTERS, DIE, TAG, Section

FLEET_FOOTED = GameWord("Fleet-Footed", "Ligeiro", "Ligeira", "Fleet Footed")
ACROBAT = GameWord("Acrobat", "Acrobata")
ACE = GameWord("Ace", "Ás")
LAME = GameWord("Lame", "Manco", "Manca")
ONE_LEG = GameWord("One Leg", "Uma Perna Só", "One-Legged")
WILD_CARD = GameWord("Wild Card", "Carta Selvagem", "wildcard", "wild-card", "selvagem")
EXTRA = GameWord("Extra", "Extra")

TRAITS = Section("trait", "savage-worlds.sheet.traits", GameWord("trait", "característica"), DIE)
EDGES = Section(
    "edge", "savage-worlds.sheet.edges", GameWord("edge", "vantagem"), TAG, words=(ACE, ACROBAT, FLEET_FOOTED)
)
HINDRANCES = Section(
    "hindrance",
    "savage-worlds.sheet.hindrances",
    GameWord("hindrance", "complicação"),
    TAG,
    words=(LAME, ONE_LEG),
)
KINDS = Section(
    "kind", "savage-worlds.sheet.kind", GameWord("kind", "tipo"), TAG, (WILD_CARD, EXTRA), closed=True
)
SECTIONS = (KINDS, TRAITS, EDGES, HINDRANCES, COUNTERS)

TRAIT = TRAITS.slot
