"""What a table may argue about, each matter in a few lines under its entry's number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from genesys_journal import Voice
from genesys_journal.language import Message
from genesys_journal.rules.accounting import Rule
from genesys_journal_cli.lines import Line, Piece, Style, Styled, padded
from genesys_journal_projections.ledger import Books
from genesys_journal_projections.ledger.records import Amendment, Contest, Dispute, Move, Overdraft, net

ENTRY_WIDTH = 7
MARGIN = " " * (ENTRY_WIDTH + 2)


def numbered(entry: str, *pieces: Piece, aside: Piece = "") -> Line:
    return Line(*pieces, lead=Styled(padded(entry, ENTRY_WIDTH, right=True) + "  ", "dim"), aside=aside)


def detail(text: str, style: Style = "") -> Line:
    return Line(Styled(text, style), lead=MARGIN)


def section(voice: Voice, name: str, lines: Iterable[Line], style: Style = "title") -> Iterator[Line]:
    if lines := list(lines):
        yield from (Line(), Line(Styled(voice.say(f"audit.heading.{name}"), style)), *lines)


def attention(books: Books, voice: Voice, *, refusals: bool = True) -> Iterator[Line]:
    """Everything that needs a second look, and first whatever still awaits an answer."""

    def contests(*, still_open: bool) -> Iterator[Line]:
        for contest in books.contests:
            if contest.is_open == still_open:
                yield from contest_lines(contest, voice)

    def disputes(*, still_open: bool) -> Iterator[Line]:
        for dispute in books.disputes:
            if dispute.is_open == still_open:
                yield from dispute_lines(dispute, voice)

    yield from section(voice, "open", [*contests(still_open=True), *disputes(still_open=True)], "notice")
    yield from section(voice, "contests", contests(still_open=False))
    yield from section(voice, "disputes", disputes(still_open=False))
    if refusals:
        yield from section(voice, "refusals", _refusals(books, voice))
    yield from section(voice, "rulings", _rulings(books, voice))
    late = (line for made in books.amendments if made.is_late for line in _amendment(made, voice))
    yield from section(voice, "corrections", late)
    yield from section(voice, "overdrafts", (overdraft_line(o, voice) for o in books.overdrafts))


def contest_lines(contest: Contest, voice: Voice) -> Iterator[Line]:
    made = voice.say("audit.contest.made", creator=contest.creator, subject=contest.subject)
    yield numbered(contest.at.entry, Styled(made, "bold"))
    for step in contest.rounds[1:]:
        params = {"entry": step.at.entry, "players": step.players, "remark": step.remark}
        many = "_many" if len(step.players) > 1 else ""
        yield detail(voice.say(f"audit.contest.round.{step.status}{many}", **params))
    yield detail(outcome(contest, voice), "notice" if contest.is_open else "")


def outcome(contest: Contest, voice: Voice) -> str:
    paid = [Message("audit.contest.share", player=player, amount=n) for player, n in contest.paid.items()]
    return " ".join(
        (
            voice.say(f"audit.contest.outcome.{contest.outcome}", creator=contest.creator),
            voice.say("audit.contest.paid", paid=paid, currency=contest.moves[0].currency)
            if paid
            else voice.say("audit.contest.nothing_paid"),
        )
    )


def dispute_lines(dispute: Dispute, voice: Voice) -> Iterator[Line]:
    yield numbered(dispute.at.entry, Styled(voice.text(_claim(dispute)), "bold"))
    yield from map(detail, evidence(dispute, voice))
    if dispute.settled_at:
        yield detail(
            voice.say("audit.dispute.settled", entry=dispute.settled_at.entry, decision=dispute.decision)
        )
    else:
        yield detail(voice.say("audit.dispute.open", entry=dispute.at.entry), "notice")


def evidence(dispute: Dispute, voice: Voice) -> Iterator[str]:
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


def effect_on_books(amendment: Amendment, voice: Voice) -> str:
    if amendment.undone_by:
        return voice.say("audit.correction.undone", by=amendment.undone_by)
    changes = [
        Message("audit.correction.change", player=player, change=change, currency=currency)
        for (player, currency), change in amendment.changes.items()
    ]
    return voice.say("audit.correction.changes" if changes else "audit.correction.harmless", changes=changes)


def overdraft_line(overdraft: Overdraft, voice: Voice) -> Line:
    return numbered(overdraft.at.entry, Styled(voice.say("audit.overdraft", it=overdraft), "bad"))


def _claim(dispute: Dispute) -> Message:
    kind = "tally" if dispute.tally else "spend" if dispute.about else "balance"
    return Message(f"audit.dispute.{kind}", it=dispute)


def _refusals(books: Books, voice: Voice) -> Iterator[Line]:
    by_entry: dict[str, list[Move]] = {}
    for move in books.moves:
        if not move.undone_by:
            by_entry.setdefault(move.at.entry, []).append(move)
    for moves in by_entry.values():
        for move in moves:
            if move.is_refusal:
                after = [m.balances[move.payer] for m in moves if move.payer in m.balances][-1]
                before = after - net(moves)[move.payer, move.currency]
                yield numbered(move.at.entry, voice.say("audit.refusal", it=move, before=before, after=after))


def _rulings(books: Books, voice: Voice) -> Iterator[Line]:
    for ruling in books.rulings:
        yield numbered(ruling.at.entry, ruling.at.line)
        yield detail(voice.text(ruling.words) + ".")


def _amendment(amendment: Amendment, voice: Voice) -> Iterator[Line]:
    yield numbered(amendment.at.entry, amendment.at.line)
    yield detail(effect_on_books(amendment, voice))
