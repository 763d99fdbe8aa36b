"""A player's whisper is a secret line, which is decided on the Mesa's state."""

import pytest

from genesys_journal import JournalError
from genesys_journal_projections.preview import preview_of
from tapping import Game


def test_a_player_is_not_told_why_a_secret_line_was_refused(monkeypatch):
    game = Game("secret npc Spy: Poison Good")
    form = game.form("Ana", "declare", text="waits", secret="yes")
    misnamed = type(form)(**vars(form) | {"lines": ["secret declare Spa: waits"]})
    with pytest.raises(JournalError, match="Spy"):
        game.journal.record(misnamed.lines[0])
    monkeypatch.setattr("genesys_journal.guidance.taps.open_form", lambda *sitting, **how: misnamed)
    for attempt in (lambda: game.tap("Ana", "declare"), lambda: preview_of(game.sitter("Ana"), misnamed)):
        with pytest.raises(JournalError) as refusal:
            attempt()
        assert "Spy" not in refusal.value.explain("en")


@pytest.mark.parametrize("form", ["test", "attack", "compel", "dispute", "declare", "say", "modify", "sheet"])
def test_no_secret_changes_a_players_form(form):
    secrets = """secret npc Spy: Health Good\nsecret skill Iara: Treason Good\nsecret element Key of Iara
        secret thread Who?\nsecret predicate Bandit: "Her brother" 2"""
    shown = []
    for game in (Game(secrets), Game()):
        answers = {"more": "yes", "open": "source", "tested": "Iara.Rowing", "shifted": "Bandit.Knife"}
        shown.append(game.form("Ana", form, **answers, difficulty="Good"))
    assert shown[0] == shown[1]
