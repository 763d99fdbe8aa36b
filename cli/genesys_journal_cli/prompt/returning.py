"""A refused line comes back to be mended. Somebody who looks at the table may type a new one into it."""

from __future__ import annotations

from prompt_toolkit.document import Document

from genesys_journal import LineError
from genesys_journal.model.state import State
from genesys_journal.recording.grammar import parse
from genesys_journal_cli.prompt.views import view_in


def line_typed_into(returned: Document, entered: str, state: State) -> str | None:
    """What was put in at the cursor, if that is the only change and a whole line by itself."""
    before, after = returned.text_before_cursor, returned.text_after_cursor
    typed = entered[len(before) : len(entered) - len(after)]
    if returned.line_count > 1 or not returned.text or entered != before + typed + after:
        return None
    if view_in(typed, state.game) is None:
        try:
            parse(typed, state)
        except LineError:
            return None
    return typed
