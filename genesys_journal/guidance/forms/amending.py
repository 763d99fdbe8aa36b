"""From a recorded line back to the answers that would write it. The caller checks that they do."""

import re
from dataclasses import replace

from genesys_journal.core import Keyword, simple
from genesys_journal.notation.tokens import QUOTES, unquoted
from .filling import Row, key_of
from .options import Stage, plain
from .template import Group, Hole, Item

_WORD = re.compile(
    rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]|\([^)]*\)|[,:.]"
    rf"|(?<=\w)\+(?=[^\W\d])|\+(?= )|[-+0]{{4}}|[-+]?[^\s,:.+(]+"
)
_BARE_NAME = re.compile(r"[^\W\d]+(?: [^\W\d]+)+(?= [^\s,-])")
"""In a list, a name of several words needs no quotes."""
_SHAPES = {"number": "[-+]?[0-9]+", "shift": "[-+][1-9][0-9]*", "change": "[-+][0-9]+", "copies": "x[0-9]+"}
_SHAPES |= {"fudge": "[-+0]{4}", "date": "[0-9]{4}-.*", "faces": "[0-9]+", "entry": "s?[0-9]+"}


class Answering:
    """A clause is looked for where the last one ended and then anywhere, since their order is free."""

    def __init__(self, template: tuple[Item, ...], stage: Stage, line: str) -> None:
        self._stage, self._line, self._at = stage, line, 0
        self._words = list(_WORD.finditer(line))
        self._end = next((it.start() for it in self._words if it[0] == "--"), len(line))
        self.answers: dict[str, str] = {}
        self._match(template, (), is_optional=False)

    def _match(self, items: tuple[Item, ...], row: Row, *, is_optional: bool) -> bool:
        for index, item in enumerate(items):
            is_found = self._item(item, row, may_move=not is_optional or isinstance(item, Keyword))
            if is_optional and not (index or is_found):
                return False
        return True

    def _item(self, item: Item, row: Row, *, may_move: bool) -> bool:
        if isinstance(item, Group):
            is_a_list, count = item.repeats == ",…", 0
            while item.repeats or not count:
                if is_a_list and count and not self._take(",", may_move=False):
                    break
                if not self._match(item.items, (*row, count + 1) if item.repeats else row, is_optional=True):
                    break
                count += 1
            if count and all(isinstance(word, Keyword) for word in item.items):
                self.answers[key_of(str(getattr(item.items[-1], "english", "")), row)] = "yes"
            return bool(count)
        if isinstance(item, Hole) and item.branches:
            fitting = (name for name, it in item.branches.items() if self._match(it, row, is_optional=True))
            name = next(fitting, "")
            self.answers[key_of(item.name, row)] = name
            return bool(name)
        if isinstance(item, Hole):
            places = (self._at, *range(len(self._words))) if may_move else (self._at,)
            return any(self._answer(item, row, at) for at in places if at < len(self._words))
        return isinstance(item, Keyword | str) and self._take(item, may_move=may_move or item == "--")

    def _take(self, word: Keyword | str, *, may_move: bool) -> bool:
        spellings, words = word.spellings if isinstance(word, Keyword) else {word}, self._words
        for at in (*range(self._at, len(words)), *range(self._at))[: None if may_move else 1]:
            if at < len(words) and simple(words[at][0]) in spellings and words[at].start() <= self._end:
                del words[at]
                self._at = at
                return True
        return False

    def _answer(self, hole: Hole, row: Row, at: int) -> bool:
        words, kind = self._words, hole.kinds[0]
        text, taken = words[at][0], 1
        if kind in ("text", "names"):
            text, taken = unquoted(self._line[words[at].start() :]), len(words)
        elif kind == "faces":
            found = re.compile(r"[0-9]+(?:,? [0-9]+)*").match(self._line, words[at].start())
            text, taken = (found[0], len(_WORD.findall(found[0]))) if found else ("", 0)
        elif kind == "name" and row and (found := _BARE_NAME.match(self._line, words[at].start())):
            text, taken = found[0], len(found[0].split())
        elif str(kind)[0] == "." and [it[0] for it in words[at + 1 : at + 2]] == ["."]:
            text, taken = "".join(it[0] for it in words[at : at + 3]), 3
        elif str(kind)[0] == "." and (main := self._main_part(str(kind), text)):
            text = main
        elif not (text := self._as_answer(hole, text)):
            return False
        del words[at : at + taken]
        self.answers[key_of(hole.name, row)], self._at = text, at
        return bool(text)

    def _main_part(self, kind: str, owner: str) -> str:
        """An owner's name alone may stand for it, as it does for its main Track."""
        options = self._stage.options(kind, self._stage.start)
        return next((it.id for it in options if it.owner and plain(it.owner.name) == plain(owner)), "")

    def _as_answer(self, hole: Hole, text: str) -> str:
        for kind in hole.kinds:
            if isinstance(kind, Keyword) or kind[0] == "@" or ".." in kind or kind == "currency":
                for option in self._stage.options(kind, replace(self._stage.start, after=":")):
                    spellings, typed = {plain(option.id), *option.spellings}, plain(text).strip("()")
                    is_begun = len(typed) > 2 and any(it.startswith(typed) for it in spellings)
                    if typed in spellings or is_begun:
                        return option.id
            elif re.fullmatch(_SHAPES.get(kind, r"[^,:.+-].*"), text):
                return text.removeprefix("x") if kind == "copies" else unquoted(text)
        return ""
