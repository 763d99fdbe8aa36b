"""What the table waits for, whose turn it is, and what completion puts first."""

from collections.abc import Iterable, Mapping, Sequence

from genesys_journal.core import Event, Keyword, Message, Owner, Voice, is_secret
from genesys_journal.games import AWAITED, LIKELY, UNLIKELY, Suggestion
from genesys_journal.games.sheetkit import SheetSuggestions
from genesys_journal.notation import quote
from . import combat
from .combat import Attack, Defend, Initiative, InitiativeRolled, Pass, Use
from .efforts import advantages_of
from .sheet import ADVANTAGES, SKILLS, said
from .state import VictoryState
from .testing import Test


def turn_order(state: VictoryState) -> list[Message]:
    """The secret characters' own order follows the public one."""
    return [*_places(state, secret=False), *_places(state, secret=True)]


def _places(state: VictoryState, *, secret: bool) -> list[Message]:
    return [
        Message(
            "3det.sheet.place",
            who=one.who,
            total=one.rank[0],
            defeated=state.is_defeated(one.who),
            secret=secret,
        )
        for one in state.order(secret=secret)
    ]


def awaiting(state: VictoryState) -> list[Message]:
    return [*_waiting(state, secret=False), *_waiting(state, secret=True)]


def advice(state: VictoryState, events: Sequence[Event]) -> list[Message]:
    kinds = (InitiativeRolled, combat.AttackMade, combat.DefenceMade, combat.AdvantageUsed, combat.TurnPassed)
    if not any(isinstance(event, kinds) for event in events):
        return []
    secret = is_secret(state.entry)
    waiting = _waiting(state, secret=secret)
    if isinstance(events[0], InitiativeRolled):
        return [Message("3det.sheet.order", order=_places(state, secret=secret)), *waiting]
    return waiting


def _waiting(state: VictoryState, *, secret: bool) -> list[Message]:
    if blows := [blow for blow in state.blows if is_secret(blow.entry) == secret]:
        return [
            Message("3det.sheet.awaits.defence", it=b, name=quote(state.name_of(b.target))) for b in blows
        ]
    order = state.order(secret=secret)
    if owing := [one.who for one in order if state.owes_a_roll(one)]:
        return [Message("3det.sheet.awaits.tie", who=owing)]
    first = state.next_to_act(secret=secret)
    return [Message("3det.sheet.awaits.turn", who=first.who, round=first.turns + 1)] if first else []


class VictorySuggestions(SheetSuggestions[VictoryState]):
    def parts(self, kind: str, owner: Owner) -> Iterable[Suggestion]:
        if self.verb is Use.verb and kind == ADVANTAGES.slot:
            names = [stat.name for stat in advantages_of(self.state, owner.handle) if self.sees(stat.id)]
        elif self.verb is Test.verb and kind == SKILLS.slot:
            names = [stat.name for stat in self.state.stats(owner.handle, SKILLS) if self.sees(stat.id)]
            names += [word.english for word in SKILLS.words]
        else:
            return super().parts(kind, owner)
        return [Suggestion(Voice(self.language).text(said(name))) for name in dict.fromkeys(names)]

    def owner_ranks(self) -> Mapping[str, int]:
        state = self.state
        ranks = {key: UNLIKELY for key in state.wounds if state.is_defeated(state.owners[key].handle)}
        if self.verb is Defend.verb:
            return {blow.target.id: AWAITED for blow in state.blows}
        if self.verb is Initiative.verb:
            return {
                key: AWAITED if state.owes_a_roll(one) else UNLIKELY for key, one in state.combatants.items()
            }
        if self.verb not in (Attack.verb, Use.verb, Pass.verb):
            return {}
        first = state.next_to_act(secret=False)
        return ranks | ({first.who.id: AWAITED} if first and not self.names else {})

    def verb_ranks(self) -> Mapping[Keyword, int]:
        ranks = {Test.verb: LIKELY, Attack.verb: LIKELY - 1 if self.state.order(secret=False) else LIKELY}
        return ranks | ({Defend.verb: AWAITED} if any(self.sees(b.entry) for b in self.state.blows) else {})
