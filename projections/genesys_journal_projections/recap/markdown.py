"""A recap as Markdown or for a group chat, in which what people typed stays text."""

import re
from collections.abc import Iterator

from genesys_journal_projections.common import Line, Style, Styled
from .teller import Recap

_MARKUP = re.compile(r"[\\`*_\[\]|~#]")
_ENTITY = re.compile(r"&(?=\\?#?\w+;)")
_OPENS_A_BLOCK = re.compile(r"^(?:[0-9]+(?=[.)](?: |$))|(?=[-+>=]))", re.MULTILINE)
_LOOK_ALIKES = {"*": "\u2217", "_": "\u02cd", "~": "\u223c", "`": "\u02cb", "|": "\u2223", "\\": "\u29f5"}
_ACTS_IN_A_CHAT = re.compile(
    r"(?P<link>https?://[\w./?=&%#+:-]+(?<![_.]))|[*~`]|(?<![^\W_])_|_(?![^\W_])|\|(?=\|)|\\(?=\W)"
    r"|(?<!\w)@(?=\S)|@(?=everyone|here)|<(?=\S)|\](?=\()|^ *(?=[#>]|[-+] |-#|[0-9]+\. )",
    re.MULTILINE,
)
_ON_SCREEN: dict[str, Style] = {"#": "title", "##": "title", "###": "bold", "*": "bold", "": "", "+": ""}

_Block = list[tuple[str, str]]
"""A paragraph or a heading: its pieces, each with its Markdown mark."""


def markdown(recap: Recap) -> str:
    blocks = ("".join(_marked(piece) for piece in block) for block in blocks_of(recap))
    return "\n\n".join(blocks)


def for_a_chat(recap: Recap) -> str:
    """Plain text, since WhatsApp, Discord and Telegram agree on no markup, and show each other's escapes."""
    blocks = ("".join(Line(text).pieces[0].text for _, text in block) for block in blocks_of(recap))
    return _ACTS_IN_A_CHAT.sub(_inert, "\n\n".join(blocks))


def _inert(found: re.Match[str]) -> str:
    """A mark gives way to one that looks the same, or is parted from the rest by an unseen one."""
    return found["link"] or _LOOK_ALIKES.get(found[0], f"{found[0]}\u2060")


def blocks_of(recap: Recap) -> Iterator[_Block]:
    if not recap.short:
        yield [("#", recap.title)]
    for chapter in recap.chapters:
        in_brief = [("*", recap.title), ("+", f", {chapter.heading}")]
        in_brief = in_brief if recap.title else [("*", chapter.heading)]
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


def escaped(text: str) -> str:
    """For Obsidian, which has more marks than Markdown."""
    return re.sub(r"[$^]|==|%%", lambda mark: "".join(f"\\{it}" for it in mark[0]), _marked(("", text)))


def _marked(piece: tuple[str, str]) -> str:
    mark, text = piece
    text = _MARKUP.sub(r"\\\g<0>", Line(text).pieces[0].text)
    text = _ENTITY.sub("&amp;", text).replace("<", "&lt;")
    if mark in ("", "+"):
        # Two spaces end a line in Markdown, and a group chat does not show them.
        return _OPENS_A_BLOCK.sub(r"\g<0>\\", text if mark else text.lstrip()).replace("\n", "  \n")
    text = text.replace("\n", " ")
    return f"*{text}*" if mark == "*" else f"{mark} {text}"


def screen_lines(recap: Recap) -> Iterator[Line]:
    for index, block in enumerate(blocks_of(recap)):
        if index:
            yield Line()
        yield Line(*(Styled(text, _ON_SCREEN[mark]) for mark, text in block))
