"""How many keys a line takes at the prompt: as written, with the short forms alone, and with completion.

The typist is practised, and takes the cheapest way to each word: the word, a short form, or some letters and
Tab. Tab takes only the first suggestion. Every key counts, Tab, Enter and the dash before free text included.
Free text does not, nor do `expect` lines, which are checks and no part of play.
"""

from __future__ import annotations

import argparse
import datetime as dt
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from genesys_journal import LineError
from genesys_journal.core.dice import no_dice
from genesys_journal.core.messages import ENGLISH, PORTUGUESE
from genesys_journal.core.names import Name, simple
from genesys_journal.core.state import State
from genesys_journal.games.common.facts import Expect
from genesys_journal.games.game import game_of
from genesys_journal.journal.recording.grammar import read_line, verbs_of
from genesys_journal.journal.recording.handler import Sender, handle
from genesys_journal.journal.timeline.timeline import Timeline
from genesys_journal.notation.files import SourceLine, read_lines
from genesys_journal.notation.reader import Reader
from genesys_journal.notation.tokens import PUNCTUATION, QUOTES, tidy
from genesys_journal.store.sqlite import SQLiteStore
from genesys_journal_cli.terminal.prompt.views import offers

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "tests/examples/10-two-evenings.txt", *sorted(ROOT.glob("sample_sessions/*.txt"))]
SHORT_FORM_LETTERS = 3
PIECES_IN_ONE_TAB = 4
_PIECE = re.compile(rf"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[{PUNCTUATION}]|[^\s{PUNCTUATION}{QUOTES}]+)\s*")
_SENDER = Sender("Mesa", no_dice, lambda: dt.datetime(2026, 1, 1, tzinfo=dt.UTC))


class Typed(NamedTuple):
    keys: str
    line: str


class Counted(NamedTuple):
    keys: str
    written: int
    short: int
    completed: int


class FreeText(Reader):
    """Finds what nothing could complete: the text that ends a line, and phrases being declared."""

    def __init__(self, text: str, state: State) -> None:
        super().__init__(text, state)
        self.starts, self.in_phrases = len(text), 0
        read_line(self)

    def rest(self, *, required: bool = True) -> str:
        self.starts = min(self.starts, self.peek().span.start)
        return super().rest(required=required)

    def free_text(self) -> str:
        self.starts = min(self.starts, self.peek().span.end + 1)
        return super().free_text()

    def phrase(self) -> Name:
        phrase = super().phrase()
        self.in_phrases += len(phrase.text)
        return phrase


def count(path: Path, letters: int = 1) -> list[Counted]:
    """Plays the file twice, as written and as typed, and fails unless the two are the same game."""
    written, typed = Timeline(SQLiteStore.in_memory()), Timeline(SQLiteStore.in_memory())
    lines = [tidy(line.text).strip() for line in read_lines(path)]
    is_portuguese = any(line.startswith(("jogador", "personagem")) for line in lines)
    counted = []
    for line in lines:
        # A correction quotes other lines as they were typed, so events are compared on one journal.
        state, meant = typed.state("mesa"), _events(line, typed.draft())
        _events(line, written)
        free = FreeText(line, state)
        if Expect.verb in free.verbs_read:
            _events(line, typed)
            continue
        body, text = line[: free.starts], line[free.starts :]

        def is_right(attempt: str, text: str = text, meant: object = meant) -> bool:
            try:
                return _events(attempt + text, typed.draft()) == meant
            except LineError:
                return False

        typist = Typist(body, state, PORTUGUESE if is_portuguese else ENGLISH, is_right)
        short, completed = typist.cheapest(None), typist.cheapest(letters)
        if _events(completed.line + text, typed) != meant or typed.state("mesa") != written.state("mesa"):
            raise SystemExit(f"{path.name}: “{completed.line}” is not “{line}”")
        costs = (len(keys) + 1 - free.in_phrases for keys in (body, short.keys, completed.keys))
        counted.append(Counted(completed.keys + text, *costs))
    return counted


