"""What each entry posts to the books, as a stored projection."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from genesys_journal import MESA, Event, Handle, Message, State, Step, Transfer
from genesys_journal.core.hidden import TakenBack
from genesys_journal.core.names import Named, exactly, is_secret, simple
from genesys_journal.games.common import ContestStep, DisputeOpened, DisputeSettled, Tallied
from genesys_journal.games.common.disputes import Remedied
from genesys_journal.journal.recording.grammar import Ruled
from genesys_journal.journal.timeline.events import Correction
from genesys_journal.journal.timeline.steps import Superseded
from genesys_journal_projections.common import Accounting, Rule, remark_of, view_of
from genesys_journal_projections.stored import Projection
from .books import (
    BookedCorrection,
    BookedDispute,
    Move,
    Overdraft,
    Round,
    Ruling,
    Settlement,
    Source,
    Tally,
    net,
)

# A stored one is read as the first of these that fits, so each needs a field that those after it lack.
Posting = Annotated[
    Move | Round | Tally | BookedDispute | Settlement | BookedCorrection | Ruling | Overdraft,
    Field(union_mode="left_to_right"),
]

_REFUNDS = Accounting(rules=lambda move, events: [Rule(Message("audit.rule.refund"), is_house=True)])


class Ledger(Projection[Posting]):
    name = "ledger"
    version = 4
    has_words = True

    def policy(self, step: Step) -> Iterator[Posting]:
        at, remark, events = source_of(step), remark_of(step), step.events
        for old in step.superseded:
            yield from self._struck_moves(at, old, step.after)
        moves, tally = list(self._moves(at, step, step.before)), None
        yield from moves
        players = tuple(dict.fromkeys(player for move in moves for player in move.players))
        remedy = next((it.entry for it in events if isinstance(it, Remedied)), step.number if moves else None)
        if step.late:
            yield BookedCorrection(at, step.late.after, True, step.corrected_by if step.is_struck else None)
        for it in events:
            if isinstance(it, ContestStep):
                yield Round(at, it.status, it.players, remark, it.creation, it.subject)
            elif isinstance(it, Tallied):
                balance = step.after.balance(it.player, it.currency)
                tally = Tally(at, it.player, it.counted, it.booked, balance, it.currency)
                yield tally
            elif isinstance(it, DisputeOpened):
                yield BookedDispute(at, it.player, it.about, it.claim or remark, tally)
            elif isinstance(it, DisputeSettled):
                yield Settlement(at, it.dispute, it.player, it.decision, remedy)
            elif isinstance(it, Ruled):
                yield Ruling(at, it.sentence(), players)
            elif isinstance(it, Correction):
                place_of = self.moment.as_recorded().place_of
                yield BookedCorrection(at, it.entry, is_late=place_of(it.entry) != place_of(step.number) - 1)
        for account, change in net(moves).items():
            if change < 0 and step.after.balance(*account) < 0:
                yield Overdraft(at, *account, step.after.balance(*account))

    def words(self, row: Posting) -> str:
        """Those by which a spend is found."""
        if isinstance(row, Move) and row.payer != MESA and not row.undone_by:
            return simple(f"{self.voice.text(row.words)} {row.remark} {row.at.line}")
        return ""

    def _struck_moves(self, at: Source, old: Superseded, state: State) -> Iterator[Move]:
        events = tuple(_with_todays_accounts(event, state) for event in old.events)
        moves = self._moves(at, replace(old, events=events), state)
        return (replace(move, left=None, undone_by=old.undone_by) for move in moves)

    def _moves(self, at: Source, version: Step | Superseded, before: State) -> Iterator[Move]:
        events, accounting = version.events, view_of(self.today).accounting
        # Players no longer see what a movement paid for, once its entry is taken back.
        game = Accounting() if any(isinstance(event, TakenBack) for event in events) else accounting
        game = _REFUNDS if any(isinstance(event, DisputeSettled) for event in events) else game
        changes: Counter[tuple[Handle, str]] = Counter()
        for it in (event for event in events if isinstance(event, Transfer)):
            payer, payee = (it.payer, it.currency), (it.payee, it.currency)
            changes[payer] -= it.amount
            changes[payee] += it.amount
            yield Move(
                at,
                it.currency,
                it.payer,
                it.payee,
                it.amount,
                it.cause,
                game.words(it, events),
                (before.balance(*payer) + changes[payer], before.balance(*payee) + changes[payee]),
                tuple(game.rules(it, events)),
                it.about,
                it.cause in accounting.refusals,
                remark_of(version),
                version.corrected_by,
            )


def source_of(step: Step) -> Source:
    where = step.during, step.after.scene, step.after.sessions
    return Source(step.number, step.place, step.line, step.author, step.time, *where, step.late)


def _with_todays_accounts(event: Event, state: State) -> Event:
    """Amending a `player` line can hand an id to someone else, so a struck move goes by its names."""

    def account(then: Handle) -> Handle:
        if then == MESA:
            return then
        namesakes = (o for o in state.owners.named_like(then.name) if is_secret(o.id) == is_secret(then.id))
        holders: list[Named] = [*(namesakes if state.characters_hold_accounts else state.players.values())]
        holder = exactly(then.name, holders)
        return Handle(holder.id, holder.name) if holder else Handle(f"{then.id}/{then.name}", then.name)

    if not isinstance(event, Transfer):
        return event
    return event.model_copy(update={"payer": account(event.payer), "payee": account(event.payee)})
