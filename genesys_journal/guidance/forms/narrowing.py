"""Which of a field's options the rules allow now. Each is tried, with stand-ins for what comes after it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from genesys_journal.core import MESA, Event, Handle, JournalError, Keyword, LineError, Message, SoftRefusal
from genesys_journal.games.common import Transfer
from .filling import Answers, Field, Filling
from .options import Option, Stage
from .template import Item

ATTEMPTS = 4
CURED_BY_REVEALING = "refusal.secret_changes_public"
Price = dict[tuple[Handle, str], int]
"""What each account gains or loses, by currency."""


class _Verdict(NamedTuple):
    kind: Literal["allowed", "by_a_ruling", "perhaps", "refused"]
    events: tuple[Event, ...] = ()
    """Only if no stand-in had a hand in them."""


def price_of(events: Sequence[Event]) -> Price:
    changes: Counter[tuple[Handle, str]] = Counter()
    for it in (event for event in events if isinstance(event, Transfer)):
        changes[it.payer, it.currency] -= it.amount
        changes[it.payee, it.currency] += it.amount
    return {account: change for account, change in changes.items() if change and account[0] != MESA}


def price_in_words(price: Price, reader: Handle | None) -> list[Message]:
    """A player is told only what it does to others if it does nothing to them."""
    own = {key: change for key, change in price.items() if key[0] == reader}
    price, whose = own or price, not own
    return [
        Message("form.price", who=whose and holder, change=f"{change:+}".replace("-", "−"), currency=currency)
        for (holder, currency), change in price.items()
    ]


@dataclass
class Narrowing:
    template: tuple[Item, ...]
    stage: Stage
    answers: Answers
    prefixes: Callable[[Filling], list[Keyword]]
    is_final: bool
    refusals: dict[str, JournalError] = field(default_factory=dict)
    """For each field, why the first of its options was refused."""

    def __call__(self, so_far: Filling, asked: Field) -> Sequence[Option]:
        if asked.column > 1 or (self.is_final and (asked.answer or not asked.is_required)):
            return asked.options
        verdicts = {it.id: self._verdict(so_far, asked.name, it.id) for it in asked.options}
        kinds = {verdict.kind for verdict in verdicts.values()}
        # If only a ruling would do, they are shown, and the form then says what stands in the way.
        best = next((kind for kind in ("allowed", "by_a_ruling", "perhaps") if kind in kinds), None)
        kept = [it for it in asked.options if verdicts[it.id].kind == best or it.id == asked.answer]
        return self._with_notes(kept, {it.id: verdicts[it.id].events for it in kept})

    def refuses(self, filling: Filling) -> bool:
        try:
            self.stage.sitter.events(self._head(filling) + filling.lines[0])
        except JournalError as error:
            return not isinstance(error, SoftRefusal) and error.message.key != CURED_BY_REVEALING
        return False

    def _head(self, filling: Filling) -> str:
        """A player's secret is tried in the open, where no other secret can bear on it."""
        return "".join(f"{word.english} " for word in self.prefixes(filling) if not self.stage.player)

    def _verdict(self, so_far: Filling, name: str, option: str) -> _Verdict:
        tried, found = set(), _Verdict("refused")
        for attempt in range(ATTEMPTS):
            later = self.answers if attempt == 0 else {}
            answers = {**later, **so_far.answers, name: option}
            filling = Filling(self.template, self.stage, answers, attempt=attempt)
            if filling.lines[0] in tried or any(not (it.is_typed or it.options) for it in filling.missing):
                continue
            tried.add(filling.lines[0])
            head = self._head(filling)
            is_guessed = len(filling.missing) > len(so_far.missing)
            try:
                events = self.stage.sitter.events(head + filling.lines[0])
            except SoftRefusal as error:
                self.refusals.setdefault(name, error)
                found = _Verdict("by_a_ruling")
            except JournalError as error:
                span = error.span if isinstance(error, LineError) else None
                is_not_to_blame = bool(span and span.start - len(head) >= filling.ends.get(name, 0))
                if (is_not_to_blame and attempt) or error.message.key == CURED_BY_REVEALING:
                    found = found if found.kind == "by_a_ruling" else _Verdict("allowed")
                elif is_guessed and not span and found.kind == "refused":
                    found = _Verdict("perhaps")
                self.refusals.setdefault(name, error)
            else:
                is_exact = not attempt and all(it.is_typed for it in filling.missing)
                return _Verdict("allowed", events if is_exact else ())
        return found

    def _with_notes(self, options: list[Option], events: dict[str, tuple[Event, ...]]) -> list[Option]:
        """The odds and the price of each, where they differ."""
        chance = self.stage.game.taps.chance
        odds = {key: chance(found) for key, found in events.items()}
        prices = {key: price_in_words(price_of(it), self.stage.player) for key, it in events.items() if it}
        tells_odds = len(set(odds.values()) - {None}) > 1
        tells_price = any(it != next(iter(prices.values())) for it in prices.values())
        noted = []
        for it in options:
            notes = [] if it.note in (None, "") else [it.note]
            if tells_odds and (percent := odds[it.id]) is not None:
                notes.append(Message("form.percent", number=as_percent(percent)))
            noted.append(replace(it, note=[*notes, *(prices.get(it.id, ()) if tells_price else ())]))
        return noted


def as_percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