def _events(line: str, timeline: Timeline) -> object:
    # As if exported, so that only the notation is counted.
    handled = handle(SourceLine(line, is_exported=True), timeline, _SENDER)
    # As text, since handles that differ only in their names are equal.
    return handled and repr((handled[0].number, handled[0].version.events_for("mesa")))


class Typist:
    def __init__(self, body: str, state: State, language: str, is_right: Callable[[str], bool]) -> None:
        self.pieces: list[str] = _PIECE.findall(body)
        self.state, self.language, self.is_right = state, language, is_right

    def cheapest(self, letters: int | None) -> Typed:
        """`letters` are typed before any Tab. With None, there is no Tab."""
        best = {0: Typed("", "")}
        for index, piece in enumerate(self.pieces):
            keys, line = best[index]
            ways = [(Typed(keys + form, line + form), index + 1) for form in self._short_forms(piece)]
            if letters is not None:
                ways += self._with_tab(best[index], index, letters)
            for way, reached in ways:
                is_cheaper = reached not in best or len(way.keys) < len(best[reached].keys)
                if is_cheaper and self.is_right(way.line + "".join(self.pieces[reached:])):
                    best[reached] = way
        return best[len(self.pieces)]

    def _short_forms(self, piece: str) -> Iterator[str]:
        yield piece
        word, space = simple(piece.strip().strip(QUOTES)), " " * piece.endswith(" ")
        if word in ("vs", "contra", "dice", "dados"):
            yield ""
        for command in verbs_of(game_of(self.state)):
            if word in command.verb.spellings:
                yield from (letter + space for letter in command.verb.spellings if len(letter) == 1)
        for part in filter(str.isalpha, word.split()):
            yield from (part[:size] + space for size in range(SHORT_FORM_LETTERS, len(part) + 1))

    def _with_tab(self, so_far: Typed, index: int, letters: int) -> Iterator[tuple[Typed, int]]:
        for begun in self._beginnings(index, letters):
            text = so_far.line + begun
            if not text or not (found := offers(text, self.state, self.language)):
                continue
            way = Typed(f"{so_far.keys}{begun}\t", text[: found[0].start] + found[0].replacement)
            for reached in range(index + 1, min(index + PIECES_IN_ONE_TAB, len(self.pieces)) + 1):
                following = "".join(self.pieces[reached:])
                if following.startswith(tuple(",.:=")):  # The prompt takes its space back.
                    yield way._replace(line=way.line.rstrip()), reached
                elif self.pieces[reached - 1].endswith(" ") and not way.line.endswith(" "):
                    yield Typed(way.keys + " ", way.line + " "), reached
                else:
                    yield way, reached

    def _beginnings(self, index: int, letters: int) -> Iterator[str]:
        """The start of the word, `g3` for a numbered name, or the start of what follows its dot."""
        words = [simple(piece.strip().strip(QUOTES)) for piece in self.pieces[index : index + 3]]
        for word in [words[0], *(words[2:] if words[1:2] == ["."] else ())]:
            if word[:1].isalpha():
                yield from (word[:size] for size in range(letters, len(word.split()[0]) + 1))
                if word[-1].isdigit():
                    yield word[: max(letters, 1)] + word[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    parser.add_argument("--letters", type=int, default=2, help="the fewest letters typed before a Tab")
    parser.add_argument("--show", action="store_true", help="print each line's keys")
    options = parser.parse_args()
    print(
        f"{'median (mean) keys a line':28}{'lines':>6}{'as written':>14}{'short forms':>14}{'completion':>14}"
    )
    for path in options.files:
        counted = count(path, options.letters)
        for line in counted if options.show else ():
            print(f"{line.completed:4}  {line.keys.replace(chr(9), '⇥')}")
        columns = list(zip(*(line[1:] for line in counted), strict=True))
        figures = "".join(f"{f'{median(keys):g} ({mean(keys):.1f})':>14}" for keys in columns)
        print(f"{path.name:28}{len(counted):6}{figures}")


if __name__ == "__main__":
    main()
