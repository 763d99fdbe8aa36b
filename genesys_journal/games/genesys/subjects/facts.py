"""What `expect` can state about a GeneSys game."""

from functools import partial

from genesys_journal.core import Keyword, Message, Name, Refused
from genesys_journal.games import Command
from genesys_journal.games.common import Fact, a_player, any_number, compare, facts_of, player_balance
from genesys_journal.notation import Reader, Ref
from ..model import Level, Roll, ordinary, points_spent
from ..rules import DESCRIPTOR, GenesysTurn, TrackMention, lookup, read_level, read_relevance, read_track
from .creations import creation_at
from .tracks import STAGES, STEPS

COUNT = Keyword("count", "contagem", "contar", "contador")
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


def _latest_roll(turn: GenesysTurn) -> Roll:
    if not turn.state.rolls:
        raise Refused("genesys.refusal.no_latest_test")
    return turn.state.rolls[next(reversed(turn.state.rolls))]


def _a_descriptor(line: Reader) -> Ref:
    return line.ref(DESCRIPTOR)


def _a_level(line: Reader) -> Level:
    return read_level(line).level


def _some_marks(line: Reader) -> object:
    if line.accept(NONE):
        return NONE
    ranks = line.listed(lambda: _a_level(line).rank)
    return [*map(ordinary, sorted(ranks))]


def _level(turn: GenesysTurn, ref: Ref) -> Level:
    return turn.state.level(lookup.ladder(turn, ref))


def _relevance(turn: GenesysTurn, ref: Ref) -> int:
    part, predicate = lookup.descriptor(turn, ref)
    if predicate.kind != "predicate":
        raise Refused("genesys.refusal.not_a_predicate", ref.span, part=part)
    return predicate.number


def _cost(turn: GenesysTurn, name: Name) -> tuple[int, int]:
    return points_spent(turn.state.sheet(turn.owner(name).handle))


def _stages(turn: GenesysTurn, mention: TrackMention) -> int:
    return turn.state.stage_count(lookup.track(turn, mention)[1])


def _marks(turn: GenesysTurn, mention: TrackMention) -> object:
    part = lookup.condition_track(turn, mention)
    ranks = turn.state.sheet(part.owner).tracks[part.id].marks
    return [*map(ordinary, sorted(ranks))] or NONE


def _condition(turn: GenesysTurn, name: Name) -> Keyword:
    sheet = turn.state.sheet(turn.owner(name).handle)
    return DEFEATED if sheet.defeated_at else STANDING


def _result(turn: GenesysTurn) -> Keyword:
    return SUCCESS if _latest_roll(turn).success else FAILURE


class CreationStatus(Command):
    verb = Keyword("creation", "criação")

    def __init__(self, line: Reader) -> None:
        self.status = line.require(*STATUSES)
        self.entry = line.on_entry()

    def decide(self, turn: GenesysTurn) -> None:
        creation = creation_at(turn, self.entry)
        actual = next(status for status in STATUSES if status.english == creation.status)
        compare(Message("genesys.refusal.fact.creation", of=creation.entry), self.status, actual)


FACTS = facts_of(
    "genesys",
    Fact(Keyword("pcn", "pcn", "pcns"), player_balance, subject=a_player),
    Fact(Keyword("level", "nível"), _level, _a_level, _a_descriptor),
    Fact(Keyword("relevance", "relevância"), _relevance, partial(read_relevance, least=0), _a_descriptor),
    Fact(COUNT, lambda turn, ref: lookup.counter(turn, ref)[1].number, subject=_a_descriptor),
    Fact(Keyword("cost", "custo"), _cost, lambda line: (any_number(line), any_number(line)), Reader.owner),
    Fact(STAGES, _stages, Reader.number, read_track),
    Fact(STEPS, lambda turn, mention: len(lookup.track(turn, mention)[1].marks), Reader.number, read_track),
    Fact(Keyword("marks", "marcas"), _marks, _some_marks, read_track),
    Fact(DEFEATED, _condition, None, Reader.owner),
    Fact(STANDING, _condition, None, Reader.owner),
    Fact(Keyword("attempt", "tentativa"), lambda turn: _latest_roll(turn).effort.attempt, _a_level),
    Fact(SUCCESS, _result, None),
    Fact(FAILURE, _result, None),
    CreationStatus,
)
