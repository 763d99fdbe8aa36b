"""Reads the start of a line, to learn what the grammar would take next."""

from contextlib import suppress
from typing import NoReturn

from genesys_journal.core import Keyword, LineError, Malformed, Name, State, is_secret
from genesys_journal.games.common.facts import REFUSED, Expect
from genesys_journal.notation import Reader, Ref, Slot
from genesys_journal.notation.tokens import ROLLED, SECRET
from .grammar import Reveal, read_line

# Some verbs look no further once a line has ended. A mark that none of them wants makes them look.
_STAND_IN = " )"


class PartialReader(Reader):
    def __init__(self, text: str, state: State, *, goes_on: bool = False) -> None:
        text = text.rstrip()
        super().__init__(text + _STAND_IN * goes_on, state)
        self.end = len(text)
        self.wanted: list[Keyword | Slot | str] = []
        """All that was looked for at the end."""
        self.needed: list[Keyword | Slot | str] = []
        """What the line cannot do without there."""
        self.reference: str | None = None
        """The kind of part, if `Owner.Name` may start there."""
        self.names: list[Name] = []
        self.after: Keyword | str | None = None
        self.last_keyword: Keyword | None = None
        self._in_a_refusal = False
        with suppress(LineError):
            read_line(self)
        self.keywords = [it for it in self.wanted if isinstance(it, Keyword)]
        self.slots = [it for it in self.wanted if isinstance(it, Slot)]

    @property
    def sees_secrets(self) -> bool:
        is_a_check = Expect.verb in self.verbs_read and not self._in_a_refusal
        names_a_secret = any(is_secret(clause.number or "") for clause in self.entries)
        return is_a_check or names_a_secret or SECRET in self.verbs_read or Reveal.verb in self.verbs_read

    def expect(self, *wanted: Keyword | Slot | str) -> None:
        super().expect(*wanted)
        if self.position == self.end:
            self.wanted += (it for it in wanted if it not in self.wanted and it is not ROLLED)

    def fail(self, *wanted: Keyword | Slot | str) -> NoReturn:
        self.expect(*wanted)
        if self.position == self.end and not self.needed:
            self.needed = list(dict.fromkeys(self.expected))
        raise Malformed("notation.missing", expected=())

    def require_mark(self, mark: str) -> None:
        if self.position == self.end:
            self.needed = [mark]
        super().require_mark(mark)

    def accept(self, *keywords: Keyword) -> Keyword | None:
        found = super().accept(*keywords)
        if found and self.position == self.end:
            self.after = found
        self.last_keyword = found or self.last_keyword
        self._in_a_refusal |= found is REFUSED
        return found

    def accept_mark(self, mark: str) -> bool:
        found = self.position < self.end and super().accept_mark(mark)
        if not found:
            self.expect(mark)
        elif self.position == self.end:
            self.after = mark
        return found

    def name(self, kind: str, owner: Name | None = None) -> Name:
        self.names.append(name := super().name(kind, owner))
        return name

    def ref(self, kind: str) -> Ref:
        if self.position == self.end:
            self.reference = kind
        return super().ref(kind)

    def owner_or_ref(self, kind: str) -> Name | Ref:
        if self.position == self.end:
            self.reference = kind
        return super().owner_or_ref(kind)

    def rest(self, *, required: bool = True) -> str:
        self.expect(Slot("text"))
        if self._in_a_refusal and self.verbs_read[-1] is Expect.verb:
            return read_line(self).typed
        return super().rest(required=required)
