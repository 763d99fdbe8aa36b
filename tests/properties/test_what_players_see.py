"""What players see is exactly what they would see had the secret entries never been made."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from genesys_journal import Journal, LineError, Malformed, Voice
from genesys_journal.core.dice import no_dice
from genesys_journal.core.entries import Aside, Entry
from genesys_journal.core.messages import LANGUAGES
from genesys_journal.core.names import MESA, is_secret, nearest
from genesys_journal.games.common.facts import Expect
from genesys_journal.games.turn import Context
from genesys_journal.journal.recording.deciding import decide_again
from genesys_journal.journal.recording.grammar import Reveal, Rewrite, Undo, parse
from genesys_journal.journal.recording.partial import PartialReader
from genesys_journal.journal.timeline.timeline import at_the_end
from genesys_journal.notation.tokens import SECRET
from genesys_journal_projections.common.view import view_of
from playing import timeline_of
from properties.outputs import printed, questions
from properties.random_games import EVENING, LOOSE_ONE_IN, Typed


def record_public_equivalent(journal, step, source):
    """The lines that a `reveal` stands for, decided in this journal as the one entry that they are."""
    original = timeline_of(source)
    told = original.entry(original.index.position_of(step.number)).version
    timeline = timeline_of(journal)
    position = timeline.index.length + 1
    context = Context(step.number, at_the_end(timeline), no_dice)
    # A retold roll and a remark have no line. The aside says that the remark is not in the lines.
    version = decide_again(replace(told, aside=Aside("reveal")), timeline.state("mesa"), context)
    version = replace(version, canonical=told.line)
    timeline.add(Entry(position, step.number, EVENING, step.author, None, timeline.index.last_hash, version))
    timeline.save()


def told(answer, language):
    if isinstance(answer, LineError):
        return type(answer), answer.column, answer.explain(language)
    return answer.step.number, [Voice(language, answer.step.after).text(notice) for notice in answer.notices]


def public_line(journal, number):
    timeline = timeline_of(journal)
    return timeline.entry(timeline.index.position(number)).version.line


def without_secrets(played):
    journal = Journal.in_memory()
    for typed in played.typed:
        command = None
        with suppress(Malformed):
            line = parse(typed.line, journal.read().state)
            command = line.command
            # The Mesa's own lines: their errors may speak of secrets, and go to nobody else.
            if line.secret or (isinstance(command, Undo | Rewrite | Reveal | Expect) and not typed.number):
                continue
        if command is None and PartialReader(typed.line, journal.read().state).sees_secrets:
            continue
        if command is None and nearest(typed.line.split(" ")[0], list(SECRET.spellings), cutoff=0.8):
            continue  # A misspelt `secret` is one too.
        refusal = typed.answer if isinstance(typed.answer, LineError) else None
        # A loose line of the Mesa's is not read as public while it may name a secret.
        may_mean_one = refusal and refusal.mesa_hint and not typed.luck % LOOSE_ONE_IN
        bears = may_mean_one or (refusal and refusal.message.key == "refusal.secret_bears")
        if bears or is_secret(typed.number or ""):
            continue
        if isinstance(command, Reveal):
            record_public_equivalent(journal, typed.answer.step, played.journal)
            continue
        follows_a_secret = isinstance(command, Rewrite) and is_secret(command.entry.number)
        again = Typed.into(
            journal, public_line(played.journal, typed.number) if follows_a_secret else typed.line, typed.luck
        )
        for language in LANGUAGES:
            assert told(again.answer, language) == told(typed.answer, language), typed.line
    return journal


def test_players_see_the_game_that_had_no_secrets(played):
    innocent, chance = without_secrets(played), Random(played.seed)
    steps = played.journal.read("players").steps(), innocent.read("players").steps()
    for seen, expected in zip(*steps, strict=True):
        assert repr(seen.events) == repr(expected.events)
        assert seen == expected
    for command, arguments in questions(innocent, "players", chance):
        for as_json in (False, True):
            asked = command, "players", chance.choice(LANGUAGES), as_json
            assert printed(played.journal, *asked, **arguments) == printed(innocent, *asked, **arguments)


def public_rows(state):
    owners = [owner for owner in state.owners.values() if not is_secret(owner.id)]
    rows = ((owner, row) for owner in owners for row in view_of(state).readings(state, owner))
    said = Voice(state=state).text
    return {
        (owner.id, row.part and row.part.id): said(row.value)
        for owner, row in rows
        if not (row.part and is_secret(row.part.id))
    }


def public_balances(state):
    """As if what secret characters hold had never left the Mesa."""
    found = Counter()
    for key, amount in state.balances.items():
        currency, _, holder = key.partition("/")
        found[f"{currency}/{MESA.id}" if is_secret(holder) else key] += amount
    return found


def test_the_mesa_sees_every_public_value_as_the_players_do(played):
    journal = Journal.in_memory()
    for index, typed in enumerate(played.accepted):
        Typed.into(journal, typed.line, typed.luck)
        if index % 5 == played.seed % 5:
            seen, known = (journal.read(view).state for view in ("players", "mesa"))
            assert public_rows(known) == public_rows(seen), typed.line
            assert public_balances(known) == Counter(seen.balances), typed.line
