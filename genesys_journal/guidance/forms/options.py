"""What there is to choose from for each kind of field, before the rules have had their say."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from genesys_journal.core import ENGLISH, LANGUAGES, Event, Frozen, JournalError, Message, Owner, State, View
from genesys_journal.core.messages import Voice, catalogue_page
from genesys_journal.core.names import Handle, Keyword, exactly, is_secret, simple
from genesys_journal.core.registry import GAMES
from genesys_journal.games import Suggestion, Suggestions, game_of, on_stage, title_of
from genesys_journal.games.common import Transfer
from genesys_journal.games.common.cast import group_of
from genesys_journal.journal.recording.grammar import WHOLE
from genesys_journal.journal.recording.rehearsal import Rehearsal
from genesys_journal.notation import Slot, quote
from genesys_journal.notation.tokens import QUOTES, reference

STORY_ENTRIES = 100
"""How many of the last entries a page shows, and a form takes its cast from."""
ENTRIES_SEARCHED = 500
"""For a spend to question, and for the entry that a retry may have made."""
ENTRIES_OFFERED = 30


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


class Place(Frozen):
    """Where a line has got to."""

    verb: Keyword | None = None
    after: Keyword | str | None = None
    names: tuple[str, ...] = ()
    subject: Owner | None = None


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

    def __init__(
        self, rehearsal: Rehearsal, language: str, player: Handle | None, answers: Iterable[str] = ()
    ) -> None:
        view: View = "players" if player else "mesa"
        self.moment, self.state = rehearsal.moment(view), rehearsal.state(view)
        self.language, self.player = language, player
        self.game, self._answers = game_of(self.state), tuple(answers)
        self._known: dict[tuple[str | Keyword, Place], list[Option]] = {}

    def options(self, kind: str | Keyword, place: Place) -> list[Option]:
        key = kind, place if isinstance(kind, str) and kind[0] in "./@" else Place()
        if key not in self._known:
            self._known[key] = list(self._options(*key))
        return self._known[key]

    @cached_property
    def cast(self) -> list[Owner]:
        """Those on stage and those that the answers name, each with what it holds."""
        moment, owners = self.moment, self.state.owners
        places = range(max(1, moment.length - STORY_ENTRIES + 1), moment.length + 1)
        named = (
            handle for at in places for event in moment.events_at(at) for handle in event.mentions(Handle)
        )
        names = {plain(re.split(r'\.(?=(?:[^"]*"[^"]*")*[^"]*$)| all$', it)[0]) for it in self._answers if it}
        asked = filter(None, (exactly(name, owners.named_like(name)) for name in names))
        holders = (*on_stage(self.state, named), *asked)
        return list(dict.fromkeys(it for holder in holders for it in (holder, *owners.kept_by(holder.id))))

    def _options(self, kind: str | Keyword, place: Place) -> Iterable[Option]:
        state = self.state
        if isinstance(kind, Keyword):
            return [Option(kind.english, label_of(state, kind.english.lower()) or kind, kind, kind.spellings)]
        if kind[0] == "@":
            return map(_worded, self._suggestions(place).in_order(Slot(kind[1:])))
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
        return self._entries(self._numbers(range(self.moment.length, 0, -1)[:ENTRIES_OFFERED]))

    def _suggestions(self, place: Place) -> Suggestions[Any]:
        said = place.verb, place.after, place.names, place.subject
        return self.game.suggestions(self.state, self.language, *said, "", self.player is None)

    def _owner(self, owner: Owner) -> Option:
        name, player = quote(owner.name), self.state.controller(owner.handle)
        return Option(
            name,
            owner.name,
            name,
            names=(owner.name,),
            owner=owner,
            player=player,
            is_secret=is_secret(owner.id),
        )

    def _parts(self, kind: str, place: Place) -> Iterator[Option]:
        """`/kind` are the subject's, and `.kind` are everyone's, with the subject's first."""
        voices = [Voice(language, self.state) for language in LANGUAGES]
        subject, suggestions = place.subject, self._suggestions(place)
        near = (subject.id, subject.keeper) if subject else ()
        everyone = sorted(
            self.cast, key=lambda it: (it != subject, it.id not in near and it.keeper not in near[:1])
        )
        for owner in everyone if kind[0] == "." else filter(None, [subject]):
            things = [thing for things in self.state.parts(owner) for thing in things]
            for it in sorted(suggestions.parts(kind[1:], owner), key=lambda it: it.rank):
                thing = next(filter(None, (exactly(said, things) for said in (it.text, *it.spellings))), None)
                # The page and the line may be in two languages.
                said = [voice.text(self.state.part(owner, thing), "bare") for voice in voices if thing]
                name, spellings = (
                    it.written or quote(it.text),
                    set(map(plain, (it.text, *it.spellings, *said))),
                )
                if kind[0] == ".":
                    whole = {f"{plain(owner.name)}.{spelling}" for spelling in spellings}
                    name, spellings = (
                        f"{quote(owner.name)}.{name}",
                        whole | (spellings if owner == subject else set()),
                    )
                yield Option(
                    name,
                    it.text,
                    name,
                    frozenset(spellings),
                    owner.name if kind[0] == "." else None,
                    None if isinstance(it.note, Slot) else it.note,
                    (owner.name, it.text) if kind[0] == "." else (it.text,),
                    owner,
                    self.state.controller(owner.handle),
                    is_secret(owner.id) or bool(thing and is_secret(thing.id)),
                )

    def _numbers(self, places: Iterable[int]) -> list[str]:
        """And any entry that an answer names, however old."""
        asked = [answer for answer in self._answers if re.fullmatch("s?[1-9][0-9]{0,8}", answer)]
        return list(dict.fromkeys((*map(self.moment.number_at, places), *asked)))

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
        for number in self._numbers(range(self.moment.length, 0, -1)[:ENTRIES_SEARCHED]):
            events = self._events_of(number)
            if moves := [event for event in events if isinstance(event, Transfer)]:
                sides = {self.state.player_behind(side) for it in moves for side in (it.payer, it.payee)}
                group = self.player and Message(
                    "form.my_spends" if self.player.id in sides else "form.other_spends"
                )
                label = Message("form.an_entry", entry=number, told=events[0].sentence())
                found.append(Option(number, label, number, group=group, is_secret=is_secret(number)))
        offered = [it for at, it in enumerate(found) if at < ENTRIES_OFFERED or it.id in self._answers]
        return sorted(offered, key=lambda it: it.group == Message("form.other_spends"))

    def _secrets(self) -> Iterator[Option]:
        """What `reveal` takes: a group or an owner, whole or by name, each part, and the latest entries."""
        state, whole = self.state, WHOLE.in_language(self.language)
        for owner in self.cast:
            things = (it for things in state.parts(owner) for it in things if is_secret(it.id))
            parts, name, group = [state.part(owner, it) for it in things], quote(owner.name), owner.name
            if (kin := group_of(state, owner.name.rstrip("0123456789"))) and kin[0] == owner:
                stem, label = (
                    quote(group.rstrip("0123456789")),
                    Message("form.whole_group", names=[it.name for it in kin]),
                )
                yield Option(f"{stem} all", label, f"{stem} {whole}", group=group)
            if parts or is_secret(owner.id):
                yield Option(f"{name} all", Message("form.whole", name=group), f"{name} {whole}", group=group)
            if parts and is_secret(owner.id):
                yield Option(name, Message("form.name_alone", name=group), name, group=group)
            yield from (Option(reference(it), it, reference(it), group=group) for it in parts)
        numbers = self._numbers(range(self.moment.length, 0, -1)[:STORY_ENTRIES])
        told = (
            it
            for it in reversed(numbers)
            if is_secret(it) and any(e.disclosure(state) for e in self._events_of(it))
        )
        for it in islice(self._entries(reversed(list(told))), ENTRIES_SEARCHED):
            yield Option(it.id, it.label, it.id, group=Message("form.secret_entries"))


def _worded(it: Suggestion) -> Option:
    return Option(it.text, it.text, it.written or quote(it.text), frozenset(map(plain, it.spellings)))
