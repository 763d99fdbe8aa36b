"""`condition`: how somebody stands, on the Narrador's word. It is also how `reveal` says so."""

from genesys_journal.core import MESA, GameWord, Keyword, Name, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerEvent, any_number
from genesys_journal.notation import BY, Reader
from .attacks import HoldChanged
from .health import FateChanged, move_gauge
from .initiative import Initiative
from .sheet import Fate
from .state import LudoState, LudoTurn
from .testing import PossessionChanged

DYING = GameWord("dying", "morrendo")
BRINK = GameWord("brink", "por-um-fio")
POSSESSED = GameWord("possessed", "possuído", "possuída")
HELD = GameWord("held", "preso", "presa")
FATES: dict[Keyword, Fate] = {
    DYING: "dying",
    BRINK: "brink",
    GameWord("slain", "abatido", "abatida"): "slain",
    GameWord("wrecked", "destroçado", "destroçada"): "wrecked",
}


class InitiativeGiven(OwnerEvent):
    topic = "ludosystem.initiative_given.v1"
    total: int

    def apply(self, state: LudoState) -> None:
        state.join_combat(self.owner, self.total)


class HeldUnseen(OwnerEvent):
    topic = "ludosystem.held_unseen.v1"

    def apply(self, state: LudoState) -> None:
        state.change_condition(self.owner, held_by=MESA, held_in_secret_by="")


class SetCondition(Command):
    verb = GameWord("condition", "condição")
    asks = (
        "<who:owner> : (dying | brink | slain | wrecked | possessed | held [by <keeper:owner>] | "
        "initiative <number>),…"
    )

    def __init__(self, line: Reader) -> None:
        self.who = line.owner_and_colon()
        self.fate: Fate | None = None
        self.holder: Name | None = None
        self.initiative: int | None = None
        self.said = line.listed(lambda: self._read(line))

    def _read(self, line: Reader) -> Keyword:
        said = line.require(*(() if self.fate else FATES), POSSESSED, HELD, Initiative.verb)
        if said is HELD:
            self.holder = line.owner() if line.accept(BY) else None
        elif said is Initiative.verb:
            self.initiative = any_number(line)
        elif said in FATES:
            self.fate = FATES[said]
        return said

    def decide(self, turn: LudoTurn) -> None:
        needs_character = self.fate not in (None, "wrecked") or self.initiative is not None
        owner = turn.character(self.who) if needs_character else turn.owner(self.who)
        who = owner.handle
        if self.fate == "wrecked" and owner.is_character:
            raise Refused("ludosystem.refusal.not_a_vehicle", self.who.span, owner=who)
        if self.fate:
            # Saúde follows, if the sheet has the die that gives it.
            left = 1 if self.fate == "brink" else 0
            if (health := turn.state.gauge(who.id, "health")) and health[0] != left:
                move_gauge(turn, who, "health", left - health[0])
            turn.emit(FateChanged(owner=who, fate=self.fate))
        if POSSESSED in self.said:
            turn.emit(PossessionChanged(owner=who, is_possessed=True))
        if self.holder:
            holder = turn.character(self.holder).handle
            turn.check_named_once(holder, self.holder.span, who)
            turn.emit(HoldChanged(owner=who, holder=holder))
        elif HELD in self.said:
            turn.emit(HeldUnseen(owner=who))
        if self.initiative is not None:
            turn.emit(InitiativeGiven(owner=who, total=self.initiative))
