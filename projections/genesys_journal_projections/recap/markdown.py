"""A recap as Markdown, in which what people typed stays text."""

import re
from collections.abc import Iterator

from genesys_journal_projections.common import Line
from .teller import Recap

_MARKUP = re.compile(r"[\\`*_\[\]|~#]")
_ENTITY = re.compile(r"&(?=\\?#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+>=]))", re.MULTILINE)

_Block = list[tuple[str, str]]
"""A paragraph or a heading: its pieces, each with its Markdown mark."""


def markdown(recap: Recap) -> str:
    """The short form has only `*`, which group chats understand too."""
    blocks = ("".join(_marked(piece) for piece in block) for block in blocks_of(recap))
    return "\n\n".join(blocks)


def blocks_of(recap: Recap) -> Iterator[_Block]:
    if not recap.short:
        yield [("#", recap.title)]
    for chapter in recap.chapters:
        in_brief = [("*", recap.title), ("+", f", {chapter.heading}")]
        yield in_brief if recap.short else [("##", chapter.heading)]
        for passage in chapter.passages:
            text = " ".join(sentence.text for sentence in passage.sentences)
            if not passage.title:
                yield [("", text)]
            elif passage.kind == "scene" and not recap.short:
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
