"""What `expect` can state about a GeneSys game."""

from genesys_journal.core import Keyword, Message, Refused, limits
from genesys_journal.games import Command
from genesys_journal.games.common import compare
from genesys_journal.notation import Reader

from ..model import Roll, ordinary, points_spent
from ..rules import DESCRIPTOR, GenesysTurn, lookup, read_level, read_relevance, read_track
from .contests import creation_at
from .tracks import STAGES, STEPS

NONE = Keyword("none", "nenhuma", "nenhum")
STANDING = Keyword("standing", "de-pé", "em-pé", "vigente")
DEFEATED = Keyword("defeated", "derrotado", "derrotada")
SUCCESS = Keyword("success", "sucesso")
FAILURE = Keyword("failure", "falha", "fracasso")
STATUSES = (
    Keyword("standing", "vigente", "de-pé", "em-pé"),
    Keyword("contested", "contestada", "contestado"),
    Keyword("withdrawn", "retirada", "retirado", "desistida"),
    Keyword("upheld", "mantida", "mantido"),
    Keyword("overruled", "derrubada", "derrubado"),
    Keyword("vetoed", "vetada", "vetado"),
)


class _Fact(Command):
    def compare(self, expected: object, actual: object, of: object = None) -> None:
        compare(Message(f"genesys.refusal.fact.{self.verb.english}", of=of), expected, actual)


def _any_number(line: Reader) -> int:
    return line.number(least=-limits.NUMBER)


def _latest_roll(turn: GenesysTurn) -> Roll:
    if not turn.state.rolls:
        raise Refused("genesys.refusal.no_latest_test")
    return turn.state.rolls[next(reversed(turn.state.rolls))]


class Pcn(_Fact):
    verb = Keyword("pcn", "pcn", "pcns")

    def __init__(self, line: Reader) -> None:
        self.player, self.count = line.name("player"), _any_number(line)

    def decide(self, turn: GenesysTurn) -> None:
        player = turn.player(self.player)
        self.compare(self.count, turn.state.balance(player), player)


class HasLevel(_Fact):
    verb = Keyword("level", "nível")

    def __init__(self, line: Reader) -> None:
        self.ref, self.level = line.ref(DESCRIPTOR), read_level(line).level

    def decide(self, turn: GenesysTurn) -> None:
        part = lookup.ladder(turn, self.ref)
        self.compare(self.level, turn.state.level(part), part)


class Relevance(_Fact):
    verb = Keyword("relevance", "relevância")

    def __init__(self, line: Reader) -> None:
        self.ref, self.relevance = line.ref(DESCRIPTOR), read_relevance(line, least=0)

    def decide(self, turn: GenesysTurn) -> None:
        part, predicate = lookup.descriptor(turn, self.ref)
        if predicate.kind != "predicate":
            raise Refused("genesys.refusal.not_a_predicate", self.ref.span, part=part)
        self.compare(self.relevance, predicate.number, part)


class HasCount(_Fact):
    verb = Keyword("count", "contagem", "contar", "contador")

    def __init__(self, line: Reader) -> None:
        self.ref, self.count = line.ref(DESCRIPTOR), _any_number(line)

    def decide(self, turn: GenesysTurn) -> None:
        part, counter = lookup.counter(turn, self.ref)
        self.compare(self.count, counter.number, part)


class Cost(_Fact):
    verb = Keyword("cost", "custo")

    def __init__(self, line: Reader) -> None:
        self.owner, self.points = line.owner(), (_any_number(line), _any_number(line))

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner).handle
        self.compare(self.points, points_spent(turn.state.sheet(owner)), owner)


class Stages(_Fact):
    verb = STAGES

    def __init__(self, line: Reader) -> None:
        self.track, self.count = read_track(line), line.number()

    def decide(self, turn: GenesysTurn) -> None:
        part, track = lookup.track(turn, self.track)
        self.compare(
            self.count, turn.state.stage_count(track) if self.verb is STAGES else len(track.marks), part
        )


class Steps(Stages):
    verb = STEPS


class Marks(_Fact):
    verb = Keyword("marks", "marcas")

    def __init__(self, line: Reader) -> None:
        self.track = read_track(line)
        self.ranks = [] if line.accept(NONE) else line.listed(lambda: read_level(line).level.rank)

    def decide(self, turn: GenesysTurn) -> None:
        part = lookup.condition_track(turn, self.track)
        marks = turn.state.sheet(part.owner).tracks[part.id].marks
        expected, actual = ([*map(ordinary, sorted(ranks))] or NONE for ranks in (self.ranks, marks))
        self.compare(expected, actual, part)


class IsDefeated(_Fact):
    verb = DEFEATED

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()

    def decide(self, turn: GenesysTurn) -> None:
        owner = turn.owner(self.owner).handle
        self.compare(self.verb, DEFEATED if turn.state.sheet(owner).defeated_at else STANDING, owner)


class IsStanding(IsDefeated):
    verb = STANDING


class Attempt(_Fact):
    verb = Keyword("attempt", "tentativa")

    def __init__(self, line: Reader) -> None:
        self.level = read_level(line).level

    def decide(self, turn: GenesysTurn) -> None:
        self.compare(self.level, _latest_roll(turn).effort.attempt)


class Success(_Fact):
    verb = SUCCESS

    def decide(self, turn: GenesysTurn) -> None:
        self.compare(self.verb, SUCCESS if _latest_roll(turn).success else FAILURE)


class Failure(Success):
    verb = FAILURE


class CreationStatus(_Fact):
    verb = Keyword("creation", "criação")

    def __init__(self, line: Reader) -> None:
        self.status, self.entry = line.require(*STATUSES), line.on_entry()

    def decide(self, turn: GenesysTurn) -> None:
        creation = creation_at(turn, self.entry)
        self.compare(self.status, next(s for s in STATUSES if s.english == creation.status), creation.entry)


FACTS = (
    Pcn,
    HasLevel,
    Relevance,
    HasCount,
    Cost,
    Stages,
    Steps,
    Marks,
    IsDefeated,
    IsStanding,
    Attempt,
    Success,
    Failure,
    CreationStatus,
)
