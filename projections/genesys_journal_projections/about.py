"""Who was that, and when did we last meet? What the story says of a character, an Element or a player."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace

from genesys_journal import Handle, Message, Moment, Voice
from genesys_journal.core import Frozen, Owner, Player, is_secret, maker_of, simple
from genesys_journal.core.names import exactly, matching
from genesys_journal.games.common.cast import the_one
from .common import GUTTER, Beat, Line, Styled, Weight, entry_marks, gutter, section, session_title
from .recap.common_beats import NOTE, QUOTE
from .recap.gathering import stories_of
from .recap.happenings import NEWCOMER, Happening, Story, typed_in
from .recap.naming import Usage
from .recap.phrases import listed
from .recap.story import Item, SessionStory
from .recap.teller import Sentence, Teller
from .recap.writing import title_of

SOON = 12
WORDS_IN_A_HEADING = 8
MOST_ENTRIES = 80
"""Unless all are asked for, it tells the latest sessions that come to no more entries than this."""


class Sighting(Frozen):
    entry: str
    session: int | None
    scene: str


class SessionPart(Frozen):
    session: int | None
    heading: str
    did: Sequence[Sentence]
    said: Sequence[Sentence]
    notes: Sequence[Sentence]


class About(Frozen):
    who: Handle = field(repr=False)
    name: str
    what: str
    secret: bool
    entered: str
    first_seen: Sighting | None
    last_seen: Sighting | None
    sessions: Sequence[SessionPart]
    earlier_sessions: int
    ties: dict[str, list[Handle]]
    threads: Sequence[Sentence]


class Subject(Owner):
    """Something that heads a note, as in “Old Mill: dark at night”, and has no sheet."""


class _Known:
    """The ids under which the story knows somebody, and the words that mean them, in their simple form."""

    def __init__(self, who: Owner | Player, story: Story) -> None:
        self.who, self.story = who, story
        state, language = story.today, story.voice.language
        ids = {who.id, *(it.id for it in state.owners.kept_by(who.id) if isinstance(who, Player))}
        self.ids = ids | {secret for secret, public in state.revealed.items() if public in ids}
        self.found_by = {who.id} if isinstance(who, Player) else self.ids
        idle = {*listed(language, "openers"), *listed(language, "titles")}
        full_names = (who.name, *who.aliases, state.called.get(who.id, who.name))
        names = {name.rstrip("0123456789") or name for name in full_names}
        self.words, is_a_character = set(map(simple, names)), isinstance(who, Owner) and who.is_character
        for word in (it for name in names for it in name.split() if it.istitle() and len(it) > 1):
            namesakes = {it.id for it in state.owners.named_like(word) if word in it.name.split()}
            is_telling = word.lower() in listed(language, "roles") or word.lower() not in idle
            if is_a_character and is_telling and namesakes <= self.ids:
                self.words.add(simple(word))

    def is_in(self, text: str) -> bool:
        return any(re.search(rf"(?<!\w){re.escape(word)}s?(?!\w)", simple(text)) for word in self.words)


def about(
    moment: Moment, typed: str, language: str, *, session: int | None = None, whole: bool = False
) -> About:
    story = Story(moment, language)
    return about_one(story, _find(story, typed), session=session, whole=whole)


def about_one(story: Story, who: Owner | Player, *, session: int | None = None, whole: bool = False) -> About:
    known, moment = _Known(who, story), story.moment
    seen = {place for key in known.found_by for place in story.places([f"<{key}>"])}
    # Whatever names “Irmã Benta” also names “Benta”.
    words = (it for it in known.words if known.words.isdisjoint({*it.split()} - {it}))
    spoken_of = {place for word in words for place in story.places([word])}
    starts, places = moment.session_places(), sorted(seen | spoken_of)
    if session:
        places = [place for place in places if bisect_right(starts, place) == session]
    elif not (whole or isinstance(who, Subject)):
        places = _latest(places, starts)
    rows = list(story.rows_at(sorted({*places, *_revising(story.rows_at(places), moment)})))
    ends = story.rows_at(sorted({min(seen), max(seen)})) if seen else ()
    left_out = {bisect_right(starts, at) for at in seen} - {0, *(bisect_right(starts, at) for at in places)}
    return _told(known, rows, ends, 0 if session else len(left_out))


def _latest(places: list[int], starts: list[int]) -> list[int]:
    if len(places) <= MOST_ENTRIES:
        return places
    since = min(bisect_right(starts, places[-MOST_ENTRIES - 1]), bisect_right(starts, places[-1]) - 1)
    return [place for place in places if since < 0 or place >= starts[since]]


def _revising(rows: Iterable[Happening], moment: Moment) -> Iterator[int]:
    """The places of what may change how these are told: a star, a veto, or a Consequence soon after."""
    for row in rows:
        place = moment.place_of(row.entry)
        yield from moment.places_recalling(row.entry)
        yield from range(place + 1, min(place + SOON, moment.length) + 1) if row.fights else ()


class StoryInMemory(Story):
    """It is read once, for a page or a book that asks about every name."""

    def __init__(self, moment: Moment, language: str, session: int | None = None) -> None:
        super().__init__(moment, language)
        self.at = {moment.place_of(row.entry): row for row in self.rows_in(session)}
        self._by_key: defaultdict[str, list[int]] = defaultdict(list)
        for place, row in self.at.items():
            for key in set(_keys(self.words(row))):
                self._by_key[key].append(place)

    def places(self, containing: Sequence[str]) -> list[int]:
        """It goes by the last word alone, so the caller still checks."""
        keys = _keys(" ".join(containing))
        return self._by_key[keys[-1]] if keys else []

    def rows_at(self, places: Sequence[int]) -> Iterator[Happening]:
        return (self.at[place] for place in places if place in self.at)

    def owners(self) -> list[Owner]:
        """Those that the rows name, whether or not they are still in the game."""
        state = self.today
        found = {it.id: it for row in self.at.values() for it in row.newcomers}
        named = (it.id for row in self.at.values() for it in row.named)
        found |= {key: state.owners[key] for key in named if key in state.owners}
        return [it for it in found.values() if it.id not in state.revealed]


def _keys(words: str) -> list[str]:
    return [key.removesuffix("s") for key in re.findall(r"<[\w.]+>|\w+", words)]


def _find(story: Story, typed: str) -> Owner | Player:
    state = story.today
    bare = re.sub(r"(?i)^(?:o|a|os|as|the) +", "", typed.strip())
    called = (state.owners.get(key) for key, words in state.called.items() if simple(words) == simple(typed))
    if owner := state.owners.get(typed) or state.players.get(typed) or next(filter(None, called), None):
        return owner
    cast: list[Owner | Player] = [*state.owners.named_like(typed), *state.owners.named_like(bare)]
    cast += state.players.values()
    if found := exactly(typed, cast) or exactly(bare, cast):
        return found
    places = story.places([NEWCOMER, *simple(bare).split()[:3]]) or story.places([NEWCOMER, f"<{typed}>"])
    gone = (it for row in story.rows_at(places[-50:]) for it in row.newcomers)
    cast += (it for it in gone if it.id not in state.owners and it.id not in state.revealed)
    fitting = [it for it in cast if it.id == typed] or matching(bare, dict.fromkeys(cast))
    fitting = fitting or [*matching(bare, _subjects(story, bare))]
    are_copies = len({simple(it.name).rstrip("0123456789") for it in fitting}) == 1
    return fitting[0] if are_copies else the_one(typed, fitting, state)


def _subjects(story: Story, typed: str) -> list[Subject]:
    found: dict[str, Subject] = {}
    for row in story.rows_at(story.places(simple(typed).split()[:3])):
        for name in (it for note in row.text_of(NOTE) for it in note.split(": ")[:-1]):
            if len(name.split()) <= WORDS_IN_A_HEADING:
                found.setdefault(simple(name), Subject(f"{row.entry}.note", name, is_character=False))
    return list(found.values())


def _told(known: _Known, rows: list[Happening], ends: Iterable[Happening], left_out: int) -> About:
    story, who = known.story, known.who
    state, voice = story.today, story.voice
    stories = stories_of(map(_with_its_note, rows), story.moment)
    parts = (_part(known, it, Teller(voice.language, state, Usage(it.texts))) for it in stories)
    ties: defaultdict[str, dict[Handle, None]] = defaultdict(dict)
    for kind, one, other in _ties(stories, rows):
        if (one.id in known.ids) != (other.id in known.ids):
            is_first = one.id in known.ids
            ties[kind if is_first or kind == "fought" else f"{kind}_by"][other if is_first else one] = None
    for held in state.owners.kept_by(who.id):
        ties["owned" if isinstance(who, Owner) else "plays"][held.handle] = None
    seen = [Sighting(it.entry, it.session.number if it.session else None, it.scene) for it in ends]
    keeper = state.players.get(key := getattr(who, "keeper", None) or "") or state.owners.get(key)
    kind = "player" if isinstance(who, Player) else "character" if who.is_character else "element"
    kind = "subject" if isinstance(who, Subject) else kind
    what = [voice.say(f"about.{kind}.{'kept' if keeper else 'free'}", keeper=keeper and keeper.handle)]
    if type(who) is Owner and who.id not in state.owners:
        what.append(voice.say("about.gone"))
    names = [*who.aliases, *filter(None, [state.called.get(who.id)])]
    what += [getattr(who, "concept", ""), voice.say("about.also", names=names) if names else ""]
    return About(
        who.handle,
        voice.text(who.handle),
        " · ".join(filter(None, what)),
        is_secret(who.id),
        maker_of(who.id),
        next(iter(seen), None),
        next(reversed(seen), None),
        [part for part in parts if part.did or part.said or part.notes],
        left_out,
        {kind: list(others) for kind, others in ties.items()},
        [Sentence(it.name, (it.id,)) for it in state.threads.values() if known.is_in(it.name)],
    )


def _with_its_note(row: Happening) -> Happening:
    """No recap tells an imported note, and here it is wanted."""
    beat = row.told[0] if row.told else None
    if isinstance(beat, Beat) and beat.message.key == NOTE and beat.weight == Weight.ROUTINE:
        return replace(row, told=(replace(beat, weight=Weight.DETAIL),))
    return row


def _part(known: _Known, story: SessionStory, teller: Teller) -> SessionPart:
    found: defaultdict[str, list[Item]] = defaultdict(list)
    for item in story.items:
        key, is_named = item.beat.message.key, any(map(known.is_in, typed_in(item.beat.message)))
        is_theirs = not known.ids.isdisjoint((*item.beat.about, *(it.id for it in item.beat.mentions())))
        if is_theirs and key != NOTE:
            found["said" if key == QUOTE else "did"].append(item)
        elif is_named:
            found["notes"].append(item)
    said = [Sentence(f"“{it.beat.message.params['text']}”", it.entries) for it in found["said"]]
    session = story.session and replace(story.session, title=title_of(story.session))
    heading, number = session_title(session, Voice(teller.language)), session.number if session else None
    did, notes = teller.sentences(found["did"]), teller.sentences(found["notes"])
    return SessionPart(number, heading, did, said, notes)


def _ties(stories: list[SessionStory], rows: list[Happening]) -> Iterator[tuple[str, Handle, Handle]]:
    yield from (("helped", *pair) for row in rows for pair in row.helps)
    yield from (("fought", *pair) for row in rows for pair in row.fights)
    for beat in (item.beat for story in stories for item in story.items):
        holders = (beat.subject, beat.message.params.get("keeper"), beat.message.params.get("giver"))
        if isinstance(thing := beat.message.params.get("thing"), Handle):
            yield from (("owned", holder, thing) for holder in holders if isinstance(holder, Handle))


def about_lines(it: About, voice: Voice) -> Iterator[Line]:
    def numbered(sentence: Sentence) -> Line:
        return Line(sentence.text, lead=gutter(next(iter(sentence.entries), "")))

    yield Line(Styled(it.name, "title"), *entry_marks(it.who.id, None, voice))
    yield Line(it.what)
    for kind, seen in (("first_seen", it.first_seen), ("last_seen", it.last_seen)):
        if seen:
            place = where(seen.session, seen.scene)
            yield Line(voice.say(f"about.{kind}", where=place), lead=gutter(seen.entry))
    yield from (Line(voice.say(f"about.tie.{kind}", others=others)) for kind, others in it.ties.items())
    yield from section(voice.say("recap.label.open"), map(numbered, it.threads), "title")
    for part in it.sessions:
        yield from (Line(), Line(Styled(part.heading, "title")), *map(numbered, part.did))
        for kind, sentences in (("said", part.said), ("notes", part.notes)):
            if sentences:
                yield Line(Styled(voice.say(f"about.{kind}"), "dim"), lead=GUTTER)
            yield from map(numbered, sentences)


def where(session: int | None, scene: str = "") -> Message:
    return Message("about.in_session" if session else "about.outside", session=session, scene=scene)
