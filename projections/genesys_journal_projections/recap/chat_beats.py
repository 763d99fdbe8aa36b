"""The beats of an imported chat, where nobody has said what mattered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest

from genesys_journal import MESA, Message, State, Step, Voice
from genesys_journal.rules.beats import Beat, Weight
from genesys_journal.table.chatter import ChatRolled, ChatSaid, Speaker
from genesys_journal_projections.recap.evenings import Line
from genesys_journal_projections.recap.table_beats import NOTE, QUOTE

HIGHLIGHTS = 5
IN_A_PARAGRAPH = 8


def chat_beats(step: Step, today: State) -> Iterator[Beat]:
    """Speech, narration, and the rolls that say what they were for."""
    for event in step.events:
        if isinstance(event, ChatSaid | ChatRolled):
            who = Speaker(event.speaker).identity(today)
            name = Voice(state=today).text(who)
            if isinstance(event, ChatRolled):
                roll, weight = event.roll, Weight.DETAIL if event.roll.purpose and name else Weight.ROUTINE
                told = Message("recap.rolled", who=name, purpose=roll.purpose, total=roll.total)
                yield Beat(told if weight else event.sentence(), weight)
            elif event.manner in ("card", "table_talk"):
                yield Beat(event.sentence(), Weight.ROUTINE)
            elif event.manner == "speech" and name and who != MESA:
                yield Beat(Message(QUOTE, who=name, text=event.text))
            else:
                yield Beat(Message(NOTE, text=event.text))


def highlights(lines: Sequence[Line]) -> list[Line]:
    """A session's longest messages go first into its short recap: greetings and pizza orders are brief."""
    said = (line for line in lines if line.is_chat and "text" in line.beat.message.params)
    return nlargest(HIGHLIGHTS, said, key=lambda line: len(str(line.beat.message.params["text"])))


def paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """A chat has no scenes to break it up."""
    size = IN_A_PARAGRAPH if any(line.is_chat for line in lines) else len(lines) + 1
    return (lines[start : start + size] for start in range(0, len(lines), size))
