"""What each entry adds to the story or changes in it, as a stored projection."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from genesys_journal import MESA, Handle, Message, Session, Step
from genesys_journal.core import Frozen, Owner, Thread, is_secret, simple
from genesys_journal.core.events import NestedEvent
from genesys_journal.games.common import ContestStep
from genesys_journal.games.common.cast import OwnerEntered, Renamed
from genesys_journal.games.common.chat import ImportFramed, SpeakerNamed, posted
from genesys_journal.games.common.players import PlayerLeft, PlayerReturned
from genesys_journal.games.common.story import Reworded, SceneStarted, Starred, TalkedOffGame, ThreadResolved
from genesys_journal.journal.recording.reveal import EntryRevealed, OwnerRevealed
from genesys_journal_projections.common import Beat, Revision, named_in, view_of
from genesys_journal_projections.stored import Projection
from .common_beats import chat_beats, common_beats

NEWCOMER, RESOLVES = "<new>", "<resolves>"
"""Marks among a row's words, by which it is found."""
_BOOKKEEPING = SceneStarted | PlayerLeft | PlayerReturned | ThreadResolved | ContestStep
OFF_GAME = Starred | Reworded | TalkedOffGame
_KEPT = _BOOKKEEPING | OFF_GAME | EntryRevealed | OwnerRevealed

Told = Annotated[Beat | Revision, Field(union_mode="left_to_right")]
"""Only a beat has a message, which tells the two apart in a stored row."""


class Happening(Frozen):
    entry: str
    session: Session | None = None
    told: tuple[Told, ...] = ()
    about: tuple[str, ...] = ()
    """The characters of an entry that has no beat, in case a star brings it into the story."""
    cast: tuple[Handle, ...] = ()
    """The players' characters that take part."""
    scene: str = ""
    is_chat: bool = False
    events: tuple[NestedEvent, ...] = ()
    """Those that bear on the story without being part of it, such as a star."""
    threads: tuple[Thread, ...] | None = None
    """Those that are open after it, if it changes them."""
    amended: tuple[tuple[int, bool], ...] = ()
    """For a roll: the place of each correction to it, and whether the line before that was another."""
    named: tuple[Handle, ...] = ()
    players: tuple[str, ...] = ()
    """The ids of those whose characters it names."""
    newcomers: tuple[Owner, ...] = ()
    helps: tuple[tuple[Handle, Handle], ...] = ()
    """Each helper, and whom they helped."""
    fights: tuple[tuple[Handle, Handle], ...] = ()

    @property
    def resolved(self) -> list[ThreadResolved]:
        return [it for it in self.events if isinstance(it, ThreadResolved)]

    def text_of(self, *keys: str) -> tuple[str, ...]:
        """Of its notes or its quotations, by their catalogue keys."""
        said = (it.message for it in self.told if isinstance(it, Beat))
        return tuple(str(it.params["text"]) for it in said if it.key in keys)

    def texts(self) -> Iterator[str]:
        """What the table typed, wherever the story may tell it."""
        for it in self.told:
            if beat := it if isinstance(it, Beat) else it.becomes or it.otherwise:
                yield from typed_in(beat.message)
        yield from (text for it in self.resolved for text in (it.question, it.answer))
        yield from (it.text for it in self.events if isinstance(it, Starred | Reworded))
        yield from (thread.name for thread in self.threads or () if thread.id == self.entry)


def typed_in(message: Message) -> Iterator[str]:
    return (value for value in message.params.values() if isinstance(value, str) and value)


class Story(Projection[Happening]):
    name = "story"
    version = 6
    has_words = True

    def policy(self, step: Step) -> Iterator[Happening]:
        events, after = step.events, step.after
        if not events or step.is_correction or isinstance(events[0], ImportFramed | SpeakerNamed):
            return
        beats = [*common_beats(step), *chat_beats(step, self.voice), *view_of(after).beats(step)]
        entered = (it.owner.id for it in events if isinstance(it, OwnerEntered))
        amended = step.superseded if any(event.verdict() is not None for event in events) else ()
        place_of = self.moment.as_recorded().place_of
        yield Happening(
            step.number,
            step.during,
            tuple(_with_characters(beat, step) for beat in beats),
            () if any(isinstance(it, Beat) for it in beats) else _characters_in(events[0].sentence(), step),
            () if is_secret(step.number) else tuple(dict.fromkeys(_cast(step))),
            after.scene or "",
            posted(events) is not None,
            tuple(it for it in events if isinstance(it, _KEPT)),
            tuple(after.threads.values()) if after.threads != step.before.threads else None,
            tuple((place_of(old.undone_by), old.line != step.line) for old in amended),
            tuple(dict.fromkeys(it for event in events for it in event.mentions(Handle) if it != MESA)),
            tuple(dict.fromkeys(filter(None, map(after.player_behind, _cast(step))))),
            tuple(after.owners[key] for key in entered if key in after.owners),
            tuple(dict.fromkeys(pair for event in events for pair in view_of(after).helps(event, after))),
            tuple(_fights(beats)),
        )

    def words(self, row: Happening) -> str:
        marks = [f"<{key}>" for key in (*(it.id for it in row.named), *row.players)]
        marks += [NEWCOMER + simple(it.name) for it in row.newcomers]
        marks += [RESOLVES] if row.resolved else []
        return " ".join((*marks, *map(simple, row.texts())))


def _with_characters(it: Told, step: Step) -> Told:
    def filled(beat: Beat) -> Beat:
        return replace(beat, about=_characters_in((beat.subject, beat.message), step))

    if isinstance(it, Beat):
        return filled(it)
    becomes, otherwise = (beat and filled(beat) for beat in (it.becomes, it.otherwise))
    return replace(it, becomes=becomes, otherwise=otherwise)


def _fights(told: list[Told]) -> Iterator[tuple[Handle, Handle]]:
    for beat in (it if isinstance(it, Beat) else it.becomes for it in told):
        if beat and beat.subject and isinstance(foe := beat.message.params.get("target"), Handle):
            yield beat.subject, foe


def _characters_in(said: Message | tuple[object, ...], step: Step) -> tuple[str, ...]:
    handles = [named for named in named_in(said) if isinstance(named, Handle)]
    found = (step.after.character_of(handle) or step.before.character_of(handle) for handle in handles)
    return tuple(dict.fromkeys(character.id for character in found if character))


def _cast(step: Step) -> Iterator[Handle]:
    for event in step.events:
        for handle in () if isinstance(event, Renamed) else event.mentions(Handle):
            if (character := step.after.character_of(handle)) and character.keeper:
                yield character.handle
