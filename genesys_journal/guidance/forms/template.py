"""What a verb's form asks for. Its `asks` says so in one line, or else its own grammar does.

    <tested:.descriptor!> vs <difficulty:@level|^auto> [evoke <source:.descriptor>]* [-- <intent:text>]

`<name:kind>` is a field, and a plain word is the notation's. docs/adding-a-verb.md has the whole syntax.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import field
from functools import cache

from genesys_journal.core import ENGLISH, Frozen, Keyword, simple
from genesys_journal.games import Command, Game, phrase
from genesys_journal.journal.recording.grammar import Public, Ruling, Secret, verbs_of
from genesys_journal.journal.recording.partial import PartialReader
from genesys_journal.notation import Slot
from genesys_journal.notation.tokens import QUOTES, listed_names, quote, verbatim


class Typed(Frozen):
    """A kind of field that is typed in."""

    sample: str
    shape: str = ".*"
    written: Callable[[str], str] = str


TYPED = {
    "name": Typed("Something", written=lambda text: quote(re.sub(f"[{QUOTES}]", "'", text))),
    "names": Typed("Someone", written=listed_names),
    "phrase": Typed('"Something"', written=phrase),
    "text": Typed("Something", written=verbatim),
    "number": Typed("1", "[+-]?[0-9]{1,9}"),
    "change": Typed("+1", "[+-]?[0-9]{1,9}", lambda text: f"{int(text):+}"),
    "copies": Typed("x2", "[0-9]{1,9}", lambda text: "" if int(text) == 1 else f"x{text}"),
    "date": Typed("2026-03-14", "[0-9]{4}-[0-9]{2}-[0-9]{2}"),
    "expression": Typed("d6", "(?i)[-+0-9df%!khl ]+"),
    "faces": Typed("1", "[-+0-9, ]+"),
    "fudge": Typed("0000", "[-+0]{4}"),
}
PEOPLE = ("player", "owner", "character", "keeper", "holder", "anyone")
ENTRIES = ("entry", "spend", "dispute", "thread", "secret")
_SAMPLES = {kind: it.sample for kind, it in TYPED.items()} | dict.fromkeys(PEOPLE, "Someone")
_SAMPLES |= dict.fromkeys(ENTRIES, "1") | {
    "shift": "+1",
    "game": "genesys",
    "language": ENGLISH,
    "currency": "",
}
_TOKEN = re.compile(r"<[^>]+>|\[[~^]?|\(=?|,…|[\])|*\n]|[^\s\[\]()<|*,]+|,")
_HOLE = re.compile(r"<(=?)([\w-]+)(?::([^=!?~]+))?([!?~]*)(?:=(.+))?>")
_MARKS = (":", ".", "+", ",", "--", "\n")


class Hole(Frozen):
    name: str
    """A second one of a name is `name2`."""
    label: str
    kinds: tuple[str | Keyword, ...]
    the_mesas: frozenset[str | Keyword] = frozenset()
    marks: str = ""
    default: str = ""
    branches: "dict[str, tuple[Item, ...]]" = field(default_factory=dict)
    """If it is a choice of clauses, each by its name."""


class Echo(Frozen):
    """What an earlier field holds, once more."""

    name: str


class Group(Frozen):
    items: "tuple[Item, ...]"
    opening: str
    """`[` if it is optional, `[~` if also seldom needed, `[^` if also the Mesa's alone, or else `(`."""
    repeats: str

    @property
    def is_wide(self) -> bool:
        """Whether it is a list with several fields to a row."""
        return self.repeats == ",…" and sum(isinstance(it, Hole) and not it.branches for it in self.items) > 1


Item = Keyword | str | Hole | Echo | Group


@cache
def template_of(game: Game, form: str) -> tuple[Item, ...]:
    """For a verb, in English, or else for the sheet builder."""
    verb = next((it for it in verbs_of(game) if it.verb.english == form), None)
    return _Compiler(game, _text_of(game, verb, "") if verb else game.taps.sheet).items()


def holes_in(items: tuple[Item, ...]) -> Iterator[Hole]:
    for item in items:
        if isinstance(item, Hole):
            yield item
            yield from (hole for branch in item.branches.values() for hole in holes_in(branch))
        elif isinstance(item, Group):
            yield from holes_in(item.items)


def joined(line: str, word: str) -> str:
    is_tight = not line or word in (":", ".", "+", ",") or (line.endswith((".", "+")) and word[:1].isalpha())
    return line + word if is_tight or line.endswith(".") or not word else f"{line} {word}"


