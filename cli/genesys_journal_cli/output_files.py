"""`-o FILE`: saving what a command would print."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from genesys_journal import View
from genesys_journal.saving import check_target, save
from genesys_journal_cli.invocation import Invocation


def save_and_tell(call: Invocation, path: Path, pieces: Iterable[bytes], view: View, *, force: bool) -> None:
    check_target(path, journal=call.location, overwrite=force)
    save(path, pieces, overwrite=force, private=view == "mesa")
    if call.json:
        call.out.show_json({"saved": str(path)})
    else:
        key = "export.saved_secrets" if view == "mesa" else "export.saved"
        call.out.show([call.voice().say(key, path=path)])
