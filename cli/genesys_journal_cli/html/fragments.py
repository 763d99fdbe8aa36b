"""The pieces that any page is made of. Dice and Tracks are drawn, and whatever people typed stays text."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from genesys_journal import Handle, Message, Part, Voice
from genesys_journal.core import FUDGE, Throw, is_secret
from genesys_journal_projections.common import Boxes, Reading, session_title
from genesys_journal_projections.ledger import wording
from genesys_journal_projections.ledger.books import Account, Books, Move, Tally
from genesys_journal_projections.recap.teller import Recap
from genesys_journal_projections.replay import Exchange, summary_of
from genesys_journal_projections.sheets import Sheet
from genesys_journal_projections.telling import Mistake, ToldEntry

from .frames import Chart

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
            "summary": lambda exchange: "".join(piece.text for piece in summary_of(exchange, voice)),
            "gone": partial(_gone, voice=voice),
            "postings": postings,
            "wording": wording,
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


# Control codes, and the marks that would reorder the text around them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLACE = re.compile("\x00([0-9]+)\x00")
_FUDGE_FACES = {1: ("plus", "+"), 0: ("blank", "0"), -1: ("minus", "−")}


def harmless(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


def drawn(value: object, voice: Voice) -> Markup:
    drawing = _DrawingVoice(voice)
    text = str(escape(drawing.text(value)))
    return Markup(_PLACE.sub(lambda place: drawing.figures[int(place[1])], text))


class _DrawingVoice(Voice):
    """Leaves a numbered place for each figure. Going by values, it never takes typed brackets for dice."""

    def __init__(self, plain: Voice) -> None:
        super().__init__(plain.language, plain.state)
        self._plain = plain
        self.figures: list[Markup] = []

    def text(self, value: Any, style: str = "") -> str:
        if isinstance(value, Throw) and value.faces:
            self.figures.append(_dice(value))
        elif isinstance(value, Boxes):
            self.figures.append(_boxes(value, self._plain))
        elif isinstance(value, str | Handle | Part):
            return self._plain.text(value, style).replace("\x00", "\ufffd")
        else:
            return super().text(value, style)
        return f"\x00{len(self.figures) - 1}\x00"


def _dice(throw: Throw) -> Markup:
    faces = [_FUDGE_FACES[face] if throw.sides == FUDGE else ("pips", str(face)) for face in throw.faces]
    dice = "".join(f'<i class="{kind}">{face}</i>' for kind, face in faces)
    label = " ".join(face for _, face in faces)
    return Markup(f'<span class="dice" role="img" aria-label="{label}">{dice}</span>')


def _boxes(boxes: Boxes, voice: Voice) -> Markup:
    stages = "".join(
        f'<span title="{escape(harmless(voice.text(name)))}">'
        + '<i class="marked"></i>' * marked
        + "<i></i>" * (steps - marked)
        + "</span>"
        for name, steps, marked in boxes.stages
    )
    marks = [name for name, _, marked in boxes.stages if marked]
    marked = sum(marked for _, _, marked in boxes.stages)
    steps = sum(steps for _, steps, _ in boxes.stages)
    label = escape(harmless(voice.say("page.boxes", marked=marked, steps=steps, stages=marks)))
    return Markup(f'<span class="boxes" role="img" aria-label="{label}">{stages}</span>')


def postings(books: Books, account: Account) -> list[Move | Tally]:
    holder, currency = account.holder, account.currency
    rows: list[Move | Tally] = [m for m in books.moves if m.currency == currency and m.change(holder)]
    rows += [
        tally for tally in books.tallies if tally.player == holder and tally.currency in (None, currency)
    ]
    return sorted(rows, key=lambda row: row.at.order)
