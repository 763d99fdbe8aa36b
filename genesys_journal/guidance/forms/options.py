"""What there is to choose from for each kind of field, before the rules have had their say."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from genesys_journal.core import ENGLISH, LANGUAGES, Event, Frozen, JournalError, Message, Owner, State
from genesys_journal.core.messages import Voice, catalogue_page
from genesys_journal.core.names import Handle, Keyword, exactly, is_secret, simple
from genesys_journal.core.registry import GAMES
from genesys_journal.games import Suggestion, Suggestions, game_of, on_stage, title_of
from genesys_journal.games.common import Transfer
from genesys_journal.games.common.cast import group_of
from genesys_journal.journal.recording.grammar import WHOLE
from genesys_journal.journal.recording.rehearsal import Rehearsal
from genesys_journal.journal.timeline.moment import Moment
from genesys_journal.notation import Slot, quote
from genesys_journal.notation.tokens import QUOTES, reference
from ..seats import check

STORY_ENTRIES = 100
"""How many of the last entries a page shows, and a form takes its cast from."""
ENTRIES_SEARCHED = 500
"""For a spend to question, and for the entry that a retry may have made."""
ENTRIES_OFFERED = 30
Place = Suggestions[Any]


class Sitter(Frozen):
    """Who fills in forms, on which journal, and in which language."""

    rehearsal: Rehearsal
    language: str
    player: Handle | None = None
    """None is the Mesa."""

    @property
    def moment(self) -> Moment:
        return self.rehearsal.moment("players" if self.player else "mesa")

    def events(self, line: str) -> tuple[Event, ...]:
        """It raises the line's refusal, and also refuses what is not theirs to do."""
        events = self.rehearsal.events(line)
        if self.player:
            check(self.player, self.moment.state, events)
        return events


class Option(Frozen):
    id: str
    label: object
    word: Keyword | str
    """What it writes."""
    spellings: frozenset[str] = frozenset()
    """Other answers that mean it, in their `plain` form."""
    group: object = None
    note: object = None
    names: tuple[str, ...] = ()
    owner: Owner | None = None
    player: Handle | None = None
    """Whose it is. None is the Mesa's."""
    is_secret: bool = False


def plain(answer: str) -> str:
    return simple(re.sub(f"[{QUOTES}]", "", answer))


def found_in(options: Iterable[Option], answer: str) -> Option | None:
    options, typed = list(options), plain(answer)
    whole = next((it for it in options if it.id == answer), None)
    return whole or next((it for it in options if typed == plain(it.id) or typed in it.spellings), None)


def label_of(state: State, *names: str) -> Message | None:
    """The first of these names that the game's catalogue has, or else the shared one."""
    for key in (f"{page}.{name}" for name in names for page in (f"{state.game_name}.form", "form")):
        if key in catalogue_page(ENGLISH, key.rpartition(".")[0]):
            return Message(key)
    return None


