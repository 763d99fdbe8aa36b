"""The journal of a command that must work when the journal is damaged."""

from __future__ import annotations

from contextlib import suppress

from genesys_journal import Journal, StoreError
from genesys_journal.locations import Location
from genesys_journal_cli.invocation import Invocation


def source_of(call: Invocation) -> Journal | Location:
    """Where the journal is, or the journal itself if it is only in memory."""
    if call.has_own_journal:
        return call.journal()
    # Opened only for the Contrato's language. Forged events or snapshots may fail in any of these ways.
    with suppress(StoreError, LookupError, ValueError, TypeError, AttributeError, AssertionError):
        call.journal()
    call.close()
    return call.location
