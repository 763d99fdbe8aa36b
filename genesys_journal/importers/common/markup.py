"""HTML as a tree of lxml's, and as the text that a reader would see."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, cast

from lxml import etree

_UNSEEN = frozenset({"script", "style", "template", "head", "button", "select", "svg"})
_WITHIN_A_WORD = frozenset(
    "a abbr b code del em font i ins mark s small span strike strong sub sup u".split()  # noqa: SIM905
)
_CELLS = frozenset({"td", "th", "img", "input", "label"})
_STRUCK = frozenset({"del", "s", "strike"})
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_BLOCK_EDGE = "\r"
_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Element(etree.ElementBase):
    def __bool__(self) -> bool:
        return True  # In lxml one without children is false.

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[Element]: ...  # type: ignore[override]

    def descendants(self) -> Iterator[Element]:
        return cast("Iterator[Element]", self.iterdescendants())

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def classes(self) -> list[str]:
        return self.get("class", "").split()

    @property
    def is_concealed(self) -> bool:
        return self.get("hidden") is not None or bool(_NOT_DISPLAYED.search(self.get("style", "")))

    def has(self, *classes: str) -> bool:
        return not set(classes).isdisjoint(self.classes)

    def outermost(self, is_wanted: Callable[[Element], object]) -> list[Element]:
        """Never from within a button or the like, out of which a label would be read as words."""
        found = []
        for child in self:
            if is_wanted(child):
                found.append(child)
            elif child.name not in _UNSEEN:
                found += child.outermost(is_wanted)
        return found

    def find_all(self, *classes: str) -> list[Element]:
        """The outermost elements within this one that have any of those classes."""
        return self.outermost(lambda part: part.has(*classes))

    def first(self, css_class: str) -> Element | None:
        return next((part for part in self.descendants() if css_class in part.classes), None)

    def take(self, *classes: str) -> Element:
        return self.take_if(lambda part: part.has(*classes))

    def take_if(self, is_wanted: Callable[[Element], object]) -> Element:
        """Moves the outermost elements that are wanted out of this one, each into a block of a new one."""
        taken = _new("body")
        for part in self.outermost(is_wanted):
            gap = _new("gap")
            gap.rewrite(f" {part.tail or ''}")
            part.addprevious(gap)
            part.tail = None
            etree.SubElement(taken, "div").append(part)
        if len(taken):
            etree.strip_tags(self, "gap")
        return taken

    def rewrite(self, text: str) -> None:
        """Puts the text in the place of all that it holds."""
        del self[:]
        self.text = text if text.isprintable() else _NOT_IN_XML.sub(" ", text)

    def line(self) -> str:
        """What a reader would see, on one line."""
        return " ".join(self._run_together().split())

    def _run_together(self) -> str:
        pieces = [self.text or ""]
        for child in self:
            edge = "" if child.name in _WITHIN_A_WORD else " "
            inner = "" if child.name in _UNSEEN else child._run_together()
            pieces += (edge, inner, edge, child.tail or "")
        return "".join(pieces)

    def lines(self) -> str:
        """What a reader would see, with its line breaks, and with ~~ around what is struck out."""
        laid_out = self._laid_out(keeps_breaks=False) if len(self) else self.text or ""
        if (laid_out := laid_out.strip()).isprintable():
            return " ".join(laid_out.split())
        text = "\n".join(filter(None, map(str.strip, laid_out.split(_BLOCK_EDGE))))
        return "\n".join(" ".join(line.split()) for line in text.splitlines())

    def _laid_out(self, *, keeps_breaks: bool) -> str:
        def shown(text: str | None) -> str:
            return _BREAK.sub(" ", text) if text and not keeps_breaks else text or ""

        pieces = [shown(self.text)]
        follows_a_label = False
        for child in self:
            name = child.name
            is_a_label = name in ("span", "a") and child.get("class") is not None
            if name in _UNSEEN or name == "br":
                pieces.append("\n" if name == "br" else " ")
            else:
                inner = child._laid_out(keeps_breaks=keeps_breaks or name == "pre")
                edge = _edge(child)
                # A style sheet sets apart the labels of a row.
                pieces += (" " * (follows_a_label and is_a_label), edge, inner, edge)
            pieces.append(shown(child.tail))
            follows_a_label = is_a_label and not child.tail
        return "".join(pieces)


def _edge(element: Element) -> str:
    if element.name in _WITHIN_A_WORD:
        return "~~" if element.name in _STRUCK and element.line() else ""
    return " " if element.name in _CELLS else _BLOCK_EDGE


_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True, remove_comments=True)
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(Element))
_new = cast(Callable[[str], Element], _PARSER.makeelement)
_TAG = re.compile(
    r"""(?P<opening> </? ) (?P<name> [a-z][^\s/>]*+ )
        (?>(?: =\s*+"[^"]*+" | =\s*+'[^']*+' | =(?!\s*+["']) | [\s/]++ | [^\s/=>]++ ){0,1000})
        (?P<end> >? )""",
    re.VERBOSE | re.IGNORECASE,
)
_HOLDS_NO_TAGS = frozenset({"area", "br", "col", "hr", "img", "input", "link", "meta", "script", "style"})
_ANY_TAG = re.compile(r"<[^<>]*+>?")
_DEEPEST = 200
_TOO_DEEP = etree.XPath("/*" * (_DEEPEST + 50))


def parse(html: str) -> Element:
    if "<" not in html and "&" not in html:
        plain = _new("body")
        plain.rewrite(html)
        return plain
    closed, bracket, rest = _NOT_IN_XML.sub(" ", html).rpartition(">")
    guarded = _TAG.sub(_guarded, closed + bracket) + rest.replace("<", "&lt;")
    page = etree.fromstring(f"<body>{guarded}".encode(), _PARSER)
    if len(html) > _DEEPEST and _TOO_DEEP(page):
        # libxml2 drops what lies too deep. It is kept as text, concealed in case any of it was.
        rest = _ANY_TAG.split(html, _DEEPEST)[-1]
        return parse(f"{html.removesuffix(rest)}<p hidden>{_ANY_TAG.sub(' ', rest)}")
    return cast(Element, page[0])


def _guarded(tag: re.Match[str]) -> str:
    if not tag["end"]:
        # libxml2 would drop one that never ends, and take minutes over endless attributes.
        return tag[0].replace("<", "&lt;")
    if tag["name"].lower() in _HOLDS_NO_TAGS:
        return tag[0]
    # It would close a secret <b> at the next <p>, and stop at </html>. Unknown tags only nest.
    return tag[0].replace(tag["opening"], f"{tag['opening']}x:", 1)


def plain_text(html: str) -> str:
    return parse(html).line()
