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
    "help.subject.story": (
        story.Campaign,
        contract.Contract,
        players.AddPlayers,
        players.Absent,
        players.Present,
        story.StartSession,
        story.StartScene,
        story.End,
        story.Note,
        story.Say,
        story.Off,
        story.Star,
        threads.OpenThread,
        threads.Resolve,
    ),
    "help.subject.sheets": (
        cast.Character,
        cast.Give,
        cast.Rename,
        cast.Remove,
    ),
    "help.subject.dice": (rolling.Roll,),
    "help.subject.books": (
        ledger.Grant,
        ledger.Charge,
        ledger.TransferBetween,
        disputes.Tally,
        disputes.Question,
        disputes.Settle,
    ),
    "help.subject.logs": (chatter.NameSpeaker, imports.Imported),
    "help.subject.journal": (facts.Expect,),
}
VERBS = tuple(verb for verbs in SUBJECTS.values() for verb in verbs)
NEED_A_CURRENCY = (ledger.Grant, ledger.Charge, ledger.TransferBetween, disputes.Tally)
"""A game without one still reads them, so as to say why not. Help and completion leave them out."""
