"""What every game has: players, a cast, a story, a ledger. Each file holds one subject's events and verbs."""

from genesys_journal.notation.command import Command
from genesys_journal.table import (
    cast,
    chatter,
    contract,
    disputes,
    facts,
    imports,
    ledger,
    players,
    rolling,
    story,
    threads,
)

SUBJECTS: dict[str, tuple[type[Command], ...]] = {
    "help.subject.story": (*contract.VERBS, *players.VERBS, *story.VERBS, *threads.VERBS),
    "help.subject.sheets": cast.VERBS,
    "help.subject.dice": rolling.VERBS,
    "help.subject.books": (*ledger.VERBS, *disputes.VERBS),
    "help.subject.logs": (*chatter.VERBS, *imports.VERBS),
    "help.subject.journal": facts.VERBS,
}
VERBS = tuple(verb for verbs in SUBJECTS.values() for verb in verbs)
NEED_A_CURRENCY = tuple(verb for verb in VERBS if issubclass(verb, ledger.LedgerCommand))
"""A game without one still reads them, so as to say why not. Help and completion leave them out."""
