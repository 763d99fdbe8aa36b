"""The books as JSON. A statement and a case file have the same keys, narrowed, and a few of their own."""

from __future__ import annotations

from genesys_journal import Voice
from genesys_journal.model.events import Json
from genesys_journal_projections.ledger.books import Books
from genesys_journal_projections.ledger.cases import Case, Exhibit
from genesys_journal_projections.ledger.records import Contest, Dispute, Move
from genesys_journal_projections.ledger.statements import Statement


def as_json(found: Books | Statement | Case, voice: Voice) -> Json:
    if isinstance(found, Statement):
        return {"player": voice.text(found.holder), **_books(found.books, voice)}
    if isinstance(found, Case):
        return {
            "entry": found.subject.at.entry,
            "lines": [_exhibit(exhibit) for exhibit in found.exhibits],
            "rules": [{"text": voice.text(rule.text), "house": rule.is_house} for rule in found.rules],
            "effects": [
                {"entry": effect.entry, "text": voice.text(effect.text), "decisive": effect.decisive}
                for effect in found.effects
            ],
            **_books(found.books, voice),
        }
    return _books(found, voice)


def _books(books: Books, voice: Voice) -> Json:
    name = voice.text
    held = {c: {name(a.holder): a.closing for a in books.players_in(c)} for c in books.currencies}
    return {
        "balances": next(iter(held.values()), {}),
        **({currency.lower(): amounts for currency, amounts in held.items()} if len(held) > 1 else {}),
        "balanced": books.is_balanced,
        "accounts": [
            {"holder": name(a.holder), "currency": a.currency}
            | {"opening": a.opening, "received": a.received, "paid": a.paid, "closing": a.closing}
            | ({"closed": True} if a.is_closed else {})
            for a in books.accounts
        ],
        "moves": [_move(move, voice) for move in books.moves],
        "contests": [_contest(contest, voice) for contest in books.contests],
        "disputes": [_dispute(dispute, voice) for dispute in books.disputes],
        "tallies": [
            {"entry": t.at.entry, "player": name(t.player), "counted": t.counted, "booked": t.booked}
            | ({"currency": t.currency} if t.currency else {})
            for t in books.tallies
        ],
        "rulings": [{"entry": r.at.entry, "line": r.at.line, "text": name(r.words)} for r in books.rulings],
        "corrections": [
            {"entry": a.at.entry, "line": a.at.line, "about": a.target, "late": a.is_late}
            | ({"undone_by": a.undone_by} if a.undone_by else {})
            for a in books.amendments
        ],
        "overdrafts": [
            {"entry": o.at.entry, "player": name(o.player), "currency": o.currency, "balance": o.balance}
            for o in books.overdrafts
        ],
    }


def _move(move: Move, voice: Voice) -> Json:
    corrections = {"undone_by": move.undone_by, "corrected_by": move.corrected_by}
    return {
        "entry": move.at.entry,
        "session": move.at.session.number if move.at.session else None,
        "from": voice.text(move.payer),
        "to": voice.text(move.payee),
        "amount": move.amount,
        "currency": move.currency,
        "cause": move.cause,
        "about": move.about,
        "text": voice.text(move.words),
        "remark": move.remark,
        "balances": {voice.text(holder): balance for holder, balance in move.balances.items()},
        "undone": move.undone_by is not None,
    } | {key: entry for key, entry in corrections.items() if entry}


def _contest(contest: Contest, voice: Voice) -> Json:
    return {
        "entry": contest.at.entry,
        "creator": voice.text(contest.creator),
        "subject": contest.subject,
        "contesters": [voice.text(player) for player in contest.contesters],
        "outcome": contest.outcome,
        "paid": {voice.text(player): amount for player, amount in contest.paid.items()},
        "steps": [
            {"entry": step.at.entry, "status": step.status, "players": list(map(voice.text, step.players))}
            for step in contest.rounds
        ],
    }


def _dispute(dispute: Dispute, voice: Voice) -> Json:
    return {
        "entry": dispute.at.entry,
        "player": voice.text(dispute.player),
        "about": dispute.about,
        "claim": dispute.claim,
        "settled": not dispute.is_open,
        "settled_by": dispute.settled_at.entry if dispute.settled_at else None,
        "decision": dispute.decision,
    }


def _exhibit(exhibit: Exhibit) -> Json:
    at = exhibit.at
    return {
        "entry": at.entry,
        "line": at.line,
        "author": at.author,
        "time": at.time.isoformat(),
        "undone": exhibit.is_struck,
        "superseded": [{"line": old.line, "undone_by": old.undone_by} for old in exhibit.superseded],
    }
