"""Who is in a chase, how it starts, who joins or leaves it, and how it ends."""

from genesys_journal.core import Event, GameWord, Handle, Keyword, Malformed, Message, Name, Refused, Span
from genesys_journal.games import Command
from genesys_journal.games.common import OwnerCommand, OwnerEvent
from genesys_journal.notation import VS, WITH, Reader, Ref
from .cards import Card
from .deck import DeckShuffled
from .efforts import accept_spaced, find_trait
from .state import PUBLIC, TRAIT, Entrant, Runner, SavageState, SavageTurn

SPEED = GameWord("speed", "velocidade")
ON_FOOT = GameWord("on-foot", "a-pé")
HAMPERED = GameWord("hampered", "limitado", "limitada")


def chasing(turn: SavageTurn) -> SavageState:
    """The state, for a line that needs a chase."""
    if not turn.state.has_chase:
        raise Refused("savage-worlds.refusal.no_chase")
    return turn.state


def check_public(turn: SavageTurn) -> None:
    if turn.secret:
        raise Refused("savage-worlds.refusal.chase_is_public")


def runner_named(turn: SavageTurn, name: Name) -> Runner:
    runners = chasing(turn).runners
    owner = turn.owner(name).handle
    if owner.id not in runners:
        raise Refused("savage-worlds.refusal.not_in_chase", name.span, owner=owner)
    return runners[owner.id]


def public_runner(turn: SavageTurn, name: Name) -> Runner:
    """For a line that changes the chase, and so may not be secret."""
    check_public(turn)
    return runner_named(turn, name)


def check_drives(runner: Runner, span: Span) -> None:
    if runner.driver:
        raise Refused("savage-worlds.refusal.passenger", span, owner=runner.owner, driver=runner.driver)


def card_of(state: SavageState, runner: Runner, span: Span) -> Card:
    driver = state.driver_of(runner)
    if not state.round:
        raise Refused("savage-worlds.refusal.no_round", span)
    if driver.card is None:
        raise Refused("savage-worlds.refusal.no_card", span, owner=driver.owner)
    return driver.card


ENTRANT = (
    f"<who:character> (=. <trait:/{TRAIT}> [speed <speed:number>] [~on-foot] [~hampered] "
    "| with <driver:character>)"
)


class EntrantClause:
    """`Ana.Driving speed 120`, `Rui.Agility hampered` or `Bia with Ana`."""

    def __init__(self, line: Reader) -> None:
        self.who = line.owner_or_ref(TRAIT)
        self.name = self.who.owner if isinstance(self.who, Ref) else self.who
        self.driver: Name | None = None
        self.speed: int | None = None
        self.flags: set[Keyword] = set()
        if isinstance(self.who, Name):
            if not line.accept(WITH):
                raise Malformed("savage-worlds.notation.entrant", self.who.span, name=self.who.text)
            self.driver = line.name("owner")
        while not self.driver and (word := accept_spaced(line, SPEED, ON_FOOT, HAMPERED)):
            self.flags.add(word)
            if word is SPEED:
                self.speed = line.number(least=1)

    def entrant(self, turn: SavageTurn, side: int) -> Entrant:
        if isinstance(self.who, Name):
            assert self.driver
            return Entrant(turn.character(self.who).handle, side, driver=turn.owner(self.driver).handle)
        trait = find_trait(turn, self.who)
        on_foot = self.speed is None or ON_FOOT in self.flags
        if HAMPERED in self.flags and not on_foot:
            raise Refused("savage-worlds.refusal.hampered_in_vehicle", self.who.span, owner=trait.owner)
        return Entrant(trait.owner, side, trait, None, on_foot, self.speed, HAMPERED in self.flags)


def check_seats(state: SavageState, span: Span) -> None:
    sides = {driver.owner: driver.side for driver in state.drivers}
    for runner in state.runners.values():
        if runner.driver and sides.get(runner.driver) != runner.side:
            raise Refused("savage-worlds.refusal.no_driver", span, owner=runner.owner, driver=runner.driver)


class ChaseStarted(Event):
    topic = "savage-worlds.chase_started.v1"
    entrants: tuple[Entrant, ...]

    def apply(self, state: SavageState) -> None:
        state.has_chase = True
        state.runners = {entrant.owner.id: Runner.fresh(entrant) for entrant in self.entrants}
        state.escaped = ()

    def sentence(self) -> Message:
        first, second = ([e for e in self.entrants if e.side == side] for side in (1, 2))
        return self._says(first=first, second=second)


