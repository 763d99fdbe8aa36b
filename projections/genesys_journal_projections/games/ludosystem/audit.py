"""What the audit is told of Pontos Lúdicos: why they moved, under which rule, and what they bought."""

from collections.abc import Iterator, Sequence

from genesys_journal import Event, Message, Step, Transfer
from genesys_journal.games.ludosystem.efforts import PointsTransferred
from genesys_journal_projections.common import Accounting, Effect, Rule

_SPENDS = frozenset({"d20", "feat", "aspect", "riddle", "death_test"})


def _words(transfer: Transfer, events: Sequence[Event]) -> Message:
    assert isinstance(transfer, PointsTransferred)
    return Message(f"ludosystem.books.words.{transfer.cause}", on=transfer.on)


def _rules(transfer: Transfer, events: Sequence[Event]) -> Iterator[Rule]:
    is_house = transfer.cause in ("start", "grant", "charge", "d20", "feat", "aspect")
    yield Rule(Message(f"ludosystem.books.rule.{transfer.cause}", amount=transfer.amount), is_house)


def _effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    if any(isinstance(event, Transfer) and event.cause in _SPENDS for event in step.events):
        bought = (e for e in step.events if e.topic.startswith("ludosystem.") and not isinstance(e, Transfer))
        yield from (Effect(step.number, event.sentence()) for event in bought)


ACCOUNTING = Accounting(words=_words, rules=_rules, effects=_effects)
