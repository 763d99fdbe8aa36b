"""Reading one harm of a Consequence: `"Cracked ribs" 2 on Dodge`, or `Dodge -2`."""

from __future__ import annotations

from dataclasses import dataclass

from genesys_journal.errors import Malformed
from genesys_journal.games.genesys.notation.clauses import (
    DESCRIPTOR,
    read_relevance,
)
from genesys_journal.notation.items import at_item_end
from genesys_journal.notation.keywords import AND, ON
from genesys_journal.notation.reader import Name, Reader, Ref, Slot
from genesys_journal.notation.tokens import token_at


@dataclass(frozen=True)
class HarmClause:
    target: Ref
    levels: int
    text: Name | None = None

    @classmethod
    def read(cls, line: Reader) -> HarmClause:
        start = line.position
        if line.peek().kind == "quoted":
            text = line.name("phrase")
            if not line.text.startswith(".", line.position) and line.word()[:1] not in ("+", "-"):
                levels = read_relevance(line)
                line.require(ON)
                return cls(cls._read_target(line), levels, text)
            line.position = start
        target, span = cls._read_target(line), line.peek().span
        shift = line.number() if line.word().isdecimal() else line.shift()
        if shift >= 0 and line.accept(ON):
            raise Malformed(
                "genesys.notation.harm_in_quotes",
                target.span,
                text=target.name.text,
                expected=[Slot("phrase")],
            )
        if shift >= 0:
            raise Malformed("genesys.notation.harm_lowers", span, shift=-(shift or 1))
        return cls(target, -shift)

    @staticmethod
    def _read_target(line: Reader) -> Ref:
        ref = line.ref(DESCRIPTOR)
        while not at_item_end(line) and line.peek().kind == "word" and line.word()[:1] not in "+-0123456789":
            if line.word() in AND.spellings and token_at(line.text, line.peek().span.end).kind == "quoted":
                break  # The next harm, and not a name such as Força e Fé.
            ref = ref._replace(name=line.lengthened(ref.name))
        return ref
