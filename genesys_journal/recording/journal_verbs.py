"""The journal's own verbs. They are about entries rather than the game, so the handler carries them out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from genesys_journal.model.names import is_secret
from genesys_journal.notation.command import Command
from genesys_journal.notation.keywords import PUBLIC, RULING, SECRET, Keyword
from genesys_journal.notation.reader import Reader

if TYPE_CHECKING:
    from genesys_journal.recording.grammar import Line


CASCADE = Keyword("cascade", "cascata")


class Undo(Command):
    verb = Keyword("undo", "desfazer")

    def __init__(self, line: Reader) -> None:
        self.cascade = bool(line.accept(CASCADE))
        self.entry = line.accept_entry()
        self.cascade = self.cascade or bool(line.accept(CASCADE))

    def is_about_a_secret(self) -> bool:
        return is_secret(self.entry.number or "")


class Amend(Command):
    verb = Keyword("amend", "corrigir")
    line: Line
    """What is to stand in the entry's place. The grammar reads it, as it does any line."""

    def __init__(self, line: Reader) -> None:
        self.entry = line.entry()

    def is_about_a_secret(self) -> bool:
        return is_secret(self.entry.number or "")


class Reveal(Command):
    verb = Keyword("reveal", "revelar")

    def __init__(self, line: Reader) -> None:
        self.entry = line.accept_entry()
        self.target = None if self.entry.number else line.owner_or_ref("part")


class Ruling(Command):
    verb = RULING


class Secret(Command):
    verb = SECRET


class Public(Command):
    verb = PUBLIC


JOURNAL_VERBS = (Undo, Amend, Ruling, Secret, Public, Reveal)