class ChaseJoined(Event):
    """Also a change of means, such as leaving the car. The round's card stays, but for a new passenger."""

    topic = "savage-worlds.chase_joined.v1"
    entrant: Entrant

    def apply(self, state: SavageState) -> None:
        owner = self.entrant.owner
        state.runners.setdefault(owner.id, Runner.fresh(self.entrant))
        state.change(owner, **vars(self.entrant))
        if self.entrant.driver:
            state.change(owner, card=None, choices=(), flight=None, dropped_back=False)


class Departure(OwnerEvent):
    passengers: tuple[Handle, ...]

    def apply(self, state: SavageState) -> None:
        state.leave_chase(self.owner)


class ChaseLeft(Departure):
    topic = "savage-worlds.chase_left.v1"


class Escaped(Departure):
    topic = "savage-worlds.escaped.v1"

    def apply(self, state: SavageState) -> None:
        super().apply(state)
        state.escaped += (self.owner, *self.passengers)


class ChaseEnded(Event):
    topic = "savage-worlds.chase_ended.v1"
    winners: tuple[Handle, ...]
    """The side that got what it wanted, if the table says so."""

    def apply(self, state: SavageState) -> None:
        state.has_chase = False
        state.round = 0
        state.runners = {}
        state.decks[PUBLIC] = state.decks[PUBLIC].after_the_round()

    def sentence(self) -> Message:
        return self._says("won" if self.winners else "over")


def complete_escapes(turn: SavageTurn) -> None:
    for runner in turn.state.order:
        if runner.flight:
            turn.emit(Escaped(owner=runner.owner, passengers=turn.state.passengers_of(runner.owner)))


def end_chase(turn: SavageTurn, winners: tuple[Handle, ...] = ()) -> None:
    must_shuffle = turn.state.decks[PUBLIC].showed_a_joker
    turn.emit(ChaseEnded(winners=winners))
    if must_shuffle:
        turn.emit(DeckShuffled(secret=False, cause="joker"))


class StartChase(Command):
    verb = GameWord("chase", "perseguição", "perseguir")
    asks = f"({ENTRANT}),… vs ({ENTRANT.replace('who', 'rival')}),…"

    def __init__(self, line: Reader) -> None:
        start = line.peek().span
        self.sides = [line.listed(lambda: EntrantClause(line))]
        line.require(VS)
        self.sides.append(line.listed(lambda: EntrantClause(line)))
        self.span = line.since(start)

    def decide(self, turn: SavageTurn) -> None:
        check_public(turn)
        if turn.state.has_chase:
            raise Refused("savage-worlds.refusal.chase_is_on")
        entrants: list[Entrant] = []
        for side, clauses in enumerate(self.sides, 1):
            for clause in clauses:
                entrant = clause.entrant(turn, side)
                turn.check_named_once(entrant.owner, clause.name.span, *(other.owner for other in entrants))
                entrants.append(entrant)
        turn.emit(ChaseStarted(entrants=tuple(entrants)))
        check_seats(turn.state, self.span)


class Join(Command):
    verb = GameWord("join", "entrar")
    asks = f"{ENTRANT} [vs <opponent:character>]"

    def __init__(self, line: Reader) -> None:
        self.clause = EntrantClause(line)
        self.opponent = line.name("owner") if not self.clause.driver and line.accept(VS) else None

    def decide(self, turn: SavageTurn) -> None:
        side = public_runner(turn, self.opponent or self.clause.driver or self.clause.name).side
        entrant = self.clause.entrant(turn, 3 - side if self.opponent else side)  # The sides are 1 and 2.
        turn.emit(ChaseJoined(entrant=entrant))
        check_seats(turn.state, self.clause.name.span)
        if not turn.state.has_two_sides:
            end_chase(turn)


class Leave(OwnerCommand):
    verb = GameWord("leave", "sair")

    def decide(self, turn: SavageTurn) -> None:
        owner = public_runner(turn, self.who).owner
        turn.emit(ChaseLeft(owner=owner, passengers=turn.state.passengers_of(owner)))
        if not turn.state.has_two_sides:
            complete_escapes(turn)
            end_chase(turn)


class Finish(Command):
    verb = GameWord("finish", "encerrar")
    asks = "[<winner:character>]"

    def __init__(self, line: Reader) -> None:
        self.winner = None if line.at_end else line.owner()

    def decide(self, turn: SavageTurn) -> None:
        check_public(turn)
        runners = list(chasing(turn).runners.values())
        side = self.winner and runner_named(turn, self.winner).side
        # If their opponents have won, those in flight were caught before the round was out.
        if all(side in (None, runner.side) for runner in runners if runner.flight):
            complete_escapes(turn)
        end_chase(turn, tuple(runner.owner for runner in runners if runner.side == side))
