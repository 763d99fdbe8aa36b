"""A recap as Markdown, as lines for a screen, and as JSON."""

import re
from collections.abc import Iterator

from genesys_journal_projections.common import Line, Style, Styled
from genesys_journal_projections.recap.teller import Passage, Recap

_MARKUP = re.compile(r"[\\`*_\[\]|~#]")
_ENTITY = re.compile(r"&(?=\\?#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+>=]))", re.MULTILINE)


def markdown(recap: Recap) -> str:
    """The short form has only `*`, which group chats understand too."""
    blocks = ("".join(_marked(piece) for piece in block) for block in _blocks(recap))
    return "\n\n".join(blocks)


def screen_lines(recap: Recap) -> Iterator[Line]:
    for index, block in enumerate(_blocks(recap)):
        if index:
            yield Line()
        yield Line(*(Styled(text, _ON_SCREEN[mark]) for mark, text in block))


def as_json(recap: Recap) -> dict[str, object]:
    return {
        "title": recap.title,
        "chapters": [
            {
                "session": chapter.session,
                "date": chapter.date and chapter.date.isoformat(),
                "heading": chapter.heading,
                "passages": [
                    {
                        "kind": passage.kind,
                        "title": passage.title,
                        "sentences": [{"text": s.text, "entries": s.entries} for s in passage.sentences],
                    }
                    for passage in chapter.passages
                ],
            }
            for chapter in recap.chapters
        ],
    }


_Block = list[tuple[str, str]]
"""A paragraph or a heading: its pieces, each with its Markdown mark."""

_ON_SCREEN: dict[str, Style] = {"#": "title", "##": "title", "###": "bold", "*": "bold", "": "", "+": ""}


def _blocks(recap: Recap) -> Iterator[_Block]:
    if not recap.short:
        yield [("#", recap.title)]
    for chapter in recap.chapters:
        yield (
            [("*", recap.title), ("+", f", {chapter.heading}")] if recap.short else [("##", chapter.heading)]
        )
        for passage in chapter.passages:
            yield from _passage(passage, short=recap.short)


def _passage(passage: Passage, *, short: bool) -> Iterator[_Block]:
    text = " ".join(sentence.text for sentence in passage.sentences)
    if not passage.title:
        yield [("", text)]
    elif passage.kind == "scene" and not short:
        yield [("###", passage.title)]
        yield [("", text)]
    else:
        stop = ":" if passage.kind != "scene" else "." if passage.title[-1].isalnum() else ""
        yield [("*", passage.title + stop), ("+", f" {text}")]


def _marked(piece: tuple[str, str]) -> str:
    mark, text = piece
    text = _MARKUP.sub(r"\\\g<0>", Line(text).pieces[0].text)
    text = _ENTITY.sub("&amp;", text).replace("<", "&lt;")
    if mark in ("", "+"):
        # Two spaces end a line in Markdown, and a group chat does not show them.
        return _OPENS_A_BLOCK.sub(r"\g<0>\\", text if mark else text.lstrip()).replace("\n", "  \n")
    text = text.replace("\n", " ")
    return f"*{text}*" if mark == "*" else f"{mark} {text}"
