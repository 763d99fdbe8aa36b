"""What each entry adds to the story or changes in it, as a stored projection."""

from collections.abc import Iterator

from genesys_journal import Handle, Message, Session, Step
from genesys_journal.core import Frozen, Thread, is_secret, maker_of
from genesys_journal.games.common import FALLEN, ContestStep
from genesys_journal.games.common.cast import OwnerEntered, Renamed
from genesys_journal.games.common.chat import ImportFramed, SpeakerNamed, posted
from genesys_journal.games.common.players import PlayerLeft, PlayerReturned
from genesys_journal.games.common.story import SceneStarted, Starred, TalkedOffGame, ThreadResolved
from genesys_journal.journal.recording.reveal import EntryRevealed, OwnerRevealed
from genesys_journal_projections.common import Beat, Revision, named_in, view_of
from genesys_journal_projections.stored import Projection
from .common_beats import chat_beats, common_beats


class Told(Frozen):
    beat: Beat | None = None
    revision: Revision | None = None
    about: tuple[str, ...] = ()
    """The ids of the characters that it concerns, itself or through what they hold."""
    makers: tuple[str, ...] = ()
    """The entries that made whatever it may name. If one is a void creation, it needs a closer look."""


class Bookkeeping(Frozen):
    """What a few entries do to the story without being part of it."""

    threads: tuple[Thread, ...] | None = None
    """Those that are open after it, if it changes them."""
    resolves: tuple[tuple[str, str, str], ...] = ()
    """A thread's id, its question and its answer."""
    absences: tuple[tuple[Handle, bool], ...] = ()
    """Each player who leaves, or else returns."""
    entered: tuple[str, ...] | None = None
    """If it brings in anything, the characters among that."""
    stars: tuple[tuple[str, str], ...] = ()
    """The entry that it stars, and its words for it."""
    contests: tuple[tuple[str, bool], ...] = ()
    """The creation whose contest it is a step of, and whether that is now void."""
    retells: tuple[str, ...] = ()
    """Secret entries that a `reveal` tells instead."""
    amended: tuple[tuple[int, bool], ...] = ()
    """For a roll: the place of each correction to it, and whether the line before that was another."""


class Happening(Frozen):
    entry: str
    session: Session | None = None
    told: tuple[Told, ...] = ()
    about: tuple[str, ...] = ()
    """The characters of an entry that has no beat, in case a star brings it into the story."""
    cast: tuple[Handle, ...] = ()
    """The players' characters that take part."""
    scene: str = ""
    starts_scene: bool = False
    is_chat: bool = False
    can_be_starred: bool = True
    bookkeeping: Bookkeeping | None = None


class Story(Projection[Happening]):
    name = "story"
    version = 1
    has_words = True

    def policy(self, step: Step) -> Iterator[Happening]:
        events, after = step.events, step.after
        if not events or step.is_correction or isinstance(events[0], ImportFramed | SpeakerNamed):
            return
        beats = [*common_beats(step), *chat_beats(step, self.voice), *view_of(after).beats(step)]
        yield Happening(
            step.number,
            step.during,
            tuple(_told(beat, step) for beat in beats),
            () if any(isinstance(it, Beat) for it in beats) else _characters_in(events[0].sentence(), step),
            () if is_secret(step.number) else tuple(dict.fromkeys(_cast(step))),
            after.scene or "",
            any(isinstance(it, SceneStarted) for it in events),
            posted(events) is not None,
            not any(isinstance(it, Starred | TalkedOffGame) for it in events),
            None if (kept := self._bookkeeping(step)) == Bookkeeping() else kept,
        )

    def _bookkeeping(self, step: Step) -> Bookkeeping:
        events, before, after = step.events, step.before, step.after
        entered = [it for it in events if isinstance(it, OwnerEntered)]
        is_a_roll = step.superseded and any(event.verdict() is not None for event in events)
        return Bookkeeping(
            tuple(after.threads.values()) if after.threads != before.threads else None,
            tuple((it.thread, it.question, it.answer) for it in events if isinstance(it, ThreadResolved)),
            tuple(
                (it.player, isinstance(it, PlayerLeft))
                for it in events
                if isinstance(it, PlayerLeft | PlayerReturned)
            ),
            tuple(it.owner.id for it in entered if it.is_character) if entered else None,
            tuple((it.entry, it.text) for it in events if isinstance(it, Starred)),
            tuple(
                (it.creation, it.status in (*FALLEN, "contested"))
                for it in events
                if isinstance(it, ContestStep)
            ),
            tuple(_retold(step)),
            tuple(
                (self.moment.as_recorded().place_of(old.undone_by), old.line != step.line)
                for old in (step.superseded if is_a_roll else ())
            ),
        )


def _told(it: Beat | Revision, step: Step) -> Told:
    if isinstance(it, Beat):
        return Told(it, None, *_named_by(it, step))
    beat = it.becomes or it.otherwise
    return Told(None, it, *_named_by(beat, step)) if beat else Told(None, it)


def _named_by(beat: Beat, step: Step) -> tuple[tuple[str, ...], tuple[str, ...]]:
    about = _characters_in((beat.subject, beat.message), step)
    named = named_in((beat.subject, beat.message, beat.lead, beat.outcomes))
    return about, tuple(dict.fromkeys(maker_of(thing.id) for thing in named))


def _characters_in(said: Message | tuple[object, ...], step: Step) -> tuple[str, ...]:
    handles = [named for named in named_in(said) if isinstance(named, Handle)]
    found = (step.after.character_of(handle) or step.before.character_of(handle) for handle in handles)
    return tuple(dict.fromkeys(character.id for character in found if character))


def _cast(step: Step) -> Iterator[Handle]:
    for event in step.events:
        for handle in () if isinstance(event, Renamed) else event.mentions(Handle):
            if (character := step.after.character_of(handle)) and character.keeper:
                yield character.handle


def _retold(step: Step) -> Iterator[str]:
    for event in step.events:
        if isinstance(event, EntryRevealed):
            yield event.entry
        elif isinstance(event, OwnerRevealed) and event.was != event.owner:
            yield maker_of(event.was.id)
