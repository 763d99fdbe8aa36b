"""What could be typed next. The verbs' own grammar says what fits, and the state what exists."""

import re
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from operator import itemgetter
from typing import Any, NamedTuple

from genesys_journal.core import ENGLISH, LANGUAGES, JournalError, Owner, State, Voice, limits
from genesys_journal.core.names import Keyword, is_secret, matching, simple
from genesys_journal.core.registry import GAMES
from genesys_journal.games import AWAITED, LIKELY, UNLIKELY, USUAL, Suggestion, Suggestions, game_of
from genesys_journal.games.common import NEED_A_CURRENCY
from genesys_journal.journal.recording.grammar import Amend, Reveal, verbs_of
from genesys_journal.journal.recording.partial import PartialReader
from genesys_journal.journal.timeline.moment import Moment
from genesys_journal.notation import Slot
from genesys_journal.notation.tokens import ALL, PUNCTUATION, QUOTES, THE_MESA, quote, tidy

MOST = 40
_WORD = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]?|[^\s{PUNCTUATION}{QUOTES}]+")
_BEFORE_A_PLUS = re.compile(r"(?:[^\W\d][^+]*)?\+(?=[^\W\d]{2})|[^\W\d][^+]*\+(?=[^\W\d]|$)")
"""In `Vigour+Cl`, the name being typed starts after the plus."""
_BETWEEN_WORDS = re.compile(r"[^\w]+")
_MADE_SECRET = re.compile(rf"^({'|'.join(Amend.verb.spellings)})\s+\S+\s+", re.IGNORECASE)
_COMMON_VERBS = ("note", "scene", "say", "character", "undo", "secret", "star")
_EXACT, _START, _WORD_START, _OTHER_SPELLING, _NUMBERED = range(5)

Place = Suggestions[Any]
Fitting = Iterator[tuple[int, Suggestion]]
"""Offers, each with how well it fits what is typed."""


class Completion(NamedTuple):
    start: int
    """The replacement takes the place of everything from here to the cursor."""
    replacement: str
    display: str
    note: str


def complete(text: str, state: State, language: str = ENGLISH) -> list[Completion]:
    """The likeliest ways to go on from the text before the cursor, best first.

    Given the Mesa's state, it offers secret names only in the lines that can use them.
    """
    if len(text) > limits.LINE_CHARACTERS:
        return []
    start = _start_of_the_last_word(text)
    if summed := _BEFORE_A_PLUS.match(text, start):
        start = summed.end()
    probe = PartialReader(tidy(text[:start]), state, goes_on=True)
    place = _place(probe, state, language, simple(text[start:].strip(QUOTES)))
    if text[:start].endswith("."):
        start, found = _start_of_the_last_word(text[: start - 1]), _after_the_dot(probe, place)
    else:
        found = _search(probe, place)
    unique: dict[str, Suggestion] = {}
    for _, offer in nsmallest(MOST, found, key=lambda it: (it[0], it[1].rank)):
        unique.setdefault(simple(offer.word), offer)
    voice = Voice(language, state)
    completed = ((it, _with_what_follows(text[:start], it.word, place)) for it in unique.values())
    return [Completion(start, written, it.text, voice.text(it.note)) for it, written in completed]


def _start_of_the_last_word(text: str) -> int:
    return next((word.start() for word in _WORD.finditer(text) if word.end() == len(text)), len(text))


def current_form(text: str, state: State, language: str = ENGLISH) -> str:
    """How the verb being typed is written, or nothing before there is one."""
    return Voice(language).text(PartialReader(tidy(text), state).form)


def _place(probe: PartialReader, state: State, language: str, typed: str) -> Place:
    owners = (owner for owner in state.owners.values() if probe.sees_secrets or not is_secret(owner.id))
    subjects = matching(probe.subject.text, owners) if probe.subject else []
    verb, names = next(reversed(probe.verbs_read), None), tuple(name.text for name in probe.names)
    said = verb, probe.after, names, subjects[0] if len(subjects) == 1 else None
    return game_of(state).suggestions(state, language, *said, typed, probe.sees_secrets)


def _search(probe: PartialReader, place: Place) -> Fitting:
    for keyword in probe.keywords:
        rank = UNLIKELY - 1 if keyword in (THE_MESA, ALL) else USUAL
        yield from _fitting(_spelt(keyword, place, "", rank), place)
    for slot in probe.slots:
        yield from _fitting(_offers(slot, place), place)
    if probe.reference:
        yield from _references(probe.reference, place, needs_a_part=Slot("owner") not in probe.slots)


def _offers(slot: Slot, place: Place) -> Iterator[Suggestion]:
    state = place.state
    if slot.kind == "verb":
        ranks, game = place.verb_ranks(), game_of(state)
        useless = () if state.currencies else NEED_A_CURRENCY
        for command in (command for command in verbs_of(game) if command not in useless):
            rank = ranks.get(command.verb, USUAL - 5 * (command.verb.english in _COMMON_VERBS))
            yield from _spelt(command.verb, place, command.help(game, "meaning"), rank)
    if slot.kind in ("player", "keeper"):
        yield from _players(place)
    if slot.kind in ("owner", "keeper"):
        for _, rank, owner in _owners(place, place.typed):
            if slot.kind == "owner" or owner.is_character:
                keeper = state.players.get(owner.keeper) or state.owners.get(owner.keeper)
                yield Suggestion(owner.name, keeper.name if keeper else "", rank, owner.aliases)
    if slot.kind == "thread":
        threads = (thread for thread in reversed(state.threads.values()) if place.sees(thread.id))
        yield from (Suggestion(thread.name, thread.id, written=thread.id) for thread in threads)
    if slot.kind in ("game", "language"):
        yield from (Suggestion(name, written=name) for name in (GAMES if slot.kind == "game" else LANGUAGES))
    yield from place.words(slot)
    if slot.owner and place.subject and slot.kind != "new_name":
        for offer in place.parts(slot.kind, place.subject):
            yield offer._replace(rank=offer.rank - USUAL + LIKELY + 2)


