"""Taking a place in the order, breaking a tie, and leaving the combat."""

from collections import Counter
from dataclasses import replace

from genesys_journal.core import Event, GameWord, Handle, Keyword, Message, Name, Owner, Part, limits
from genesys_journal.core.dice import Pool, Throw
from genesys_journal.core.errors import Malformed, Refused, UnknownName
from genesys_journal.games import Command, sheetkit
from genesys_journal.games.common import OwnerEvent
from genesys_journal.notation import ALL, DICE, OF, ROLLED, WITH, Reader, quote
from .state import DEX, INITIATIVE, WEAPONS, Combatant, CthulhuState, CthulhuTurn

D10 = Pool(1, 10)
PERCENTILE = 5
MOST_TIEBREAKS = 20
TIEBREAK = GameWord("tiebreak", "desempate")


class TiebreakRolled(OwnerEvent):
    topic = "cthulhu.tiebreak_rolled.v1"
    throw: Throw

    def apply(self, state: CthulhuState) -> None:
        old = state.combatants[self.owner.id]
        state.combatants[self.owner.id] = replace(old, tiebreaks=(*old.tiebreaks, self.throw))


def read_d10(line: Reader, keyword: Keyword | None) -> Throw:
    span = line.peek().span
    face = line.number(least=-limits.NUMBER, kind="cthulhu.face")
    if not D10.has_face(face):
        raise Malformed("cthulhu.notation.face", span)
    return Throw(D10.sides, (face,), face, physical=keyword is not ROLLED)


def as_clause(throw: Throw, state: CthulhuState) -> str:
    keyword = DICE if throw.physical else ROLLED
    return f"{keyword.in_language(state.contract.get('language'))} {throw.total}"


class Tiebreaks:
    """`tiebreak NAME FACE, …`, where a name comes once for each die that it threw."""

    def __init__(self, line: Reader) -> None:
        def item() -> tuple[Name, Throw]:
            return line.owner(), read_d10(line, line.accept(DICE, ROLLED))

        self.typed = line.listed(item) if line.accept(TIEBREAK) else []
        self.end = line.here

    def settle(self, turn: CthulhuTurn) -> None:
        given = [(turn.owner(name).handle, throw) for name, throw in self.typed]
        earlier = [(e.owner, e.throw) for e in turn.context.earlier_events if isinstance(e, TiebreakRolled)]
        pins = []
        while owners := _still_tied(turn.state):
            for owner in owners:
                kept = _take(earlier, owner)
                if (throw := _take(given, owner)) is None:
                    throw = kept or D10.roll(turn.context.dice)
                    pins.append(f"{quote(owner.name)} {as_clause(throw, turn.state)}")
                turn.emit(TiebreakRolled(owner=owner, throw=throw))
        if pins and self.typed:
            turn.edits[self.end] = f", {', '.join(pins)}"
        elif pins:
            turn.pin(self.end, TIEBREAK, ", ".join(pins))
        if given:
            turn.notice("cthulhu.notice.needless_tiebreak", owners=list(dict.fromkeys(o for o, _ in given)))


def _take(throws: list[tuple[Handle, Throw]], owner: Handle) -> Throw | None:
    index = next((index for index, (whose, _) in enumerate(throws) if whose == owner), None)
    return None if index is None else throws.pop(index)[1]


def _still_tied(state: CthulhuState) -> list[Handle]:
    """Those whose dice so far do not tell them from a rival. Dice that already broke a tie stand."""
    rolled = [c for c in state.combatants.values() if c.throw]
    paths = {c.owner.id: (c.rank, tuple(throw.total for throw in c.tiebreaks)) for c in rolled}
    starts = Counter((rank, faces[:n]) for rank, faces in paths.values() for n in range(len(faces) + 1))
    tied = [key for key, path in paths.items() if starts[path] > 1]
    if any(len(paths[key][1]) == MOST_TIEBREAKS for key in tied):
        raise Refused("cthulhu.refusal.endless_tie", most=MOST_TIEBREAKS)
    return [state.owners[key].handle for key in tied]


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
        self._seat(state, Combatant(self.owner, self.dex, self.total, False, self.modifier, self.throw))

    def sentence(self) -> Message:
        modifier = f"{'+' if self.modifier > 0 else '-'} {abs(self.modifier)}" if self.modifier else ""
        return self._says("plain" if self.base == self.dex else "percentile", modifier=modifier)


