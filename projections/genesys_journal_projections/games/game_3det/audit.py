"""What the audit is told of PA and PM: why each moved, under which rule, and what it bought."""

from collections.abc import Iterator, Sequence

from genesys_journal import Event, Message, Step, Transfer
from genesys_journal.games.game_3det.combat import AdvantageUsed, AttackMade, DefenceMade
from genesys_journal.games.game_3det.efforts import RollEvent
from genesys_journal.games.game_3det.sheet import said
from genesys_journal.games.game_3det.testing import TestMade
from genesys_journal_projections.common import Accounting, Effect, Rule


def _words(move: Transfer, events: Sequence[Event]) -> Message:
    deeds = (e for e in events if isinstance(e, RollEvent | AdvantageUsed) and e.owner == move.payer)
    if deed := next(deeds, None):
        return Message(f"3det.books.spent.{move.cause}", amount=move.amount, on=_occasion(deed))
    if move.cause == "attribute":
        return Message(f"3det.books.attribute.{move.currency}")
    return move.reason()


def _occasion(deed: Event) -> Message:
    match deed:
        case AdvantageUsed():
            return Message("3det.books.on.advantage", advantage=deed.advantage)
        case TestMade():
            return Message("3det.books.on.test", attribute=said(deed.effort.attribute))
        case AttackMade():
            return Message("3det.books.on.attack", target=deed.target)
        case DefenceMade():
            return Message("3det.books.on.defence", attacker=deed.blow.attacker)
    return Message("3det.books.on.initiative")


def _rules(move: Transfer, events: Sequence[Event]) -> Iterator[Rule]:
    if move.cause in ("attribute", "restore"):
        yield Rule(Message(f"3det.books.rule.{move.currency}"))
    if move.cause in ("gain", "beyond", "power"):
        yield Rule(Message(f"3det.books.rule.{move.cause}"))
    if move.cause in ("gain", "beyond", "restore"):
        yield Rule(Message(f"3det.books.house.{move.cause}"), is_house=True)


def _effects(step: Step, later: Iterator[Step]) -> Iterator[Effect]:
    """Nobody can say which of the dice was the bought one, so no spend is called decisive."""
    payers = {event.payer for event in step.events if isinstance(event, Transfer)}
    for event in step.events:
        if isinstance(event, RollEvent | AdvantageUsed) and event.owner in payers:
            yield Effect(step.number, event.sentence())
            if isinstance(event, AttackMade):
                yield from _defence(step.number, later)


def _defence(attack: str, later: Iterator[Step]) -> Iterator[Effect]:
    for step in later:
        if step.is_correction:
            continue
        for event in step.events:
            if isinstance(event, DefenceMade) and event.blow.entry == attack:
                yield Effect(step.number, event.sentence())
        if all(blow.entry != attack for blow in getattr(step.after, "blows", ())):
            return


ACCOUNTING = Accounting(_words, _rules, _effects)