class Stage:
    """The people, the things and the entries that a form may name, as one view has them."""

    def __init__(self, sitter: Sitter, answers: Iterable[str] = ()) -> None:
        self.moment, self.state = sitter.moment, sitter.rehearsal.state(sitter.moment.view)
        self.sitter, self.language, self.player = sitter, sitter.language, sitter.player
        self.game, self._answers = game_of(self.state), tuple(answers)
        self.start = self.game.suggestions(self.state, self.language, sees_secrets=not self.player)
        self._known: dict[tuple[str | Keyword, Place], list[Option]] = {}

    def options(self, kind: str | Keyword, place: Place) -> list[Option]:
        key = kind, place if isinstance(kind, str) and kind[0] in "./@" else self.start
        if key not in self._known:
            self._known[key] = list(self._options(*key))
        return self._known[key]

    @cached_property
    def cast(self) -> list[Owner]:
        """Those on stage and those that the answers name, each with what it holds."""
        moment, owners = self.moment, self.state.owners
        events = (it for at in reversed(_latest(moment, STORY_ENTRIES)) for it in moment.events_at(at))
        named = (handle for event in events for handle in event.mentions(Handle))
        names = {plain(re.split(r'\.(?=(?:[^"]*"[^"]*")*[^"]*$)| all$', it)[0]) for it in self._answers if it}
        asked = filter(None, (exactly(name, owners.named_like(name)) for name in names))
        holders = (*on_stage(self.state, named), *asked)
        return list(dict.fromkeys(it for holder in holders for it in (holder, *owners.kept_by(holder.id))))

    def _options(self, kind: str | Keyword, place: Place) -> Iterable[Option]:
        state = self.state
        if isinstance(kind, Keyword):
            return [Option(kind.english, label_of(state, kind.english.lower()) or kind, kind, kind.spellings)]
        if kind[0] == "@":
            return map(_worded, place.in_order(Slot(kind[1:])))
        if kind[0] in "./":
            return self._parts(kind, place)
        if ".." in kind or kind == "shift":
            low, high = ("-5..+5" if kind == "shift" else kind).split("..")
            numbers = (f"{n:{'+' * (high[0] in '+-')}d}" for n in range(int(low), int(high) + 1))
            return (Option(it, it.replace("-", "−"), it) for it in numbers if it != "+0")
        if kind == "holder":
            kind = "character" if state.characters_hold_accounts else "player"
        match kind:
            case "player":
                players = state.players.values()
                return (Option(quote(it.name), it.name, quote(it.name), player=it.handle) for it in players)
            case "owner" | "character":
                return (self._owner(it) for it in self.cast if it.is_character or kind == "owner")
            case "anyone" | "keeper":
                owners = self.options("owner" if kind == "anyone" and not self.player else "character", place)
                if self.player and any(it.player == self.player for it in owners):
                    return owners  # Whoever has a character speaks and rolls as that.
                return {it.id: it for it in (*owners, *self.options("player", place), *owners)}.values()
            case "currency":
                words = state.currency_words.values() if len(state.currencies) > 1 else ()
                return (option for word in words for option in self.options(word, place))
            case "expression":
                return (Option(it, it, it) for it in ("4dF", "d6", "2d6", "d20", "d100"))
            case "game":
                return (Option(name, title_of(name), name) for name in GAMES)
            case "language":
                return (Option(it, Message(f"word.language.{it}"), it) for it in LANGUAGES)
            case "thread":
                threads = reversed(state.threads.values())
                return (Option(it.id, it.name, it.id, is_secret=is_secret(it.id)) for it in threads)
            case "dispute":
                return self._entries(dict.fromkeys(it.entry for it in reversed(state.disputes)))
            case "spend":
                return self._spends()
            case "secret":
                return self._secrets()
        return self._entries(self._numbers(ENTRIES_OFFERED))

    def _owner(self, owner: Owner) -> Option:
        name, player = quote(owner.name), self.state.controller(owner.handle)
        option = Option(name, owner.name, name, is_secret=is_secret(owner.id))
        return replace(option, names=(owner.name,), owner=owner, player=player)

    def _parts(self, kind: str, place: Place) -> Iterator[Option]:
        """`/kind` are the subject's, and `.kind` are everyone's, with the subject's first."""
        subject = place.subject
        if kind[0] == "/":
            yield from self._parts_of(subject, kind[1:], place) if subject else ()
            return
        near = (subject.id, subject.keeper) if subject else ()

        def distance(owner: Owner) -> tuple[bool, bool]:
            return owner != subject, owner.id not in near and owner.keeper not in near[:1]

        for owner in sorted(self.cast, key=distance):
            for it in self._parts_of(owner, kind[1:], place):
                name, names = f"{quote(owner.name)}.{it.id}", (owner.name, *it.names)
                whole = frozenset(f"{plain(owner.name)}.{spelling}" for spelling in it.spellings)
                spellings = whole | it.spellings if owner == subject else whole
                yield replace(it, id=name, word=name, spellings=spellings, group=owner.name, names=names)

    def _parts_of(self, owner: Owner, kind: str, place: Place) -> Iterator[Option]:
        # The page and the line may be in two languages.
        voices = [Voice(language, self.state) for language in LANGUAGES]
        things = [thing for things in self.state.parts(owner) for thing in things]
        player = self.state.controller(owner.handle)
        for it in place.ranked_parts(kind, owner):
            thing = next(filter(None, (exactly(said, things) for said in (it.text, *it.spellings))), None)
            said = [voice.text(self.state.part(owner, thing), "bare") for voice in voices if thing]
            spellings = frozenset(map(plain, (it.text, *it.spellings, *said)))
            name, note = it.word, None if isinstance(it.note, Slot) else it.note
            is_hidden = is_secret(owner.id) or bool(thing and is_secret(thing.id))
            yield Option(name, it.text, name, spellings, None, note, (it.text,), owner, player, is_hidden)

    def _numbers(self, count: int) -> list[str]:
        """Of so many of the latest entries, and of any that an answer names, however old."""
        asked = [answer for answer in self._answers if re.fullmatch("s?[1-9][0-9]{0,8}", answer)]
        return list(dict.fromkeys((*map(self.moment.number_at, _latest(self.moment, count)), *asked)))

    def _entries(self, numbers: Iterable[str]) -> Iterator[Option]:
        for number in numbers:
            if events := self._events_of(number):
                label = Message("form.an_entry", entry=number, told=events[0].sentence())
                yield Option(number, label, number, is_secret=is_secret(number))

    def _events_of(self, number: str) -> tuple[Event, ...]:
        with suppress(JournalError):
            return self.moment.events_at(self.moment.place_of(number))
        return ()

    def _spends(self) -> list[Option]:
        """Each is told by what it bought. A player's own come first."""
        found: list[Option] = []
        for number in self._numbers(ENTRIES_SEARCHED):
            if moves := [event for event in self._events_of(number) if isinstance(event, Transfer)]:
                sides = {self.state.player_behind(side) for it in moves for side in (it.payer, it.payee)}
                is_mine = self.player and self.player.id in sides
                group = self.player and Message("form.my_spends" if is_mine else "form.other_spends")
                found += (replace(it, group=group) for it in self._entries([number]))
        offered = [it for at, it in enumerate(found) if at < ENTRIES_OFFERED or it.id in self._answers]
        return sorted(offered, key=lambda it: it.group == Message("form.other_spends"))

    def _secrets(self) -> Iterator[Option]:
        """What `reveal` takes: a group or an owner, whole or by name, each part, and the latest entries."""
        state, whole = self.state, WHOLE.in_language(self.language)
        for owner in self.cast:
            things = (it for things in state.parts(owner) for it in things if is_secret(it.id))
            parts, name, group = [state.part(owner, it) for it in things], quote(owner.name), owner.name
            stem = owner.name.rstrip("0123456789")
            if (kin := group_of(state, stem)) and kin[0] == owner:
                label = Message("form.whole_group", names=[it.name for it in kin])
                yield Option(f"{quote(stem)} all", label, f"{quote(stem)} {whole}", group=group)
            if parts or is_secret(owner.id):
                yield Option(f"{name} all", Message("form.whole", name=group), f"{name} {whole}", group=group)
            if parts and is_secret(owner.id):
                yield Option(name, Message("form.name_alone", name=group), name, group=group)
            yield from (Option(reference(it), it, reference(it), group=group) for it in parts)
        for it in self._entries(filter(is_secret, self._numbers(STORY_ENTRIES))):
            if any(event.disclosure(state) for event in self._events_of(it.id)):
                yield Option(it.id, it.label, it.id, group=Message("form.secret_entries"))


def _latest(moment: Moment, count: int) -> range:
    return range(moment.length, 0, -1)[:count]


def _worded(it: Suggestion) -> Option:
    return Option(it.text, it.text, it.word, frozenset(map(plain, it.spellings)))
