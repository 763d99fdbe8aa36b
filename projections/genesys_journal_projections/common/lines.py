"""Output as values: styled pieces of text, and how they are fitted to a width. There is no markup."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from genesys_journal import Message, Session, Voice
from genesys_journal.core import is_secret

Style = Literal["", "bold", "dim", "italic", "struck", "title", "good", "bad", "notice"]


class Styled(NamedTuple):
    text: str
    style: Style = ""


Piece = str | Styled

GLUE = "\u00a0"
"""A space at which no line is broken. It is printed as a plain one."""

# Escape codes, line breaks, and the marks that reorder what a screen shows.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FACES = re.compile(r"\[[-+0-9 ]{1,20}\]")
_UNSAFE_IN_TEXT = re.compile(f"(?!\n){_UNSAFE.pattern}")


class Line:
    """What does not fit, or follows a line break, goes on under the end of `lead`. `aside` is at the right.

    A lead that is all of the line is never broken, so that it can be copied. On a narrow screen, one that
    leaves too little room stands above the rest.
    """

    __slots__ = ("aside", "lead", "pieces")

    def __init__(self, *pieces: Piece, lead: Piece = "", aside: Piece = "") -> None:
        self.pieces = [_safe(piece, _UNSAFE_IN_TEXT) for piece in pieces]
        self.lead, self.aside = _safe(lead), _safe(aside)

    def respelt(self, spell: Callable[[str], str]) -> "Line":
        lead, aside, *pieces = (
            Styled(GLUE.join(map(spell, text.split(GLUE))), style)
            for text, style in (self.lead, self.aside, *self.pieces)
        )
        return Line(*pieces, lead=lead, aside=aside)


def _safe(piece: Piece, unsafe: re.Pattern[str] = _UNSAFE) -> Styled:
    styled = Styled(piece) if isinstance(piece, str) else piece
    if styled.text.replace(GLUE, "").isprintable():
        return styled
    return Styled(unsafe.sub("\ufffd", styled.text), styled.style)


def session_title(session: Session | None, voice: Voice) -> str:
    if session is None:
        return voice.say("replay.preparation")
    return voice.say("replay.session", number=session.number, title=session.title, date=session.date)


GUTTER = " " * 6


def gutter(number: str) -> Styled:
    return Styled(f"{number:>4}  ", "notice" if is_secret(number) else "dim")


def unbroken(sentence: str) -> str:
    """Keeps a throw's faces on one row."""
    return _FACES.sub(lambda faces: faces[0].replace(" ", GLUE), sentence)


def entry_marks(number: str, corrected_by: str | None, voice: Voice) -> Iterator[Styled]:
    if is_secret(number):
        yield Styled(f" {voice.say('replay.secret')}", "notice")
    if corrected_by:
        yield Styled(f" {voice.say('replay.corrected', by=corrected_by)}", "dim")


def prose(sentences: Iterable[Message], voice: Voice) -> str:
    """Sentences as one text. They have no full stops of their own, unless somebody typed them."""
    *first, last = [*map(voice.text, sentences)] or [""]
    return " ".join([*(text if text.endswith(tuple(".?!…")) else f"{text}." for text in first), last])


def section(heading: str, lines: Iterable[Line], style: Style = "bold") -> list[Line]:
    """A blank line, the heading and the lines, or nothing if there are none."""
    body = list(lines)
    return body and [Line(), Line(Styled(heading, style)), *body]
