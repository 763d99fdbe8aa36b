"""What the table waits for, whose turn it is, and what completion puts first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from genesys_journal.core import Event, Keyword, Message
from genesys_journal.games import AWAITED, LIKELY, Suggestion
from genesys_journal.games.sheetkit import DIE_SIZES, Section, SheetSuggestions
from genesys_journal.notation import Slot, quote
from .attacks import AttackMade, BlowEvent, Damage
from .conditions import InitiativeGiven
from .defences import Defend, Take
from .health import FateChanged
from .initiative import InitiativeRolled, TurnBegan, TurnPassed
from .sheet import ASPECTS, ATTRIBUTES, FEATS, ITEMS, SKILLS
from .state import Blow, LudoState


def awaiting(state: LudoState) -> list[Message]:
    waits = [Message(f"ludosystem.notice.awaits.{blow.awaits}", blow=blow) for blow in state.blows.values()]
    return waits + [
        Message("ludosystem.notice.awaits.death_test", owner=state.owners[owner].handle)
        for owner in state.conditions.keys_labelled("dying")
    ]


def turn_order(state: LudoState) -> list[Message]:
    return [
        Message("ludosystem.notice.place", owner=state.owners[owner].handle, total=state.initiative[owner])
        for owner in state.order
    ]


def in_force(state: LudoState, order: Sequence[Message] = ()) -> list[Message]:
    if not state.is_in_combat:
        return []
    due = state.owners[state.due].handle if state.due else None
    return [Message("ludosystem.notice.order", turn=state.turn, order=order, due=due)]


def advice(state: LudoState, events: Sequence[Event]) -> list[Message]:
    return list(dict.fromkeys(message for event in events for message in _advice(state, event)))


def _advice(state: LudoState, event: Event) -> Iterator[Message]:
    if isinstance(event, InitiativeRolled | InitiativeGiven | TurnBegan | TurnPassed):
        yield from in_force(state, turn_order(state))
    elif isinstance(event, FateChanged) and event.fate in ("dying", "slain"):
        yield Message(f"ludosystem.notice.next.{event.fate}", name=quote(state.name_of(event.owner)))
    elif isinstance(event, AttackMade | BlowEvent) and (
        blow := state.blows.get(event.attack if isinstance(event, BlowEvent) else state.entry)
    ):
        attacker, target = (quote(state.name_of(who)) for who in (blow.attacker, blow.target))
        yield Message(f"ludosystem.notice.next.{blow.awaits}", attacker=attacker, target=target)


_SECTIONS = {
    "ludosystem.trait": (ATTRIBUTES, SKILLS),
    "ludosystem.skill": (SKILLS,),
    "ludosystem.aid": (FEATS, ASPECTS, ITEMS),
}


class LudoSuggestions(SheetSuggestions[LudoState]):
    def words(self, slot: Slot) -> Iterable[Suggestion]:
        if slot.kind in ("ludosystem.die", "ludosystem.added_die"):
            dice = (f"{'+' * (slot.kind != 'ludosystem.die')}d{sides}" for sides in DIE_SIZES)
            return [Suggestion(die, written=die) for die in dice]
        return super().words(slot)

    def sections_for(self, kind: str) -> Iterable[Section]:
        return _SECTIONS.get(kind) or super().sections_for(kind)

    def _blows(self) -> list[Blow]:
        return [blow for blow in self.state.blows.values() if self.sees(blow.entry)]

    def owner_ranks(self) -> Mapping[str, int]:
        if self.verb in (Defend.verb, Take.verb, Damage.verb) and not self.names:
            return {(b.attacker if self.verb is Damage.verb else b.target).id: AWAITED for b in self._blows()}
        return {self.state.due: LIKELY} if self.state.due and not self.names else {}

    def verb_ranks(self) -> Mapping[Keyword, int]:
        answers = {"defence": (Defend, Damage), "damage": (Damage,)}
        verbs = (verb for blow in self._blows() for verb in answers.get(blow.awaits, (Defend, Take)))
        return {command.verb: AWAITED for command in verbs}