class PlaceTaken(PlaceEvent):
    topic = "cthulhu.place_taken.v1"
    incidental = frozenset({"dex"})
    ready: bool

    def apply(self, state: CthulhuState) -> None:
        self._seat(state, Combatant(self.owner, self.dex, self.dex, self.ready))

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
        while True:
            if self.weapon is None and line.accept(WITH):
                self.weapon = line.name(WEAPONS.slot, self.name)
            elif self.modifier is None and (shift := line.accept_shift()) is not None:
                self.modifier = shift
            elif self.throw is None and (keyword := line.accept(DICE, ROLLED)):
                self.throw = read_d10(line, keyword)
            elif not self.ready and line.accept(READY):
                self.ready = True
            else:
                break
        self.span = line.since(self.name.span)

    def enter(self, turn: CthulhuTurn, owner: Owner) -> None:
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

    def _roll(self, turn: CthulhuTurn, owner: Handle, dex: int, weapon: Part | None, modifier: int) -> None:
        if self.ready:
            raise Refused("cthulhu.refusal.ready_needs_dex", self.span)
        if old := turn.state.combatants.get(owner.id):
            turn.soft("cthulhu.refusal.rolled_already", self.name.span, owner=owner, total=old.total)
        if (throw := self.throw) is None:
            earlier = (e for e in turn.context.earlier_events if isinstance(e, InitiativeRolled))
            throw = next((e.throw for e in earlier if e.owner == owner), None) or D10.roll(turn.context.dice)
            turn.pin(self.span, as_clause(throw, turn.state))
        modifier = modifier if self.modifier is None else self.modifier
        base = dex // PERCENTILE if turn.state.contract.get("percentile-dex") == "yes" else dex
        total = base + throw.total + modifier
        turn.emit(
            InitiativeRolled(
                owner=owner, weapon=weapon, dex=dex, base=base, modifier=modifier, throw=throw, total=total
            )
        )


class Initiative(Command):
    verb = INITIATIVE
    asks = (
        f"(<who:character!> [with <weapon:/{WEAPONS.slot}>] [^<bonus:shift>] [~ready] [~dice "
        "<face:1..10>]),… [^tiebreak (<tied:character> <face:1..10>),…]"
    )

    def __init__(self, line: Reader) -> None:
        self.entrants = line.listed(lambda: Entrant(line))
        self.tiebreaks = Tiebreaks(line)

    def decide(self, turn: CthulhuTurn) -> None:
        named: list[Handle] = []
        for entrant in self.entrants:
            owner = turn.character(entrant.name)
            turn.check_named_once(owner.handle, entrant.name.span, *named)
            named.append(owner.handle)
            entrant.enter(turn, owner)
        self.tiebreaks.settle(turn)
        announce(turn)
        if not turn.state.rolls_initiative:
            _point_out_ties(turn, named)


def _point_out_ties(turn: CthulhuTurn, named: list[Handle]) -> None:
    state = turn.state
    for rank in dict.fromkeys(state.combatants[owner.id].rank for owner in named):
        if len(tied := [state.owners[c.owner.id] for c in state.order() if c.rank == rank]) > 1:
            first, second = (quote(owner.name) for owner in tied[:2])
            turn.notice("cthulhu.notice.tied", owners=[o.handle for o in tied], first=first, second=second)


def announce(turn: CthulhuTurn) -> None:
    if len(order := turn.state.order()) > 1:
        turn.emit(OrderAnnounced(order=tuple(turn.state.owners[c.owner.id].handle for c in order)))


def combatant(turn: CthulhuTurn, name: Name) -> tuple[Handle, Combatant]:
    owner = turn.owner(name).handle
    if owner.id not in turn.state.combatants:
        raise Refused("cthulhu.refusal.not_in_combat", name.span, owner=owner)
    return owner, turn.state.combatants[owner.id]


def standing(one: Combatant) -> Message:
    """The roll or the DEX that gives a combatant its place."""
    way = "rolled" if one.throw else "ready" if one.ready else "dex"
    return Message(f"cthulhu.sheet.standing.{way}", total=one.total)


class Reorder(Command):
    verb = GameWord("reorder", "reordenar")
    asks = "<who:character> before <second:character>"

    def __init__(self, line: Reader) -> None:
        self.first = line.owner()
        line.require(BEFORE)
        if line.word() in OF.spellings:  # “antes de”
            line.advance()
        self.second = line.owner()

    def decide(self, turn: CthulhuTurn) -> None:
        if turn.state.rolls_initiative:
            raise Refused("cthulhu.refusal.dice_break_ties")
        owner, first = combatant(turn, self.first)
        other, second = combatant(turn, self.second)
        turn.check_named_once(other, self.second.span, owner)
        if first.rank != second.rank:
            mine, theirs = map(standing, (first, second))
            raise Refused("cthulhu.refusal.not_tied", owner=owner, mine=mine, other=other, theirs=theirs)
        turn.emit(PutBefore(owner=owner, other=other))
        announce(turn)


class Disengage(Command):
    verb = GameWord("disengage", "desengajar")
    asks = "(<who:character|^all!>),…"

    def __init__(self, line: Reader) -> None:
        self.names = [] if line.accept(ALL) else line.listed(line.owner)

    def decide(self, turn: CthulhuTurn) -> None:
        if not turn.state.combatants:
            raise Refused("cthulhu.refusal.no_combat")
        if not self.names:
            turn.emit(CombatEnded())
        for name in self.names:
            turn.emit(Disengaged(owner=combatant(turn, name)[0]))
