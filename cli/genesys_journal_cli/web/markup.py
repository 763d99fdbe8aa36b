"""The table's own templates."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from genesys_journal import Voice
from genesys_journal.games import game_of
from genesys_journal.games.offers import TEXT_CHARACTERS
from genesys_journal_cli.html.fragments import drawn, harmless
from genesys_journal_projections.common import session_title

FOLDER = Path(__file__).parent


class Macros:
    """The macros of `templates/`, in one voice."""

    def __init__(self, voice: Voice) -> None:
        self._names = {
            "voice": voice,
            "game_of": game_of,
            "say": voice.say,
            "text": voice.text,
            "drawn": partial(drawn, voice=voice),
            "session_title": partial(session_title, voice=voice),
            "text_characters": TEXT_CHARACTERS,
        }
        self._modules: dict[str, Any] = {}

    def __call__(self, template: str, macro: str, *values: object) -> str:
        if template not in self._modules:
            self._modules[template] = _templates().get_template(f"{template}.html").make_module(self._names)
        return harmless(str(getattr(self._modules[template], macro)(*values)))


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
