"""GeneSys as the audit sees it: each PCN in words, and the rule that moved it."""

from collections.abc import Sequence
from itertools import takewhile

from genesys_journal import MESA, Event, Message, Transfer
from genesys_journal.games.genesys.model import Rated, of_whom
from genesys_journal.games.genesys.subjects.consequences import HarmSuffered, HitReduced, descent
from genesys_journal.games.genesys.subjects.creations import CreationStep, EventAccepted, described
from genesys_journal.games.genesys.subjects.experience import ExperienceConsolidated, ExperienceDeepened
from genesys_journal.games.genesys.subjects.healing import HarmMadePermanent
from genesys_journal.games.genesys.subjects.refusing import CompulsionRefused
from genesys_journal.games.genesys.subjects.uses import UseMade
from genesys_journal_projections.common import Accounting, Rule
from .purchases import effects

_HOUSE_CAUSES = frozenset({"start", "grant", "charge", "transfer"})


def _paid_for(transfer: Transfer, events: Sequence[Event]) -> Event | None:
    """The event that a transfer pays for, which always comes before it."""
    earlier = takewhile(lambda event: event is not transfer, events)
    return next((event for event in reversed(list(earlier)) if not isinstance(event, Transfer)), None)


def _words(transfer: Transfer, events: Sequence[Event]) -> Message:
    key = f"genesys.books.words.{transfer.cause}"
    harms = [event.harm.predicate or event.harm.target for event in events if isinstance(event, HarmSuffered)]
    match _paid_for(transfer, events):
        case UseMade() as use:
            return _use_words(transfer, use)
        case CreationStep(made=made) if transfer.cause == "creation" and made.part and made.level:
            level = Rated(made.level, made.part)
            return Message("genesys.books.words.modification", part=made.part, level=level)
        case CreationStep(made=made):
            return Message(key, what=described(made), about=transfer.about)
        case CompulsionRefused(player=transfer.payer) if transfer.cause == "refusal_return":
            return Message("genesys.books.words.gave_back", about=transfer.about)
        case HitReduced() as hit:
            source = hit.source and of_whom(hit.source, hit.owner)
            return Message(key, hit=hit, harms=harms, source=source)
        case HarmSuffered():
            return Message("genesys.books.words.attempt_raised", about=transfer.about, harms=harms)
        case HarmMadePermanent() as harm:
            return Message(key, harm=harm.predicate or harm.target, bearer=harm.bearer)
        case EventAccepted() | ExperienceDeepened() | ExperienceConsolidated() as event:
            return Message(key, it=event)
    return Message(key, about=transfer.about)


def _use_words(transfer: Transfer, use: UseMade) -> Message:
    """Whoever gains by a use need not be who made it, so only a payer is taken for its subject."""
    if use.compelled:
        who = "by" if use.by else "mesa"
    elif transfer.payer != MESA:
        who = "payer"
    else:
        who = "by" if use.by else "nobody"
    shift = Message(
        "genesys.books.words.shifted" if use.was != use.becomes else "genesys.books.words.unshifted",
        source=of_whom(use.shift.source, use.target.owner),
        target=use.target,
        was=Rated(use.was, use.target),
        becomes=Rated(use.becomes, use.target),
    )
    return Message(f"genesys.books.words.{transfer.cause}.{who}", by=use.by, shift=shift)


def _rules(transfer: Transfer, events: Sequence[Event]) -> list[Rule]:
    cause, amount = transfer.cause, transfer.amount
    match cause, _paid_for(transfer, events):
        case "overruling", _:
            pooled = sum(event.amount for event in events if isinstance(event, Transfer))
            return [_rule(cause, pooled=pooled, contesters=pooled - 1), _rule("no_refund", is_house=True)]
        case "refusal_return", _:
            return [_rule("refusal")]
        case "consequence", HitReduced(was=was, becomes=becomes) if was.scale != becomes.scale:
            steps, (shed, _) = was.scale - becomes.scale, descent(was, becomes)
            rule = _rule("consequence_across", steps=steps, scales=amount - steps, shed=shed, amount=amount)
            return [rule] if amount - steps > steps else [rule, _rule("nothing_shed", is_house=True)]
        case "absorption", HitReduced(source=None, was=was, becomes=becomes):
            steps = was.scale - becomes.scale
            return [_rule(cause, levels=amount - steps, steps=steps, amount=amount)]
        case "absorption", _:
            return [_rule("absorption_by_source")]
        case "start" | "insistence" | "veto", _:
            return [_rule(cause, is_house=cause in _HOUSE_CAUSES, amount=amount)]
    return [_rule(cause, is_house=cause in _HOUSE_CAUSES)]


def _rule(name: str, *, is_house: bool = False, **figures: int) -> Rule:
    return Rule(Message(f"genesys.books.rule.{name}", **figures), is_house)


ACCOUNTING = Accounting(_words, _rules, effects, refusals=frozenset({"refusal"}))
