"""The pieces that any page can be made of, each from a projection's own value."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from genesys_journal import Voice
from genesys_journal.language import Message
from genesys_journal.model.names import Part, is_secret
from genesys_journal.rules.readings import Reading
from genesys_journal_cli.html import audit
from genesys_journal_cli.html.chart import Chart
from genesys_journal_cli.html.wording import drawn, harmless
from genesys_journal_cli.render.audit import tables
from genesys_journal_cli.render.replay import exchange_lines, session_title
from genesys_journal_projections.ledger import Books
from genesys_journal_projections.recap import Recap
from genesys_journal_projections.replay import Exchange
from genesys_journal_projections.sheets import Sheet
from genesys_journal_projections.telling import Mistake, ToldEntry

_FOLDER = Path(__file__).parent
_ROWS_KEPT = 2000


def static(name: str) -> str:
    return (_FOLDER / "static" / name).read_text(encoding="utf-8")


class Fragments:
    """In one voice. An entry's number becomes a link, `#e42`, if it is among `linked`."""

    def __init__(self, voice: Voice, linked: Container[str] = ()) -> None:
        self._names = {
            "voice": voice,
            "say": voice.say,
            "text": voice.text,
            "drawn": partial(drawn, voice=voice),
            "linked": linked,
            "is_secret": is_secret,
            "session_title": partial(session_title, voice=voice),
            "summary": partial(_summary, voice=voice),
            "gone": partial(_gone, voice=voice),
            "ledger": audit,
            "tables": tables,
            "remembered": self._remembered,
        }
        self._rows: dict[tuple[Part | None, str], tuple[Reading, Markup]] = {}
        self._modules: dict[str, Any] = {}

    def exchange(self, exchange: Exchange) -> Markup:
        return self._macro("exchange", exchange)

    def sheet(self, sheet: Sheet) -> Markup:
        """Each row is one line of the markup, so that two versions can be compared line by line."""
        return self._macro("sheet", sheet)

    def audit(self, books: Books) -> Markup:
        return self._macro("audit", books)

    def recap(self, recap: Recap) -> Markup:
        return self._macro("recap", recap)

    def chart(self, charts: Sequence[Chart]) -> Markup:
        return self._macro("chart", charts)

    def render(self, template: str, **values: object) -> Iterator[str]:
        """Piece by piece, since a long campaign's page is too large to be copied about."""
        return map(harmless, _templates().get_template(template).generate(self._names, **values))

    def _remembered(self, draw: Callable[[Reading, str], Markup], row: Reading, style: str = "") -> Markup:
        """A sheet is drawn again whenever one of its rows changes, and the others are as they were."""
        known = self._rows.get((row.part, style))
        if known is None or known[0] != row:
            if len(self._rows) > _ROWS_KEPT:
                self._rows.clear()
            known = self._rows[row.part, style] = row, draw(row, style)
        return known[1]

    def _macro(self, name: str, value: object) -> Markup:
        if name not in self._modules:
            self._modules[name] = _templates().get_template(f"{name}.html").make_module(self._names)
        return Markup(harmless(getattr(self._modules[name], name)(value)))


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def _gone(mistake: Mistake, entry: ToldEntry, voice: Voice) -> list[Message]:
    standing = [voice.text(fact.sentence) for fact in entry.facts]
    return [sentence for sentence in mistake.sentences if voice.text(sentence) not in standing]


def _summary(exchange: Exchange, voice: Voice) -> str:
    """The one line that a run of declarations folds into, as on a terminal."""
    return "".join(piece.text for piece in next(iter(exchange_lines(exchange, voice))).pieces)
