"""Draws the pieces that any page is made of. Dice and Tracks are figures, and typed text stays text."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from genesys_journal import MESA, Handle, Message, Part, Voice
from genesys_journal.core import FUDGE, Keyword, Throw, catalogue_page, is_secret, page_of
from genesys_journal.core.dice import CURVE, OUTCOMES
from genesys_journal.notation.tokens import quote
from genesys_journal_projections.common import Boxes, Reading, session_title
from genesys_journal_projections.ledger import wording
from genesys_journal_projections.replay import summary_of

_PIECE = 100_000
# Control codes, and the marks that would reorder the text around them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FIGURE = re.compile("\x00([0-9]+)\x00")
_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


class Fragments:
    """The templates, in one voice."""

    def __init__(self, voice: Voice, *, is_live: bool = False, takes_taps: bool = False) -> None:
        """On a live page, an entry's number opens its case file. If it takes taps, a sheet's rows do too."""
        self.voice = voice = PageVoice(voice.language, voice.state)
        self.linked: set[str] = set()
        """The entries whose numbers become links, such as `#e42`."""
        self._names = {
            "voice": voice,
            "say": voice.say,
            "text": voice.text,
            "drawn": self._drawn,
            "remembered": self._remembered,
            "linked": self.linked,
            "is_secret": is_secret,
            "session_title": session_title,
            "summary_of": summary_of,
            "wording": wording,
            "FUDGE": FUDGE,
            "CURVE": CURVE,
            "OUTCOMES": OUTCOMES,
            "is_live": is_live,
            "takes_taps": takes_taps,
            "title": self._title,
            "message": Message,
            "quote": quote,
            "draw": self.draw,
        }
        self._rows: dict[tuple[Part | None, str], tuple[Reading, Markup]] = {}
        self._macros = cache(lambda name: _TEMPLATES.get_template(f"{name}.html").make_module(self._names))

    def draw(self, name: str, *values: object) -> Markup:
        """Calls a macro: "figures.dice" is `dice` in figures.html, and "sheet" is short for "sheet.sheet"."""
        template, _, macro = name.partition(".")
        return Markup(_harmless(getattr(self._macros(template), macro or template)(*values)))

    def render(self, template: str, **values: object) -> Iterator[str]:
        """Piece by piece, since a long campaign's page is too large to be copied about."""
        for text in _TEMPLATES.get_template(template).generate(self._names, **values):
            yield from (_harmless(text[at : at + _PIECE]) for at in range(0, len(text), _PIECE))

    def _title(self, value: object) -> str:
        text = self.voice.text(value)
        return text[:1].upper() + (text[1:].replace("-", " ") if isinstance(value, Keyword) else text[1:])

    def _drawn(self, value: object, links_names: bool = False) -> Markup:
        """A value in words, with its dice and Tracks as figures."""
        voice = _FigureVoice(self.voice, links_names)
        text = str(escape(voice.text(value)))
        return Markup(_FIGURE.sub(lambda mark: self.draw(*voice.figures[int(mark[1])]), text))

    def _remembered(self, draw: Callable[[Reading, str], Markup], row: Reading, style: str = "") -> Markup:
        """A sheet is drawn again whenever one of its rows changes, and the others are as they were."""
        known = self._rows.get((row.part, style))
        if known is None or known[0] != row:
            known = self._rows[row.part, style] = row, draw(row, style)
        return known[1]


class PageVoice(Voice):
    """A sentence that quotes the notation has another wording for pages."""

    def say(self, key: str, /, **params: object) -> str:
        has_another = f"{key}_on_a_page" in catalogue_page(self.language, page_of(key))
        return super().say(f"{key}_on_a_page" if has_another else key, **params)


class _FigureVoice(PageVoice):
    """Says a numbered mark for each figure. It goes by types, so it never takes typed brackets for dice."""

    def __init__(self, plain: Voice, links_names: bool) -> None:
        super().__init__(plain.language, plain.state)
        self._plain, self._links_names = plain, links_names
        self.figures: list[tuple[str, object]] = []

    def text(self, value: Any, style: str = "") -> str:
        if isinstance(value, Throw) and value.faces:
            self.figures.append(("figures.dice", value))
        elif isinstance(value, Boxes):
            self.figures.append(("figures.boxes", value.stages))
        elif isinstance(value, Handle) and self._links_names and value != MESA:
            self.figures.append(("figures.name", value))
        elif isinstance(value, str | Handle | Part):
            return self._plain.text(value, style).replace("\x00", "\ufffd")
        else:
            return super().text(value, style)
        return f"\x00{len(self.figures) - 1}\x00"


def _harmless(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)
