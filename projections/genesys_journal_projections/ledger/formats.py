"""The books as JSON, and their moves as a file that a spreadsheet opens with a double click."""

from genesys_journal import MESA, Step, Voice
from genesys_journal.core import Json
from genesys_journal_projections.common import if_any, picked
from genesys_journal_projections.common.csv import csv_of
from genesys_journal_projections.whatif import what_if_json
from .books import BookedCorrection, BookedDispute, Books, Contest, Move, Overdraft, Round, Tally
from .cases import Case
from .posting import source_of


def as_json(found: Books | Case, voice: Voice) -> Json:
    if isinstance(found, Case):
        return {
            "entry": found.subject.number,
            "lines": [_exhibit(exhibit) for exhibit in found.exhibits],
            "rules": [{"text": rule.text, "house": rule.is_house} for rule in found.rules],
            "effects": found.effects,
            "without": found.without and what_if_json(found.without, voice),
            **_books(found.books),
        }
    return if_any(player=found.holder) | _books(found)


def _books(books: Books) -> Json:
    held = {c.lower(): {it.holder: it.closing for it in books.players_in(c)} for c in books.currencies}
    figures = ("holder", "currency", "opening", "received", "paid", "closing")
    return {
        "balances": next(iter(held.values()), {}),
        **(held if len(held) > 1 else {}),
        "balanced": books.is_balanced,
        "accounts": [picked(it, *figures) | if_any(closed=it.is_closed) for it in books.accounts],
        "moves": [_move(move) for move in books.moves],
        "contests": [_contest(contest) for contest in books.contests],
        "disputes": [_dispute(dispute) for dispute in books.disputes],
        "tallies": [
            _entry(it, "player", "counted", "booked") | if_any(currency=it.currency) for it in books.tallies
        ],
        "rulings": [{**picked(it.at, "entry", "line"), "text": it.words} for it in books.rulings],
        "corrections": [_correction(correction) for correction in books.corrections],
        "overdrafts": [_entry(it, "player", "currency", "balance") for it in books.overdrafts],
    }


def _entry(it: Contest | Round | Tally | BookedDispute | Overdraft, *names: str) -> Json:
    return {"entry": it.at.entry, **picked(it, *names)}


def _move(move: Move) -> Json:
    return {
        "entry": move.at.entry,
        "session": move.at.session.number if move.at.session else None,
        "from": move.payer,
        "to": move.payee,
        **picked(move, "amount", "currency", "cause", "about", "remark"),
        "text": move.words,
        "balances": move.balances,
        "undone": move.undone_by is not None,
        **if_any(undone_by=move.undone_by, corrected_by=move.corrected_by),
    }


def _contest(contest: Contest) -> Json:
    steps = [_entry(step, "status", "players") for step in contest.rounds]
    return _entry(contest, "creator", "subject", "contesters", "outcome", "paid") | {"steps": steps}


def _dispute(it: BookedDispute) -> Json:
    by, decision = (it.settlement.at.entry, it.settlement.decision) if it.settlement else (None, "")
    end = {"decision": decision, "settled": by is not None, "settled_by": by}
    return _entry(it, "player", "about", "claim") | end


def _correction(it: BookedCorrection) -> Json:
    times = {"happened": it.at.late.happened, "recorded": it.at.time} if it.at.late else {}
    named = {"about": it.target, "late": it.is_late}
    return picked(it.at, "entry", "line") | named | times | if_any(undone_by=it.undone_by)


def _exhibit(exhibit: Step) -> Json:
    return {
        **picked(source_of(exhibit), "entry", "line", "author", "time"),
        "undone": exhibit.is_struck,
        "superseded": [picked(old, "line", "undone_by") for old in exhibit.superseded],
    }


def as_csv(books: Books, voice: Voice) -> bytes:
    return csv_of([voice.say("audit.csv.columns").split(), *(_row(it, voice) for it in books.moves)], voice)


def _row(move: Move, voice: Voice) -> list[str | int | None]:
    at = move.at
    return [
        at.entry,
        at.session.number if at.session else None,
        at.scene,
        at.time.isoformat(" ")[:19],
        at.author,
        voice.text(move.payer),
        voice.text(move.payee),
        None if move.undone_by else move.amount,
        move.currency,
        move.cause,
        voice.text(move.words),
        move.remark,
        *(None if side == MESA else move.balances.get(side) for side in (move.payer, move.payee)),
        move.undone_by,
        move.corrected_by,
        move.amount if move.undone_by else None,  # Apart, so that the amounts can simply be added up.
    ]
