"""Why the operating system refused, in the user's language. Python gives it only in English."""

from __future__ import annotations

from errno import errorcode

from genesys_journal.language import ENGLISH, Message, catalogue_page


def cause_of(error: OSError) -> Message | str:
    key = f"file.cause.{errorcode.get(error.errno or 0)}"
    return Message(key) if key in catalogue_page(ENGLISH, "file") else error.strerror or str(error)
