"""A sheet's DEX and weapons, and who is in the combat. Their order follows from what each one rolled."""

from dataclasses import dataclass, field

from genesys_journal.core import Frozen, GameWord, Handle, Throw, is_secret
from genesys_journal.games import Turn
from genesys_journal.games.sheetkit import COUNTERS, SHIFT, Section, SheetState

DEX = GameWord("DEX", "DES", "Dexterity", "Destreza")
INITIATIVE = GameWord("initiative", "iniciativa", "init", "ini")

CHARACTERISTICS = Section(
    "cthulhu.sheet.characteristics",
    GameWord("characteristic", "característica", "characteristics", "características"),
    words=(DEX,),
    least=0,
)
WEAPONS = Section("cthulhu.sheet.weapons", GameWord("weapon", "arma", "weapons", "armas"), SHIFT, default=0)


class Combatant(Frozen):
    """With the DEX and the modifier of the moment at which it took its place."""

    owner: Handle
    dex: int
    total: int
    """The DEX alone, if it did not roll."""
    ready: bool = False
    modifier: int = 0
    throw: Throw | None = None
    tiebreaks: tuple[Throw, ...] = ()

    @property
    def rank(self) -> tuple[int, ...]:
        """The higher acts first. Those with equal ranks are tied."""
        if self.throw is None:
            return self.ready, self.dex
        # Nobody can be asked to roll off against a secret, so it waits behind until it is revealed.
        return self.total, self.dex, self.modifier, not is_secret(self.owner.id)


@dataclass
class CthulhuState(SheetState):
    game_name = "cthulhu"
    sections = (CHARACTERISTICS, WEAPONS, COUNTERS)
    by_owner = ("combatants",)

    combatants: dict[str, Combatant] = field(default_factory=dict)
    """By owner. Of those who are tied without a roll, the earlier one here acts first."""

    @property
    def rolls_initiative(self) -> bool:
        return self.contract.get("initiative", "roll") == "roll"

    def order(self) -> list[Combatant]:
        return sorted(
            self.combatants.values(), key=lambda c: (c.rank, [t.total for t in c.tiebreaks]), reverse=True
        )

    def end_scene(self) -> None:
        super().end_scene()
        self.combatants.clear()


CthulhuTurn = Turn[CthulhuState]
