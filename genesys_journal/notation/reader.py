"""The cursor with which each verb reads its own line.

Whatever a verb looks for and does not find is remembered, with the place. At a fault that list is the
error message, and at the end of a half-typed line it is what to offer.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from genesys_journal.core import Malformed, Message, Span, State, T, Voice, limits
from genesys_journal.core.names import Keyword, Name, nearest, simple
from .tokens import AND, ON, ROLLED, Token, token_at, unquoted

OPTIONS_LISTED = 4
"""With more, a list is of less help than the form of the verb, which follows it."""


class Ref(NamedTuple):
    """`Owner.Name`. When `bare`, the owner was left out and is the line's first."""

    owner: Name
    name: Name
    bare: bool = False

    @property
    def span(self) -> Span:
        return self.name.span if self.bare else Span(self.owner.span.start, self.name.span.end)


class EntryClause(NamedTuple):
    """An entry's number, or the place where "the latest" will be pinned."""

    number: str | None
    span: Span


class Slot(NamedTuple):
    """A kind of thing that may stand in a line, such as `player`. `owner` says whose, for a part."""

    kind: str
    owner: Name | None = None

    def spoken(self, voice: Voice, style: str) -> str:
        # What follows a colon only tells completion which of them to offer.
        game, _, kind = self.kind.partition(":")[0].rpartition(".")
        return voice.say(f"{game}.notation.slot.{kind}" if game else f"notation.slot.{kind}")


