"""Taking a place in the order, the Keeper's word on a tie, and leaving the combat."""

from genesys_journal.core import Event, GameWord, Handle, Message, Name, Owner, Part, Throw
from genesys_journal.core.errors import Refused, UnknownName
from genesys_journal.games import Command, Turn, sheetkit
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import ALL, DICE, OF, ROLLED, WITH, Reader, quote
from .state import DEX, INITIATIVE, WEAPONS, Combatant, CthulhuState
from .ties import D10, Tiebreaks, as_clause, read_d10

READY = GameWord("ready", "pronta", "readied", "pronto")
BEFORE = GameWord("before", "antes")


class PlaceEvent(OwnerEvent):
    weapon: Part | None
    dex: int

    def _seat(self, state: CthulhuState, combatant: Combatant) -> None:
        state.combatants.pop(self.owner.id, None)
        state.combatants[self.owner.id] = combatant


class InitiativeRolled(PlaceEvent):
    topic = "cthulhu.initiative_rolled.v1"
    incidental = frozenset({"dex", "base", "modifier", "total"})
    base: int
    """What the DEX adds: all of it, or a fifth."""
    modifier: int
    throw: Throw
    total: int

    def apply(self, state: CthulhuState) -> None:
        self._seat(state, Combatant(self.owner, self.dex, False, self.modifier, self.throw, self.total))

    def sentence(self) -> Message:
        modifier = f"{'+' if self.modifier > 0 else '-'} {abs(self.modifier)}" if self.modifier else ""
        return self._says("plain" if self.base == self.dex else "percentile", modifier=modifier)


class PlaceTaken(PlaceEvent):
    topic = "cthulhu.place_taken.v1"
    incidental = frozenset({"dex"})
    ready: bool

    def apply(self, state: CthulhuState) -> None:
        self._seat(state, Combatant(self.owner, self.dex, self.ready))

    def sentence(self) -> Message:
        return self._says("ready" if self.ready else "plain")


class OrderAnnounced(Event):
    """It changes no state. It records the order that the table played by, so that a correction notices it."""

    topic = "cthulhu.order_announced.v1"
    touches = ()
    order: tuple[Handle, ...]


class PutBefore(OwnerEvent):
    topic = "cthulhu.put_before.v1"
    other: Handle

    def apply(self, state: CthulhuState) -> None:
        keys = [key for key in state.combatants if key != self.owner.id]
        keys.insert(keys.index(self.other.id), self.owner.id)
        state.combatants = {key: state.combatants[key] for key in keys}


class Disengaged(OwnerEvent):
    topic = "cthulhu.disengaged.v1"

    def apply(self, state: CthulhuState) -> None:
        del state.combatants[self.owner.id]


class CombatEnded(Event):
    topic = "cthulhu.combat_ended.v1"

    def apply(self, state: CthulhuState) -> None:
        state.combatants.clear()


class Entrant:
    """`NAME [with WEAPON] [SHIFT] [ready] [dice FACE]`, with the clauses in any order."""

    def __init__(self, line: Reader) -> None:
        line.subject = None  # Completion offers the weapons of the line's subject.
        self.name = line.owner()
        self.weapon: Name | None = None
        self.modifier: int | None = None
        self.throw: Throw | None = None
        self.ready = False
        while self._accept_clause(line):
            pass
        self.span = line.since(self.name.span)
        self.end = line.here

    def _accept_clause(self, line: Reader) -> bool:
        if self.weapon is None and line.accept(WITH):
            self.weapon = line.name(WEAPONS.slot, self.name)
        elif self.modifier is None and (shift := line.accept_shift()) is not None:
            self.modifier = shift
        elif self.throw is None and (keyword := line.accept(DICE, ROLLED)):
            self.throw = read_d10(line, keyword)
        elif not self.ready and line.accept(READY):
            self.ready = True
        else:
            return False
        return True

    def enter(self, turn: Turn[CthulhuState], owner: Owner) -> None:
        if (dex := turn.state.stat(owner.handle, DEX)) is None:
            raise UnknownName(
                "cthulhu.refusal.no_dex", self.name.span, owner=owner.handle, typed=quote(owner.name)
            )
        turn.found.append(turn.state.part(owner, dex))
        weapon = None
        modifier = 0
        if self.weapon:
            weapon, stat = sheetkit.find_stat(turn, owner, self.weapon, WEAPONS)
            modifier = stat.number
        if turn.state.rolls_initiative:
            self._roll(turn, owner.handle, dex.number, weapon, modifier)
        elif self.throw or self.modifier is not None:
            raise Refused("cthulhu.refusal.no_roll", self.span)
        else:
            turn.emit(PlaceTaken(owner=owner.handle, weapon=weapon, dex=dex.number, ready=self.ready))

    def _roll(
        self, turn: Turn[CthulhuState], owner: Handle, dex: int, weapon: Part | None, modifier: int
    ) -> None:
        if self.ready:
            raise Refused("cthulhu.refusal.ready_needs_dex", self.span)
        if old := turn.state.combatants.get(owner.id):
            turn.soft("cthulhu.refusal.rolled_already", self.name.span, owner=owner, total=old.total)
        if (throw := self.throw) is None:
            earlier = (e for e in turn.context.earlier_events if isinstance(e, InitiativeRolled))
            throw = next((e.throw for e in earlier if e.owner == owner), None) or D10.roll(turn.context.dice)
            turn.pin(self.end, as_clause(throw, turn.state))
        modifier = modifier if self.modifier is None else self.modifier
        base = turn.state.added_to_roll(dex)
        total = base + throw.total + modifier
        turn.emit(
            InitiativeRolled(
                owner=owner, weapon=weapon, dex=dex, base=base, modifier=modifier, throw=throw, total=total
            )
        )


