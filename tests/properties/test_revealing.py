"""What was played in secret and then revealed is what it would be had it been played in public."""

from random import Random

import pytest

from genesys_journal import Journal, LineError, Voice, export_text
from genesys_journal.core.names import is_secret
from genesys_journal.core.registry import GAMES
from genesys_journal.games.game import load_game
from genesys_journal.notation.tokens import quote, reference
from genesys_journal_projections.common.view import view_of
from playing import play
from properties.random_games import TYPISTS, Typed, seeds

NOT_PLAY = ("undo", "amend", "reveal", "expect", "imported", "secret", "contract")
LINES = 250


def played_twice(game, seed):
    """The same lines in public and in secret: all that both journals accept."""
    chance, public, secret = Random(seed), Journal.in_memory(), Journal.in_memory()
    typist = TYPISTS[game](load_game(game), chance, NOT_PLAY)
    typist.secrecy = 0
    typist.waiting = [line.removeprefix("secret ") for line in typist.waiting if "session" not in line]
    for _ in range(LINES):
        is_opening = not public.read().state.owners
        line, luck = typist.next_line(public), chance.getrandbits(32)
        if line.startswith(("secret", "reveal", "undo", "amend")):
            continue
        told = line if is_opening and line.startswith(("contract", "player")) else f"secret {line}"
        if hidden := Typed.into(secret, told, luck).number:
            if number := Typed.into(public, line, luck).number:
                typist.accepted(line, number)
            else:
                secret.record(f"undo {hidden}")
    for journal, prefix in ((public, ""), (secret, "secret ")):
        answer_attacks(journal, prefix)
        if game == "genesys":
            declare_once_more(journal, prefix)
    return public, secret


def answer_attacks(journal, prefix):
    """Nothing is revealed in the middle of one."""
    state = journal.read("mesa").state
    if state.game_name == "genesys":
        for attack in reversed(state.attacks.values()):
            target = quote(state.name_of(attack.blow.track.owner))
            journal.record(f"{prefix}take {target} on {attack.entry}")
    elif getattr(state, "blows", None):
        journal.record("scene Later")


def declare_once_more(journal, prefix):
    """Any declaration, as in a reveal, gives back a Vitalidade that the Contrato calls for."""
    for owner in journal.read("mesa").state.owners.values():
        journal.record(f"{prefix}counter {quote(owner.name)}: Pedras 1")


def secrets(state):
    for owner in state.owners.values():
        parts = [state.part(owner, it) for things in state.parts(owner) for it in things if is_secret(it.id)]
        yield from map(reference, parts)
        if is_secret(owner.id):
            yield quote(owner.name)


def reveal_everything(journal, chance):
    """In any order. Each reveal is yielded once it is recorded."""
    refusals = []
    while left := list(secrets(journal.read("mesa").state)):
        for thing in chance.sample(left, len(left)):
            try:
                yield journal.record(f"reveal {thing}").step
                break
            except LineError as error:
                refusals.append((thing, error))
        else:
            raise AssertionError([f"{thing}: {error}" for thing, error in refusals[-len(left) :]])


def is_done(note, row, state):
    """A Track trains once. After that, `reveal` does not say what it trained."""
    return note.key == "genesys.sheet.trains" and state.track(row.part).trained_at


def sheets(state):
    """Every row with its notes, but for the numbers of entries."""
    found = {}

    def said(value):
        return Voice("en", state).text(value).partition(" (entry")[0].replace("Vitalidade", "Vitality")

    for owner in state.owners.values():
        keeper = state.owners.get(owner.keeper or "") or state.players.get(owner.keeper or "")
        found[owner.name] = keeper and keeper.name
        for row in view_of(state).readings(state, owner):
            notes = sorted(said(note) for note in row.notes if not is_done(note, row, state))
            name = said(row.part or row.value)
            found[owner.name, row.section, name] = said(row.value), row.data, notes
    return found


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in GAMES for seed in seeds()])
def test_revealing_everything_gives_the_public_game(game, seed):
    public, secret = played_twice(game, seed)
    before = sheets(secret.read("mesa").state)
    steps = list(reveal_everything(secret, Random(seed)))
    expected = sheets(public.read().state)
    assert steps
    assert sheets(secret.read("players").state) == expected
    assert sheets(secret.read("mesa").state) == expected

    doubts = []
    loaded = play("".join(export_text(secret, on_doubt=doubts.append)))
    assert sheets(loaded.read("players").state) == expected
    rolled_off = {step.number for step in steps if any("tiebreak" in e.topic for e in step.events)}
    assert set(doubts) <= rolled_off

    for step in reversed(steps):
        secret.record(f"undo {step.number}")
    assert sheets(secret.read("mesa").state) == before