class Reader:
    def __init__(self, text: str, state: State) -> None:
        """Of the state it keeps only which game is played, and its Contrato."""
        self.text = text
        self.state_type, self.contract = type(state), state.contract
        self.position = 0
        self.subject: Name | None = None
        """The line's first owner."""
        self.expected: list[Keyword | Slot | str] = []
        self.expected_at = 0
        self.entries: list[EntryClause] = []
        self.text_start: int | None = None
        """Where the line's free text begins, if it has any."""
        self.paid_clauses: list[Span] = []
        """Those that may cost points, and without which the rest would still be a line."""
        self.verbs_read: list[Keyword] = []
        self.form: Message | None = None
        """How the verb being read is written."""
        self._bare_name_end: int | None = None

    def peek(self) -> Token:
        return token_at(self.text, self.position)

    def advance(self) -> Token:
        token = self.peek()
        self.position = token.span.end
        return token

    def word(self) -> str:
        """The next token, folded, if it is a plain word."""
        token = self.peek()
        return simple(token.text) if token.kind == "word" else ""

    @property
    def here(self) -> Span:
        return Span(self.position, self.position)

    @property
    def at_end(self) -> bool:
        return self.peek().kind == "end"

    def since(self, start: Span) -> Span:
        return Span(start.start, self.position)

    def may_cost(self, start: Span) -> None:
        """Says so of the clause that was just read."""
        self.paid_clauses.append(self.since(start))

    def expect(self, *wanted: Keyword | Slot | str) -> None:
        if self.position > self.expected_at:
            self.expected, self.expected_at = [], self.position
        if self.position == self.expected_at:
            self.expected.extend(wanted)

    def fail(self, *wanted: Keyword | Slot | str) -> NoReturn:
        self.expect(*wanted)
        found = token_at(self.text, self.expected_at)
        options = [option for option in dict.fromkeys(self.expected) if option is not ROLLED]
        words = [word for k in options if isinstance(k, Keyword) for word in (k.english, k.portuguese)]
        shown = [Message("notation.literally", word=o) if not isinstance(o, Slot) else o for o in options]
        is_a_menu = all(isinstance(option, Keyword) for option in options)
        to_list = is_a_menu or len(options) <= OPTIONS_LISTED
        if found.kind == "end":
            raise Malformed("notation.missing", found.span, expected=shown)
        # Two letters look like a slip of almost anything.
        guess = nearest(found.text, words) if found.kind == "word" and len(found.text) > 2 else None
        key = "notation.unexpected" if to_list else "notation.out_of_place"
        advice = None if guess else self._advice(found)
        raise Malformed(key, found.span, found=found.text, expected=shown, guess=guess, advice=advice)

    def _advice(self, found: Token) -> Message | None:
        if self._bare_name_end == self.expected_at and found.kind == "word" and found.text[0].isalpha():
            # Quotes are no cure for a colon that is nowhere in the line.
            lacks_colon = self.expected == [":"] and ":" not in self.text[found.span.start :]
            return None if lacks_colon else Message("notation.advice.quotes")
        if Slot("end") in self.expected and re.match(r"[^\W\d]|[-—–]+(?:[^\W\d]|$)", found.text):
            return Message("notation.advice.free_text")
        return None

    def accept(self, *keywords: Keyword) -> Keyword | None:
        word = self.word()
        for keyword in keywords:
            if word in keyword.spellings:
                self.advance()
                return keyword
        self.expect(*keywords)
        return None

    def require(self, *keywords: Keyword) -> Keyword:
        return self.accept(*keywords) or self.fail()

    def accept_mark(self, mark: str) -> bool:
        if self.peek()[:2] == ("mark", mark):
            self.advance()
            return True
        self.expect(mark)
        return False

    def require_mark(self, mark: str) -> None:
        if not self.accept_mark(mark):
            self.fail()

    def name(self, kind: str, owner: Name | None = None) -> Name:
        if self.peek().kind not in ("word", "quoted"):
            self.fail(Slot(kind, owner))
        token = self.advance()
        self._bare_name_end = token.span.end if token.kind == "word" else None
        return checked_name(token.text, token.span)

    def lengthened(self, name: Name) -> Name:
        """The name and the next word, for a verb that lets a name of several words go without quotes."""
        return checked_name(f"{name.text} {self.advance().text}", self.since(name.span))

    def phrase(self) -> Name:
        """A text that has to be in quotes."""
        if self.peek().kind != "quoted" or not self.peek().text:
            self.fail(Slot("phrase"))
        return Name(*self.advance()[1:])

    def owner(self, kind: str = "owner") -> Name:
        name = self.name(kind)
        self.subject = self.subject or name
        return name

    def owner_and_colon(self) -> Name:
        name = self.owner()
        self.require_mark(":")
        return name

    def owner_or_ref(self, kind: str) -> Name | Ref:
        first = self.owner()
        return Ref(first, self.name(kind, first)) if self.accept_dot() else first

    def ref(self, kind: str) -> Ref:
        subject = self.subject
        if self.peek().kind not in ("word", "quoted"):
            self.fail(Slot(kind, subject))
        first = self.owner()
        if self.accept_dot():
            return Ref(first, self.name(kind, first))
        if subject is None:
            raise Malformed("notation.needs_owner", first.span, name=first.text)
        return Ref(subject, first, bare=True)

    def accept_dot(self) -> bool:
        found = self.text.startswith(".", self.position)
        self.position += found
        return found

    def accept_number(self, kind: str = "number", *, signed: bool = False) -> int | None:
        word = self.word()
        is_number = re.fullmatch(r"[+-][0-9]+" if signed else r"[+-]?[0-9]+", word)
        if not is_number or word in ("+000", "-000", "0000"):  # Those are always the faces of dice.
            self.expect(Slot(kind))
            return None
        token = self.advance()
        if len(word) > 12 or abs(int(word)) > limits.NUMBER:
            raise Malformed("notation.number_too_large", token.span, limit=limits.NUMBER)
        return int(word)

    def number(self, least: int = 0, most: int = limits.NUMBER, kind: str = "number") -> int:
        span = self.peek().span
        value = self.accept_number(kind)
        if value is None:
            self.fail()
        if not least <= value <= most:
            key = "notation.number_too_small" if value < least else "notation.number_too_large"
            raise Malformed(key, span, limit=least if value < least else most)
        return value

    def accept_shift(self) -> int | None:
        return self.accept_number("shift", signed=True)

    def shift(self) -> int:
        value = self.accept_shift()
        return self.fail() if value is None else value

    def accept_entry(self) -> EntryClause:
        if found := re.fullmatch(r"#?(s?)0*([0-9]{1,9})", self.word()):
            self.entries.append(clause := EntryClause(found[1] + found[2], self.advance().span))
            return clause
        self.expect(Slot("entry"))
        return EntryClause(None, self.here)

    def entry(self) -> EntryClause:
        clause = self.accept_entry()
        return clause if clause.number else self.fail()

    def on_entry(self) -> EntryClause:
        return self.entry() if self.accept(ON) else EntryClause(None, self.here)

    def listed(self, item: Callable[[], T]) -> list[T]:
        items = [item()]
        while self.accept_mark(",") or self._accept_and():
            if len(items) == limits.LIST_ITEMS:
                raise Malformed("notation.list_too_long", self.peek().span, limit=limits.LIST_ITEMS)
            items.append(item())
        return items

    def _accept_and(self) -> bool:
        """Never offered or listed: a comma does the same."""
        return self.word() in AND.spellings and bool(self.advance())

    def rest(self, *, required: bool = True) -> str:
        """The rest of the line as typed. A leading `--` is habit from the other verbs, and is dropped."""
        text = unquoted(re.sub(r"^\s*--(\s|$)", "", self.text[self.position :]))
        if required and not text:
            self.fail(Slot("text"))
        return self._ending_with(text, self.position)

    def free_text(self) -> str:
        """Ends the line, and gives what follows its dash."""
        if not self.at_end:
            self.fail(Slot("end"))
        self.expect(Slot("end"))
        start = self.peek().span.end
        return self._ending_with(unquoted(self.text[start:]), start)

    def _ending_with(self, text: str, start: int) -> str:
        self.text_start = start if text else self.text_start
        self.position = len(self.text)
        return text


def checked_name(text: str, span: Span) -> Name:
    if not simple(text):
        raise Malformed("notation.empty_name", span)
    if len(text) > limits.NAME_CHARACTERS:
        raise Malformed("notation.name_too_long", span, limit=limits.NAME_CHARACTERS)
    return Name(text, span)