class Initiative(Command):
    verb = INITIATIVE

    def __init__(self, line: Reader) -> None:
        self.entrants = line.listed(lambda: Entrant(line))
        self.tiebreaks = Tiebreaks(line)

    def decide(self, turn: Turn[CthulhuState]) -> None:
        named: list[Handle] = []
        for entrant in self.entrants:
            if (owner := turn.character(entrant.name)).handle in named:
                raise Refused("refusal.named_twice", entrant.name.span, name=owner.handle)
            named.append(owner.handle)
            entrant.enter(turn, owner)
        self.tiebreaks.settle(turn)
        announce(turn)
        if not turn.state.rolls_initiative:
            _point_out_ties(turn, named)


def _point_out_ties(turn: Turn[CthulhuState], named: list[Handle]) -> None:
    state = turn.state
    for rank in dict.fromkeys(state.combatants[owner.id].rank for owner in named):
        if len(tied := [state.owners[c.owner.id] for c in state.order() if c.rank == rank]) > 1:
            first, second = (quote(owner.name) for owner in tied[:2])
            turn.notice("cthulhu.notice.tied", owners=[o.handle for o in tied], first=first, second=second)


def announce(turn: Turn[CthulhuState]) -> None:
    if len(order := turn.state.order()) > 1:
        turn.emit(OrderAnnounced(order=tuple(turn.state.owners[c.owner.id].handle for c in order)))


def combatant(turn: Turn[CthulhuState], name: Name) -> tuple[Handle, Combatant]:
    owner = turn.owner(name).handle
    if owner.id not in turn.state.combatants:
        raise Refused("cthulhu.refusal.not_in_combat", name.span, owner=owner)
    return owner, turn.state.combatants[owner.id]


def standing(one: Combatant) -> Message:
    """The roll or the DEX that gives a combatant its place."""
    if one.throw:
        return Message("cthulhu.sheet.standing.rolled", total=one.total)
    return Message(f"cthulhu.sheet.standing.{'ready' if one.ready else 'dex'}", dex=one.dex)


class Reorder(Command):
    verb = GameWord("reorder", "reordenar")

    def __init__(self, line: Reader) -> None:
        self.first = line.owner()
        line.require(BEFORE)
        if line.word() in OF.spellings:  # “antes de”
            line.advance()
        self.second = line.owner()

    def decide(self, turn: Turn[CthulhuState]) -> None:
        if turn.state.rolls_initiative:
            raise Refused("cthulhu.refusal.dice_break_ties")
        (owner, first) = combatant(turn, self.first)
        (other, second) = combatant(turn, self.second)
        if owner == other:
            raise Refused("refusal.named_twice", self.second.span, name=owner)
        if first.rank != second.rank:
            mine = standing(first)
            theirs = standing(second)
            raise Refused("cthulhu.refusal.not_tied", owner=owner, mine=mine, other=other, theirs=theirs)
        turn.emit(PutBefore(owner=owner, other=other))
        announce(turn)


class Disengage(Command):
    verb = GameWord("disengage", "desengajar")

    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(ALL) else line.listed(line.owner)

    def decide(self, turn: Turn[CthulhuState]) -> None:
        if not turn.state.combatants:
            raise Refused("cthulhu.refusal.no_combat")
        if not self.names:
            turn.emit(CombatEnded())
        for name in self.names:
            turn.emit(Disengaged(owner=combatant(turn, name)[0]))
