"""The journal as a notation file that loads back to the same game.

Every line is decided again as it is written out, so that one which would not come back the same is told of.
"""

from collections.abc import Callable, Iterator
from contextlib import closing

from genesys_journal.core import ENGLISH, MESA, Entry, LineError, Message, Version, Voice, is_secret, no_dice
from genesys_journal.games.common.story import SceneStarted, SessionStarted
from genesys_journal.journal.journal import Journal, local_time
from genesys_journal.journal.recording.grammar import parse
from genesys_journal.journal.recording.handler import Sender, decide_line
from genesys_journal.journal.recording.slips import SecretsPassedOver
from genesys_journal.journal.timeline import Correction, EntryReplaced, Timeline
from genesys_journal.notation.files import EXPORT_MARK
from genesys_journal.store import PAGE, SQLiteStore
from genesys_journal.store.locations import Where
from .chain import sound_rows


def export_text(
    source: Journal | Where, language: str = ENGLISH, *, on_doubt: Callable[[str], None] | None = None
) -> Iterator[str]:
    """The text of each entry, secrets included. After the last sound one it may raise `Damaged`.

    An entry that today's rules would refuse or decide otherwise has comments that say so and tell what was
    recorded, and `on_doubt` is given its number.
    """
    heading = f"{EXPORT_MARK}. {Voice(language).say('safety.text.heading')}"
    with closing(SQLiteStore.in_memory()) as scratch:
        timeline = Timeline(scratch)
        for row in sound_rows(source):
            entry = Entry.from_row(row)
            line = entry.version.canonical_for_the_mesa
            notes = [heading] if entry.position == 1 else []
            if isinstance(next(iter(entry.version.events), None), SessionStarted | SceneStarted):
                notes += ["", _comment(Voice(language).say("safety.text.entry", entry=entry.number))]
            if difference := _difference(line, entry, timeline):
                voice = Voice(language, timeline.state("mesa"))
                told = (f"  {voice.text(event.sentence())}" for event in entry.version.events_for("mesa"))
                notes += map(_comment, (voice.text(difference), voice.say("safety.text.recorded"), *told))
                if on_doubt:
                    on_doubt(entry.number)
            yield "\n".join([*notes, line, ""])
            # What was recorded goes in, whatever came of the line, so that each is judged by itself.
            timeline.add(entry)
            if len(timeline.unsaved) == PAGE:
                timeline.save()


def _difference(text: str, entry: Entry, timeline: Timeline) -> Message | None:
    try:
        line = parse(text, timeline.state("players"))
        decision = decide_line(line, timeline, Sender(MESA.name, no_dice, local_time), None)
    except LineError as error:
        return Message("safety.text.refused", entry=entry.number, why=error.message)
    if decision and decision.is_secret == is_secret(entry.number):
        again, recorded = decision.version, entry.version
        if again.events_for("mesa") == recorded.events_for("mesa") or _facts(again) == _facts(recorded):
            return None
    return Message("safety.text.otherwise", entry=entry.number)


def _facts(version: Version) -> list[object]:
    """What happened, without the spelling of the lines that a correction quotes."""
    facts: list[object] = []
    for event in version.events_for("mesa"):
        if isinstance(event, Correction):
            facts.append((event.topic, event.entry))
        elif not isinstance(event, EntryReplaced | SecretsPassedOver):
            facts.append(event.substance())
        elif isinstance(event, EntryReplaced) and event.reason != "carried":
            facts.append((event.entry, event.version and _facts(event.version)))
    return facts


def _comment(text: str) -> str:
    return "\n".join(f"# {line}" for line in text.splitlines())
