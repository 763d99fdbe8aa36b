"""List items whose names may be several words without quotes, as in `Spot Hidden 40, Dodge 25`."""

import re
from collections.abc import Callable

from genesys_journal.core import Malformed, Name, T, limits
from .reader import Reader, Slot, checked_name

_COPIES = re.compile(r"[x×]([0-9]{1,9})|([0-9]{1,9})[x×]")


def read_item(
    line: Reader,
    kind: str,
    value: Callable[[], T | None],
    owner: Name | None = None,
    suspect: Callable[[Reader, Name], None] | None = None,
) -> tuple[Name, T]:
    """The name ends where the rest of the item reads as a value.

    Before it fails, `suspect` may find a better fault in the word that stands where the value should.
    """
    quoted = line.peek().kind == "quoted"
    name = last = line.name(kind, owner)
    while True:
        start = line.position
        found = value()
        if found is not None and at_item_end(line):
            return name, found
        line.position = start
        if quoted or line.peek().kind != "word" or name.span.end - name.span.start > limits.NAME_CHARACTERS:
            if suspect and (quoted or last is not name):
                suspect(line, Name(*line.peek()[1:]) if quoted else last)
            line.fail()
        last = Name(*line.peek()[1:])
        name = line.lengthened(name)


def at_item_end(line: Reader) -> bool:
    line.expect(",", Slot("end"))
    return line.at_end or line.peek()[:2] == ("mark", ",")


def read_copies(line: Reader) -> list[Name]:
    """A new name, or with `x3` after it three of them, numbered."""
    name = line.name("new_name")
    if not (found := _COPIES.fullmatch(line.word())):
        return [name]
    copies, span = int(found[1] or found[2]), line.advance().span
    if not 1 <= copies <= limits.COPIES:
        raise Malformed("notation.copies", span, limit=limits.COPIES)
    return [checked_name(f"{name.text}{number}", name.span) for number in range(1, copies + 1)]
