"""HTML as a small tree, and as plain text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())  # noqa: SIM905
_UNSEEN = frozenset({"script", "style", "template", "head", "button", "select", "svg"})
_WITHIN_A_WORD = frozenset(
    "a abbr b code del em font i ins mark s small span strike strong sub sup u".split()  # noqa: SIM905
)
_CELLS = frozenset({"td", "th", "img", "input", "label"})
_STRUCK = frozenset({"del", "s", "strike"})
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_BLOCK_EDGE = "\r"
_DEEPEST = 200
_MOST_UNFINISHED = 20
_ENDLESS_REFERENCE = re.compile(r"&#[0-9]{100,};?")


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def is_concealed(self) -> bool:
        return "hidden" in self.attributes or bool(_NOT_DISPLAYED.search(self.attributes.get("style", "")))

    def take(self, is_wanted: Callable[[Element], bool]) -> Element:
        """Moves the outermost elements that are wanted out of this one, each into a block of a new one."""
        taken = Element("")
        for index, child in enumerate(self.children):
            if isinstance(child, str):
                continue
            if is_wanted(child):
                taken.children.append(Element("div", children=[child]))
                self.children[index] = " "
            else:
                taken.children += child.take(is_wanted).children
        return taken

    def descendants(self) -> Iterator[Element]:
        """Every element within this one, in the order of the page."""
        waiting = self.children[::-1]
        while waiting:
            if isinstance(child := waiting.pop(), Element):
                yield child
                waiting += child.children[::-1]

    def find_all(self, css_class: str) -> Iterator[Element]:
        """The outermost elements of that class within this one."""
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if css_class in child.classes else child.find_all(css_class)

    def find(self, css_class: str) -> Element | None:
        return next(self.find_all(css_class), None)

    def text(self, leaving_out: Callable[[Element], bool] = lambda element: False) -> str:
        """What a reader would see, on one line."""
        return " ".join("".join(self._pieces(leaving_out)).split())

    def _pieces(self, leaving_out: Callable[[Element], bool]) -> Iterator[str]:
        for child in self.children:
            if isinstance(child, str):
                yield child
            elif child.tag in _UNSEEN or leaving_out(child):
                yield " "
            else:
                edge = "" if child.tag in _WITHIN_A_WORD else " "
                yield from (edge, *child._pieces(leaving_out), edge)

    def lines(self) -> str:
        """What a reader would see, with its line breaks, and with ~~ around what is struck out."""
        is_typed = all(isinstance(child, str) for child in self.children)
        blocks = "".join(self._laid_out(keeps_breaks=is_typed)).split(_BLOCK_EDGE)
        text = "\n".join(filter(None, map(str.strip, blocks)))
        return "\n".join(" ".join(line.split()) for line in text.splitlines())

    def _laid_out(self, *, keeps_breaks: bool) -> Iterator[str]:
        follows_a_tag = False
        for child in self.children:
            if isinstance(child, str):
                yield child if keeps_breaks else re.sub(r"\s", " ", child)
            elif child.tag in _UNSEEN or child.tag == "br":
                yield "\n" if child.tag == "br" else " "
            else:
                # A style sheet sets apart the spans of a row of tags.
                yield " " * (follows_a_tag and _is_a_tag(child))
                inner = child._laid_out(keeps_breaks=keeps_breaks or child.tag == "pre")
                yield from (_edge(child), *inner, _edge(child))
            follows_a_tag = _is_a_tag(child)


def _is_a_tag(child: Element | str) -> bool:
    return isinstance(child, Element) and child.tag == "span" and "class" in child.attributes


def _edge(element: Element) -> str:
    if element.tag in _WITHIN_A_WORD:
        return "~~" if element.tag in _STRUCK and element.text() else ""
    return " " if element.tag in _CELLS else _BLOCK_EDGE


class TreeBuilder(HTMLParser):
    """By overriding `closed`, a subclass can take elements out as they end, and read a page of any size."""

    def __init__(self) -> None:
        super().__init__()
        self.root = Element("")
        self.open = [self.root]

    def closed(self, element: Element) -> None:
        """`element` is now the last child of the last open one."""

    def feed(self, data: str) -> None:
        # The parser hands the digits to int(), which raises a ValueError at thousands of them.
        super().feed(_ENDLESS_REFERENCE.sub("\N{REPLACEMENT CHARACTER}", data))

    def close(self) -> None:
        # The parser would search to the end again for each tag that never ends.
        if self.rawdata.count("<") > _MOST_UNFINISHED:
            self.handle_data(unescape(self.rawdata))
            self.rawdata = ""
        super().close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _VOID and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if any(element.tag == tag for element in reversed(self.open)):
            while True:
                self.closed(element := self.open.pop())
                if element.tag == tag:
                    return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # As browsers do. Older Pythons raise an AssertionError at `<![` and an unknown word.
        return self.parse_bogus_comment(i)


def parse(html: str) -> Element:
    if "<" not in html and "&" not in html:
        return Element("", children=[html])
    builder = TreeBuilder()
    builder.feed(html)
    builder.close()
    return builder.root


def plain_text(html: str) -> str:
    return parse(html).text()
