"""What every process of `forking` would otherwise do again: import, compile templates and build schemas."""

import gc
from pathlib import Path

import uvicorn.protocols.http.h11_impl  # noqa: F401

import genesys_journal_cli.main
import genesys_journal_cli.terminal.commands.serve
import genesys_journal_cli.terminal.prompt.prompt  # noqa: F401
from genesys_journal import Journal
from genesys_journal_cli.html.fragments import _TEMPLATES

for name in _TEMPLATES.list_templates():
    _TEMPLATES.get_template(name)
Journal.from_notation(Path(__file__).parent / "examples" / "10-two-evenings.txt").close()
gc.freeze()  # Or each fork's first collection would copy all of this memory.
