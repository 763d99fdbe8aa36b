"""What every game has: players, a cast, a story, a ledger. Each file holds one subject's events and verbs."""

from genesys_journal.table import cast, contract, disputes, facts, ledger, players, rolling, story, threads

VERBS = (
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
    cast.Character,
    cast.Give,
    cast.Rename,
    cast.Remove,
    rolling.Roll,
    ledger.Grant,
    ledger.Charge,
    ledger.TransferBetween,
    disputes.Tally,
    disputes.Question,
    disputes.Settle,
    facts.Expect,
)
