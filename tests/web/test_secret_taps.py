"""A game's tap may write a secret line, which is decided on the Mesa's state."""

import pytest

from genesys_journal import JournalError, Message, Retry
from genesys_journal.notation.keywords import SECRET
from genesys_journal_cli.web import acting
from genesys_journal_cli.web.links import Seat
from genesys_journal_cli.web.offers import Offer, Taps
from playing import play


def test_a_player_is_not_told_why_a_secret_line_was_refused(monkeypatch):
    journal = play("player Ana\nsecret npc Spy: Poison Good")
    watch = Offer("watch", Message("web.question.label"), lambda given: [SECRET, "declare Spa: waits"])
    monkeypatch.setattr(acting, "taps_of", lambda game: Taps(for_player=lambda *sitting: [watch]))
    with pytest.raises(JournalError, match="Spy"):
        journal.record("secret declare Spa: waits")
    (ana,) = journal.read().state.players
    with pytest.raises(JournalError) as refusal:
        acting.tap(journal, Seat("player", ana), "watch", {}, Retry("key", 0), {}, "en")
    assert "Spy" not in refusal.value.explain("en")