def _spelt(keyword: Keyword, place: Place, note: object, rank: int) -> Iterator[Suggestion]:
    """In the user's language, or in the other one if that is what they have begun."""
    own = keyword.in_language(place.language)
    short = tuple(word for word in keyword.spellings if len(word) == 1)
    if simple(own).startswith(place.typed) or place.typed in short:
        yield Suggestion(own, note, rank, short, own)
    else:
        for word in (keyword.english, keyword.portuguese):
            if simple(word).startswith(place.typed):
                yield Suggestion(word, note, 2 * UNLIKELY, written=word)


def _players(place: Place) -> Iterator[Suggestion]:
    state, ranks, named = place.state, place.player_ranks(), set(map(simple, place.names))
    is_back = place.verb is not None and place.verb.english == "present"
    for player in state.players.values():
        is_unlikely = (player.id in state.absent) != is_back or simple(player.name) in named
        held = state.balance(player.handle) if state.currencies and not state.characters_hold_accounts else ""
        rank = UNLIKELY if is_unlikely else ranks.get(player.id, USUAL)
        yield Suggestion(player.name, held, rank, player.aliases)


def _owners(place: Place, typed: str) -> list[tuple[int, int, Owner]]:
    """With fit and rank. Players' characters come first, then the newest, unless the game knows better."""
    ranks, named = place.owner_ranks(), set(map(simple, place.names))

    def rank(owner: Owner) -> int:
        if place.verb is Reveal.verb and is_secret(owner.id):
            return AWAITED
        if simple(owner.name) in named:
            return UNLIKELY - 1
        is_played = owner.is_character and owner.keeper is not None
        return ranks.get(owner.id, USUAL + (not is_played) + (not owner.is_character))

    fitting = [
        (fit, rank(owner), owner)
        for owner in reversed(place.state.owners.values())
        if (fit := _fit(typed, owner.name, owner.aliases)) is not None and place.sees(owner.id)
    ]
    return sorted(fitting, key=itemgetter(0, 1))[:MOST]


def _references(kind: str, place: Place, *, needs_a_part: bool) -> Fitting:
    """An owner with its dot, or a whole `Owner.Name` from the start of the name alone."""
    for fit, rank, owner in _owners(place, place.typed) if needs_a_part else ():
        yield fit, Suggestion(f"{owner.name}.", "", rank + 3, written=f"{quote(owner.name)}.")
    if place.typed and kind != "new_name":
        for _, rank, owner in _owners(place, ""):
            if owner is not place.subject or not needs_a_part:
                yield from _parts(kind, place, owner, max(rank, LIKELY) + LIKELY - 5 * (rank < LIKELY))


def _after_the_dot(probe: PartialReader, place: Place) -> Fitting:
    """The owner is completed too, so `j.r` is enough even if several names start with a J."""
    for slot in probe.slots:
        owners = _owners(place, simple(slot.owner.text)) if slot.owner and slot.kind != "new_name" else []
        for fit, rank, owner in owners:
            if fit == owners[0][0]:
                yield from _parts(slot.kind, place, owner, rank)


def _parts(kind: str, place: Place, owner: Owner, rank: int) -> Fitting:
    for fit, it in _fitting(place.parts(kind, owner), place):
        text, written = f"{owner.name}.{it.text}", f"{quote(owner.name)}.{it.word}"
        yield fit, it._replace(text=text, written=written, rank=rank + it.rank - USUAL)


def _fitting(offers: Iterable[Suggestion], place: Place) -> Fitting:
    return ((fit, it) for it in offers if (fit := _fit(place.typed, it.text, it.spellings)) is not None)


def _fit(typed: str, name: str, spellings: tuple[str, ...]) -> int | None:
    name = simple(name)
    if name == typed or typed in spellings:
        return _EXACT
    if name.startswith(typed):
        return _START
    if typed in name and f" {typed}" in _BETWEEN_WORDS.sub(" ", name):
        return _WORD_START
    if spellings and any(simple(spelling).startswith(typed) for spelling in spellings):
        return _OTHER_SPELLING
    # `g3` for Goblin3.
    letters = typed.rstrip("0123456789")
    is_numbered = letters not in ("", typed) and name.startswith(letters)
    return _NUMBERED if is_numbered and name.endswith(typed[len(letters) :]) else None


def _with_what_follows(head: str, written: str, place: Place) -> str:
    """The word, and the mark or the keyword that alone can come after it."""
    if head[-1:] in (",", ":", *QUOTES):
        written = f" {written}"
    if written.endswith("."):
        return written
    probe = PartialReader(tidy(head + written), place.state)
    match probe.needed:
        case [":"]:
            return f"{written}: "
        case [Keyword() as keyword]:
            return f"{written} {keyword.in_language(place.language)} "
    return written if "," in probe.wanted and not probe.needed else f"{written} "


def line_to_amend(text: str, moment: Moment) -> list[Completion]:
    typed = re.fullmatch(r"\s*(\w+)\s+(\S+)\s+", text)
    if not typed or simple(typed[1]) not in Amend.verb.spellings:
        return []
    try:
        step = next(moment.steps_from(typed[2]))
    except JournalError:
        return []
    line = _MADE_SECRET.sub("", step.line)
    return [] if step.is_correction or step.is_struck else [Completion(len(text), line, line, "")]
