"""The Contrato's language is found by a shortcut, which must agree with the folded state."""

from genesys_journal import Journal

LINES = {
    "note Rain.": None,
    "contract language pt-BR": "pt-BR",
    "contract language en": "en",
    "undo 3": "pt-BR",
    "amend 2 note Wind.": None,
    "amend 1 contract language pt-BR": "pt-BR",
    "undo 4": "en",
}


def test_the_language_follows_corrections():
    journal = Journal.in_memory()
    for line, language in LINES.items():
        journal.record(line)
        assert journal.language() == journal.read().state.contract.get("language") == language
