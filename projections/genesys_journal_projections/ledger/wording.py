"""The audit in words. A finding is something that the table may argue about, told in a few lines."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from genesys_journal import MESA, Handle, Message, Voice
from genesys_journal.core import is_secret
from genesys_journal_projections.common import Rule, Styled
from .books import Account, BookedCorrection, BookedDispute, Books, Contest, Move, Source, net


class Finding(NamedTuple):
    entry: str
    headline: Styled
    details: Sequence[Styled] = ()


def findings(books: Books, voice: Voice) -> list[tuple[str, list[Finding]]]:
    """By kind, whose heading is `audit.heading.KIND`. What still awaits an answer comes first."""
    contests = [(contest.is_open, _contest(contest, voice)) for contest in books.contests]
    disputes = [(not dispute.settlement, _dispute(dispute, voice)) for dispute in books.disputes]
    listed = (it for it in books.corrections if it.is_late or it.at.author != MESA.name)
    found = {
        "open": [finding for is_open, finding in (*contests, *disputes) if is_open],
        "contests": [finding for is_open, finding in contests if not is_open],
        "disputes": [finding for is_open, finding in disputes if not is_open],
        "refusals": list(_refusals(books, voice)),
        "rulings": [_noted(ruling.at, f"{voice.text(ruling.words)}.") for ruling in books.rulings],
        "corrections": [_noted(it.at, effect_on_books(it, voice)) for it in listed],
        "overdrafts": [
            Finding(it.at.entry, Styled(voice.say("audit.overdraft", it=it), "bad"))
            for it in books.overdrafts
        ],
    }
    return [(kind, of_kind) for kind, of_kind in found.items() if of_kind]


def _contest(contest: Contest, voice: Voice) -> Finding:
    details = []
    for step in contest.rounds[1:]:
        params = {"entry": step.at.entry, "players": step.players, "remark": step.remark}
        many = "_many" if len(step.players) > 1 else ""
        details.append(Styled(voice.say(f"audit.contest.round.{step.status}{many}", **params)))
    details.append(Styled(outcome(contest, voice), "notice" if contest.is_open else ""))
    made = voice.say("audit.contest.made", creator=contest.creator, subject=contest.subject)
    return Finding(contest.at.entry, Styled(made, "bold"), details)


def outcome(contest: Contest, voice: Voice) -> str:
    paid = [Message("audit.contest.share", player=player, amount=n) for player, n in contest.paid.items()]
    end = voice.say(f"audit.contest.outcome.{contest.outcome}", creator=contest.creator)
    if not paid:
        return f"{end} {voice.say('audit.contest.nothing_paid')}"
    return f"{end} {voice.say('audit.contest.paid', paid=paid, currency=contest.moves[0].currency)}"


def _dispute(it: BookedDispute, voice: Voice) -> Finding:
    details = [Styled(said) for said in evidence(it, voice)]
    if end := it.settlement:
        details.append(Styled(voice.say("audit.dispute.settled", entry=end.at.entry, decision=end.decision)))
        if end.remedy:
            how = "refunded" if end.remedy == end.at.entry else "remedied"
            details.append(Styled(voice.say(f"audit.dispute.{how}", entry=end.remedy)))
    else:
        details.append(Styled(voice.say("audit.dispute.open", entry=it.at.entry), "notice"))
    kind = "tally" if it.tally else "spend" if it.about else "balance"
    return Finding(it.at.entry, Styled(voice.say(f"audit.dispute.{kind}", it=it), "bold"), details)


def evidence(dispute: BookedDispute, voice: Voice) -> Iterator[str]:
    tally, agreed = dispute.tally, dispute.last_agreed
    if tally and tally.balance != tally.booked:
        yield voice.say("audit.dispute.corrected_since", balance=tally.balance)
    if agreed and not dispute.about:
        yield voice.say("audit.dispute.last_agreed", entry=agreed.at.entry, counted=agreed.counted)
    moves = [move for move in dispute.evidence if not move.undone_by]
    if dispute.evidence and not moves:
        last = dispute.evidence[-1]
        yield voice.say("audit.dispute.cured", entry=last.at.entry, by=last.undone_by)
    for rule, entry in {rule: move.at.entry for move in moves for rule in move.rules}.items():
        yield voice.say("audit.rule.of_entry", entry=entry, source=rule_source(rule), text=rule.text)


def rule_source(rule: Rule) -> Message:
    return Message("audit.rule.house" if rule.is_house else "audit.rule.book")


def effect_on_books(correction: BookedCorrection, voice: Voice) -> str:
    if late := correction.at.late:  # Its movements are in the books, where it happened.
        times = {"happened": when(late.happened), "recorded": when(correction.at.time)}
        return voice.say("audit.correction.late_line", after=late.after, by=correction.undone_by, **times)
    if correction.undone_by:
        return voice.say("audit.correction.undone", by=correction.undone_by)
    changes = [
        Message("audit.correction.change", player=player, change=change, currency=currency)
        for (player, currency), change in correction.changes.items()
    ]
    return voice.say("audit.correction.changes" if changes else "audit.correction.harmless", changes=changes)


def _refusals(books: Books, voice: Voice) -> Iterator[Finding]:
    standing = (move for move in books.moves if not move.undone_by)
    for _, of_entry in groupby(standing, key=lambda move: move.at.entry):
        moves = list(of_entry)
        for move in moves:
            if move.is_refusal:
                after = [m.balances[move.payer] for m in moves if move.payer in m.balances][-1]
                before = after - net(moves)[move.payer, move.currency]
                said = voice.say("audit.refusal", it=move, before=before, after=after)
                yield Finding(move.at.entry, Styled(said))


def _noted(at: Source, note: str) -> Finding:
    return Finding(at.entry, Styled(at.line), [Styled(note)])


def when(time: dt.datetime) -> Message:
    return Message("audit.correction.when", date=time.date(), time=f"{time:%H:%M}")


def words_for(move: Move, side: Handle) -> Message:
    """A move between two players names the other one."""
    if side.id != MESA.id and MESA.id in (move.payer.id, move.payee.id):
        return move.words
    return Message("audit.move.to" if side == move.payer else "audit.move.from", it=move)


def session_of(at: Source) -> Message:
    if at.session is None:
        place = "after" if at.sessions_begun else "preparation"
        return Message(f"audit.place.{place}", number=at.sessions_begun)
    return Message("audit.place.session", **vars(at.session))


def account_name(account: Account, voice: Voice) -> str:
    name = voice.text(account.holder)
    name += f" {voice.say('replay.secret')}" if is_secret(account.holder.id) else ""
    return voice.say("audit.closed", name=name) if account.is_closed else name


def verdict(books: Books, voice: Voice) -> Styled:
    if books.is_balanced:
        return Styled(voice.say("audit.verdict.balanced"), "good")
    wrong = [voice.unit(currency) for currency in books.currencies if not books.balances_in(currency)]
    return Styled(voice.say("audit.verdict.unbalanced", currencies=wrong), "bad")
