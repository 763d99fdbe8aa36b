"""The settings that may follow `contract`, and the facts that may follow `expect`."""

from genesys_journal.core import GameWord, Keyword, Message, Name, Refused
from genesys_journal.games.common import Fact, a_player, facts_of, player_balance, yes_or_no
from genesys_journal.games.common.contract import Agree, Setting, SettingEvent, a_switch
from genesys_journal.games.common.facts import latest_first
from genesys_journal.games.sheetkit import DIE_SIZES, InOrder
from genesys_journal.notation import Reader, Ref
from .challenges import SUCCESSES, find_challenge
from .conditions import BRINK, DYING, HELD, POSSESSED
from .declaring import RUINED
from .efforts import LOST, WON, Effort, RollEvent, outcome_in_words
from .health import ENERGY, HEALTH, measure
from .pooling import find_trait
from .sheet import DEAD, VIGOUR, Gauge
from .state import LudoTurn, Outcome
from .testing import RiddleAnswered


class SettingAgreed(SettingEvent):
    topic = "ludosystem.setting_agreed.v1"

    def sentence(self) -> Message:
        if self.key == "starting-points":
            return self._says(self.key, number=int(self.value))
        is_switch = self.value in ("yes", "no", "0")
        return self._says(f"{self.key}-{self.value}" if is_switch else self.key)


SETTINGS = Agree.each(
    SettingAgreed,
    Setting(GameWord("starting-points", "pontos-iniciais")),
    Setting(GameWord("decisive", "decisivo")),
    Setting(GameWord("grave", "grave")),
    Setting(GameWord("synergy", "sinergia"), a_switch),
    Setting(GameWord("narrative-turn", "turno-narrativo"), a_switch),
)

DICE = {sides: GameWord(f"d{sides}", f"d{sides}") for sides in (*DIE_SIZES, 20)}
STATES = (GameWord("standing", "de-pé"), DYING, BRINK, GameWord("dead", "morto", "morta"), POSSESSED, HELD)


def _latest(turn: LudoTurn) -> RollEvent:
    """An answer that was bought counts as a success with no dice."""
    for event in latest_first(turn):
        if isinstance(event, RollEvent):
            return event
        if isinstance(event, RiddleAnswered):
            return RollEvent(effort=Effort(event.owner, (), None, (), (), (), (), 0), outcome="success")
    raise Refused("ludosystem.refusal.no_roll_yet")


def _outcome(word: Keyword, *outcomes: Outcome) -> Fact:
    """It is true if the latest roll had any of these."""
    expected = outcome_in_words(outcomes[0])

    def actual(turn: LudoTurn) -> object:
        outcome = _latest(turn).outcome
        return expected if outcome in outcomes else outcome_in_words(outcome) or "—"

    return Fact(word, actual, lambda line: expected)


def _gauge(word: Keyword, gauge: Gauge) -> Fact:
    def left(turn: LudoTurn, name: Name) -> int:
        return measure(turn.state, turn.owner(name).handle, gauge)[0]

    return Fact(word, left, Reader.number, Reader.owner)


def _pool(turn: LudoTurn) -> list[Keyword]:
    return [DICE[die.sides] for die in _latest(turn).effort.dice]


def _some_dice(line: Reader) -> list[Keyword]:
    return line.listed(lambda: line.require(*DICE.values()))


def _some_states(line: Reader) -> list[Keyword]:
    said = line.listed(lambda: line.require(*STATES))
    return [state for state in STATES if state in said]


def _load(turn: LudoTurn, name: Name) -> str:
    who = turn.owner(name).handle
    if not (load := turn.state.load(who.id)):
        raise Refused("ludosystem.refusal.lacks", name.span, owner=who, wanted=[VIGOUR])
    return f"{load[0]}/{load[1]}"


def _states(turn: LudoTurn, name: Name) -> list[Keyword]:
    condition = turn.state.condition(turn.owner(name).id)
    fate = "dead" if condition.fate in DEAD else condition.fate
    return [state for state in STATES if state.english in (fate, *condition.marks)]


def _is_ruined(turn: LudoTurn, ref: Ref) -> bool:
    return find_trait(turn, turn.owner(ref.owner), ref.name, "item").terms.is_ruined


FACTS = facts_of(
    "ludosystem",
    _outcome(GameWord("success", "sucesso"), *WON),
    _outcome(GameWord("failure", "falha"), *LOST),
    _outcome(GameWord("tie", "empate"), "tie"),
    _outcome(GameWord("decisive", "decisivo"), "decisive"),
    _outcome(GameWord("grave", "grave"), "grave"),
    Fact(GameWord("total", "total"), lambda turn: _latest(turn).effort.total),
    Fact(GameWord("pool", "parada"), _pool, _some_dice),
    Fact(GameWord("points", "pontos"), player_balance, subject=a_player),
    _gauge(HEALTH, "health"),
    _gauge(ENERGY, "energy"),
    Fact(GameWord("load", "carga"), _load, lambda line: f"{line.number()}/{line.number()}", Reader.owner),
    Fact(GameWord("state", "estado"), _states, _some_states, Reader.owner),
    Fact(RUINED, _is_ruined, yes_or_no, lambda line: line.ref("ludosystem.aid")),
    Fact(SUCCESSES, lambda turn, name: len(find_challenge(turn, name)[1].done), Reader.number, Reader.owner),
    InOrder.variant("ludosystem"),
)