class _Compiler:
    """It writes a sample line as it goes, and asks the `Reader` which keyword each plain word is."""

    def __init__(self, game: Game, text: str) -> None:
        self._game, self._tokens = game, deque(_TOKEN.findall(text))
        self._names: Counter[str] = Counter()
        self._heads = [""]
        """Several, since what may follow a keyword can depend on which one it was."""

    def items(self) -> tuple[Item, ...]:
        found: list[Item] = []
        while self._tokens and self._tokens[0] not in ("]", ")", "|"):
            token = self._tokens.popleft()
            read = self._hole if token[0] == "<" else self._group if token[0] in "[(" else self._word
            found.append(read(token))
        return tuple(found)

    def _word(self, token: str) -> Keyword | str:
        word = token if token in _MARKS else self._keyword(token)
        self._heads = [""] if token == "\n" else [joined(head, token) for head in self._heads]
        return word

    def _keyword(self, word: str) -> Keyword:
        for keyword in self._wanted() if self._heads[0] else (it.verb for it in verbs_of(self._game)):
            if simple(word) in keyword.spellings:
                return keyword
        raise ValueError(f"The notation has no {word!r} after {self._heads[0]!r}.")

    def _wanted(self) -> list[Keyword]:
        probes = (PartialReader(head, self._game.state(), goes_on=True) for head in self._heads)
        return list(dict.fromkeys(keyword for probe in probes for keyword in probe.keywords))

    def _hole(self, token: str) -> Hole | Echo:
        found = _HOLE.fullmatch(token)
        assert found, token
        is_echo, label, typed, marks, default = found.groups("")
        kinds: list[str | Keyword] = []
        the_mesas: set[str | Keyword] = set()
        for kind in (typed or label).split("|"):
            meant = self._kinds(kind.removeprefix("^")) if not is_echo else ["name"]
            kinds += meant
            the_mesas.update(meant if kind[0] == "^" else ())
        first, *others = (sample_of(self._game, kind) for kind in kinds)
        alternatives = [joined(self._heads[0], sample) for sample in others]
        self._heads = [joined(head, first) for head in self._heads] + alternatives
        if is_echo:
            return Echo(label)
        return Hole(self._unique(label), label, tuple(kinds), frozenset(the_mesas), marks, default)

    def _kinds(self, kind: str) -> list[str | Keyword]:
        if kind == "word":
            return list(self._wanted())
        if kind[0] in "./@":
            is_the_games = not re.search(r"\.|^(part|new_name)$", kind[1:])
            return [f"{kind[0]}{self._game.name}.{kind[1:]}" if is_the_games else kind]
        return [kind if kind in _SAMPLES or ".." in kind else self._keyword(kind)]

    def _group(self, opening: str) -> Group | Hole:
        before, after = self._heads, None
        branches: list[tuple[Item, ...]] = []
        while not branches or self._tokens.popleft() == "|":
            self._heads = before
            branches.append(self.items())
            after = after or self._heads
        self._heads = before if opening[0] == "[" else after or before
        repeats = self._tokens.popleft() if self._tokens and self._tokens[0] in ("*", ",…") else ""
        if len(branches) == 1:
            return Group(branches[0], opening, repeats)
        named = {_name_of(branch): branch for branch in branches}
        default = next(iter(named)) if "=" in opening else ""
        choice = Hole(self._unique("kind"), "kind", ("branch",), default=default, branches=named)
        return Group((choice,), opening.rstrip("="), repeats) if repeats or opening[0] == "[" else choice

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return f"{name}{self._names[name]}" if self._names[name] > 1 else name


def _name_of(branch: tuple[Item, ...]) -> str:
    return branch[0].english if isinstance(branch[0], Keyword) else next(holes_in(branch)).label


def sample_of(game: Game, kind: str | Keyword) -> str:
    if isinstance(kind, Keyword):
        return kind.english
    if kind[0] == "@":
        place = game.suggestions(game.state(), ENGLISH, after=":")
        return next((word.written or word.text for word in place.words(Slot(kind[1:]))), "1")
    if kind[0] in "./":
        return "Someone.Something" if kind[0] == "." else "Something"
    return _SAMPLES.get(kind, kind.split("..")[0])


def _text_of(game: Game, verb: type[Command], before: str) -> str:
    head = f"{before} {verb.verb.english}".strip()
    if settings := verb.subcommands(game):
        return f"{head} ({' | '.join(_text_of(game, it, head) for it in settings)})"
    asks = verb.asks or _from_the_grammar(game, head)
    if re.search("[<:]text>", asks) or before or verb in (Ruling, Secret, Public):
        return f"{verb.verb.english} {asks}"
    return f"{verb.verb.english} {asks} [~-- <remark:text>]"


def _from_the_grammar(game: Game, head: str) -> str:
    """All that the verb cannot do without, and then each thing that may follow."""
    words, head = _needed(game, head)
    probe = PartialReader(head, game.state(), goes_on=True)
    if "," in probe.wanted:
        start = words.index(":") + 1 if ":" in words else 0
        words[start:] = ["(", *words[start:], "),…"]
    for it in probe.wanted:
        if isinstance(it, Keyword):
            words += ["[", it.english, *_needed(game, f"{head} {it.english}")[0], "]"]
        elif isinstance(it, Slot) and it.kind in ("number", "shift", "entry"):
            words.append(f"[<{it.kind}>]")
    return " ".join(words)


def _needed(game: Game, head: str) -> tuple[list[str], str]:
    words: list[str] = []
    while (probe := PartialReader(head, game.state())).needed and Slot("verb") not in probe.needed:
        slots = [it for it in probe.needed if isinstance(it, Slot)]
        keywords = [it.english for it in probe.needed if isinstance(it, Keyword)]
        if slots:
            name, kind = _field_for(game, slots[0], probe.reference)
            word, sample = f"<{name}:{kind}>", sample_of(game, kind)
        elif len(keywords) > 1:
            word, sample = "<which:word>", keywords[0]
        else:
            word = sample = keywords[0] if keywords else str(probe.needed[0])
        words.append(word)
        head = joined(head, sample)
    return words, head


def _field_for(game: Game, slot: Slot, reference: str | None) -> tuple[str, str]:
    name = (reference or slot.kind).partition(":")[0].rpartition(".")[2]
    if reference or slot.owner:
        return name, f".{reference}" if reference else f"/{slot.kind}"
    if slot.kind in ("owner", "new_name"):
        return ("who", "owner") if slot.kind == "owner" else ("name", "name")
    if slot.kind in _SAMPLES:
        return name, name
    return name, f"@{slot.kind}" if sample_of(game, f"@{slot.kind}") != "1" else "number"
