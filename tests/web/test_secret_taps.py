"""A game's tap may write a secret line, which is decided on the Mesa's state."""

from dataclasses import replace

import pytest

from genesys_journal import JournalError, Message, Retry
from genesys_journal.games.game import load_game
from genesys_journal.games.offers import Offer, Taps
from genesys_journal.guidance import taps
from genesys_journal.guidance.taps import Seat
from genesys_journal.notation.tokens import SECRET
from playing import play


def test_a_player_is_not_told_why_a_secret_line_was_refused(monkeypatch):
    journal = play("player Ana\nsecret npc Spy: Poison Good")
    watch = Offer("watch", Message("web.question.label"), lambda given: [SECRET, "declare Spa: waits"])
    game = replace(load_game("genesys"), taps=Taps(for_player=lambda *sitting: [watch]))
    monkeypatch.setattr(taps, "game_of", lambda state: game)
    with pytest.raises(JournalError, match="Spy"):
        journal.record("secret declare Spa: waits")
    (ana,) = journal.read().state.players
    with pytest.raises(JournalError) as refusal:
        taps.tap(journal, Seat("player", ana), "watch", {}, Retry("key", 0), {}, "en")
    assert "Spy" not in refusal.value.explain("en")
