"""`test`: a roll that is no attack, defence or initiative."""

from dataclasses import replace

from genesys_journal.core import Event, Message, SpelledOut, State
from genesys_journal.core.hidden import PublicOwner, Unnamed, public_owner
from genesys_journal.core.names import GameWord, Handle, exactly, is_secret, matching
from genesys_journal.games import Command
from genesys_journal.games.sheetkit import Stat
from genesys_journal.notation import VS, WITH, Reader, quote
from .efforts import CLAUSES, SIDES, Clauses, Effort, RollEvent, sheeted
from .health import check_standing
from .sheet import ATTRIBUTES, SKILLS, said
from .state import VictoryTurn

KNOWN_SKILLS = [Stat("", word.english, SKILLS.key, 0, aliases=tuple(word.spellings)) for word in SKILLS.words]


def outcome_of(effort: Effort, target: int | None) -> str:
    if target is None:
        return "open"
    return "success" if effort.total >= target else "failure"


def _working(effort: Effort, target: int | None) -> Message:
    return Message(f"3det.event.outcome.{outcome_of(effort, target)}", effort=effort, target=target)


class TestMade(RollEvent):
    topic = "3det.test_made.v1"
    touches = ()
    skill: str
    target: int | None
    intent: str

    def verdict(self) -> bool | None:
        return None if self.target is None else self.effort.total >= self.target

    def spelled_out(self) -> SpelledOut:
        names = {"attribute": self.effort.word, "skill": said(self.skill)}
        action = Message("3det.event.action.test", owner=self.owner, **names)
        return SpelledOut(action, self.intent, _working(self.effort, self.target))

    def disclosure(self, today: State) -> Event:
        who = public_owner(self.owner, today)
        effort = self.effort
        skill = self.skill
        if isinstance(who, Unnamed):
            effort = replace(effort, bonus=effort.bonus + bool(effort.trait), trait=None)
        if isinstance(who, Unnamed) or self._skill_is_secret(today):
            effort = replace(effort, gains=effort.gains + effort.fighting, fighting=False)
            skill = ""
        return TestRevealed(who=who, effort=effort, skill=skill, target=self.target, intent=self.intent)

    def _skill_is_secret(self, today: State) -> bool:
        """One that the rules do not know must be on the public sheet, under this very name."""
        owner = today.owner_today(self.owner.id)
        stat = exactly(self.skill, today.parts(owner)[0]) if owner else None
        if stat:
            return is_secret(stat.id)
        return self.effort.fighting or said(self.skill) == self.skill


class TestRevealed(Event):
    topic = "3det.test_revealed.v1"
    who: PublicOwner
    """A plain name is of a character who was secret at the time."""
    effort: Effort
    skill: str
    target: int | None
    intent: str

    def sentence(self) -> Message:
        working = _working(self.effort, self.target)
        return self._says(attribute=self.effort.word, skill=said(self.skill), working=working)


class Test(Command):
    verb = GameWord("test", "teste", "testar")
    asks = f"<who:character!> <attribute:word> [with <skill:/{SKILLS.slot}>] [vs <goal:3..20>] {CLAUSES}"

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()
        line.accept_dot()
        self.attribute = line.require(*ATTRIBUTES.words)
        self.skill = line.name(SKILLS.slot, self.who) if line.accept(WITH) else None
        self.target = line.number() if line.accept(VS) else None
        self.clauses = Clauses(line)
        self.intent = line.free_text()

    def decide(self, turn: VictoryTurn) -> None:
        who = sheeted(turn, self.who)
        check_standing(turn, who)
        skill = self._skill(turn, who)
        effort = self.clauses.roll(turn, who, self.attribute, said(skill), turn.earlier_throw(SIDES))
        turn.emit(TestMade(owner=who, effort=effort, skill=skill, target=self.target, intent=self.intent))
        self.clauses.pay(turn, who)

    def _skill(self, turn: VictoryTurn, who: Handle) -> str:
        """A skill may be tested without having it, so a name that is on no list stands as typed."""
        if self.skill is None:
            return ""
        own = [stat for stat in turn.state.stats(who, SKILLS) if not SKILLS.word(stat.name)]
        if not matching(self.skill.text, skills := own + KNOWN_SKILLS):
            turn.edits[self.skill.span] = quote(self.skill.text)
            return self.skill.text
        return turn.find(self.skill, skills, Message(SKILLS.heading)).name
