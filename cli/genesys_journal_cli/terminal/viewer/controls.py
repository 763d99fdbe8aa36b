"""Where in the replay the viewer is, and what each key does. Keys have prompt_toolkit's names."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, Self

from genesys_journal import JournalError, Step, Voice
from genesys_journal.core import Frozen, simple
from genesys_journal_projections.replay import Exchange, ReplayPages, landmark

SECONDS_A_LINE = (2.4, 1.6, 1.0, 0.5, 0.2)
"""By speed, from 1."""
_LONGEST_TYPED = 200
_SCROLL = 5
_ALIASES = {" ": "right", "l": "right", "c-m": "right", "c-h": "left", "h": "left", "j": "down", "k": "up"}


class Cursor(Frozen):
    pages: ReplayPages
    exchange: Exchange
    entry: int | None = None
    """Which of its entries, when not the whole exchange."""

    @classmethod
    def at_exchange(cls, pages: ReplayPages, place: int) -> Self | None:
        exchange = pages.nearest(place)
        return cls(pages, exchange) if exchange else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.exchange.steps if self.entry is None else (self.exchange.steps[self.entry],)

    @property
    def start(self) -> int:
        """The place at which its exchange starts."""
        return self.exchange.steps[0].place

    @property
    def place(self) -> int:
        return self.steps[-1].place

    def narrowed_to(self, place: int) -> Self:
        places = [step.place for step in self.exchange.steps]
        return replace(self, entry=places.index(place)) if place in places and len(places) > 1 else self

    def by_exchange(self, direction: int) -> Self | None:
        if direction > 0 and self.steps[-1] is not self.exchange.steps[-1]:
            return replace(self, entry=None)
        exchange = next((self.pages.after if direction > 0 else self.pages.before)(self.start), None)
        return replace(self, exchange=exchange, entry=None) if exchange else None

    def by_entry(self, direction: int) -> Self | None:
        count = len(self.exchange.steps)
        entry = (count - 1 if self.entry is None else self.entry) + direction
        if 0 <= entry < count:
            return replace(self, entry=entry)
        other = self.by_exchange(direction)
        return other and other.narrowed_to(other.exchange.steps[0 if direction > 0 else -1].place)

    def by_session(self, direction: int) -> Self | None:
        starts = [p for p in self.pages.moment.session_places() if self.pages.first <= p <= self.pages.last]
        ahead = [place for place in starts[::direction] if (place - self.start) * direction > 0]
        return self.at_exchange(self.pages, ahead[0]) if ahead else None

    def places_towards(self, direction: int) -> range:
        if direction > 0:
            return range(self.place + 1, self.pages.last + 1)
        return range(self.place - 1, self.pages.first - 1, -1)


class Viewer:
    def __init__(self, cursor: Cursor, voice: Voice) -> None:
        self.cursor, self.voice = cursor, voice
        self.page: Literal["story", "sheets", "help"] = "story"
        self.scroll = 0
        """Rows down from where the page would rest."""
        self.prompt: Literal["go_to", "search"] | None = None
        self.typed = self.sought = self.message = ""
        self.is_playing = self.is_done = False
        self.speed = 3
        self.seeking: tuple[Iterator[int | None], str] | None = None
        """A search under way, and what to say if it finds nothing."""

    def press(self, key: str) -> None:
        self.message, self.seeking = "", None
        if key in ("c-c", "c-d") or (key == "q" and not self.prompt):
            self.is_done = True
        elif self.prompt:
            self._type(key)
        elif key in ("pageup", "pagedown"):
            self.scroll += _SCROLL if key == "pagedown" else -_SCROLL
        elif self.page != "story":
            self._on_a_page(_ALIASES.get(key, key))
        elif key in ("+", "=", "-"):
            self.speed = min(max(self.speed + (-1 if key == "-" else 1), 1), len(SECONDS_A_LINE))
        else:
            self.is_playing = key == "p" and not self.is_playing
            self._on_the_story(_ALIASES.get(key, key))

    def play_on(self) -> None:
        self.is_playing = self._move(self.cursor.by_exchange(1), "end")

    def seek_on(self) -> None:
        """Reads one more stretch, so that keys are heard during a long search."""
        if self.seeking:
            places, failure = self.seeking
            place = next(places, 0)
            if place is not None:
                self.seeking, self.message = None, "" if place else failure
            if place:
                self.go_to(place)

    def go_to(self, place: int) -> None:
        """Or to the nearest, if its entry is not in the story."""
        cursor = Cursor.at_exchange(self.cursor.pages, place)
        self._move(cursor and cursor.narrowed_to(place), "end")
        if self.cursor.place != place:
            number = next(self.cursor.pages.moment.steps_after(place - 1)).number
            self._say("not_told", entry=number)

    def _on_the_story(self, key: str) -> None:
        cursor, pages = self.cursor, self.cursor.pages
        direction = -1 if key in ("left", "up", "C", "S", "N") else 1
        edge = "end" if direction > 0 else "start"
        match key:
            case "right" | "left":
                self._move(cursor.by_exchange(direction), edge)
            case "down" | "up":
                self._move(cursor.by_entry(direction), edge)
            case "s" | "S":
                self._move(cursor.by_session(direction), "no_session")
            case "c" | "C":
                scenes = pages.seek(lambda step: landmark(step) == "scene", cursor.places_towards(direction))
                self._seek(scenes, self.voice.say("replay.viewer.no_scene"))
            case "home" | "end":
                self._move(Cursor.at_exchange(pages, pages.first if key == "home" else pages.last), "end")
            case "n" | "N":
                self._search(direction)
            case "r":
                other = ReplayPages(pages.moment, pages.session, not pages.as_recorded)
                self._move(Cursor.at_exchange(other, cursor.start), "end")
            case "?" | "f1" | "c-i":
                self.page, self.scroll = "sheets" if key == "c-i" else "help", 0
            case "/":
                self.prompt, self.typed = "search", ""
            case _ if key == "g" or key.isdecimal():
                self.prompt, self.typed = "go_to", key.strip("g")

    def _on_a_page(self, key: str) -> None:
        if key in ("down", "up"):
            self.scroll += 1 if key == "down" else -1
        elif key in ("right", "left") and self.page == "sheets":
            self._on_the_story(key)
        else:
            self.page, self.scroll = "story", 0

    def _type(self, key: str) -> None:
        if key == "c-h" and self.typed:
            self.typed = self.typed[:-1]
        elif key in ("escape", "c-h"):
            self.prompt = None
        elif key in ("c-m", "c-j"):
            prompt, self.prompt, typed = self.prompt, None, self.typed.strip()
            if prompt == "search":
                self.sought = typed or self.sought
                self._search(1)
            elif typed:
                try:
                    self.go_to(self.cursor.pages.place_of(typed))
                except JournalError as error:
                    self.message = error.explain(self.voice.language)
        elif len(key) == 1:
            self.typed = (self.typed + key)[:_LONGEST_TYPED]

    def _search(self, direction: int) -> None:
        words, pages = simple(self.sought).split(), self.cursor.pages
        if not words:
            self._say("no_search")
            return

        edge = pages.first if direction > 0 else pages.last
        round_again = range(edge, self.cursor.place + direction, direction)
        ahead = self.cursor.places_towards(direction)
        found = pages.seek_words(words, self.voice, [ahead, round_again])
        self._seek(found, self.voice.say("replay.viewer.not_found", words=self.sought))

    def _seek(self, places: Iterator[int | None], failure: str) -> None:
        self.seeking = places, failure
        self._say("seeking")
        # What is near is found before the next key, even one that was typed ahead.
        self.seek_on()
        self.seek_on()

    def _move(self, cursor: Cursor | None, otherwise: str) -> bool:
        if cursor:
            self.cursor, self.scroll = cursor, 0
        else:
            self._say(otherwise)
        return cursor is not None

    def _say(self, key: str, **params: object) -> None:
        self.message = self.voice.say(f"replay.viewer.{key}", **params)
