"""The entries that hold some words, in what was typed or in what it is told as."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from genesys_journal import Event, Handle, Moment, Part, Session, State, Step, Voice
from genesys_journal.core import Frozen
from genesys_journal.core.names import Named, simple
from .history import earlier_lines, last_version
from .telling import sentences

Span = tuple[int, int]


class Excerpt(Frozen):
    text: str
    matches: tuple[Span, ...]
    """Where the words are, in order and without overlaps."""


class Hit(Frozen):
    number: str
    session: Session | None
    scene: str | None
    told: tuple[Excerpt, ...]
    line: Excerpt
    earlier_lines: tuple[Excerpt, ...]
    corrected_by: str | None
    undone_by: str | None


def search(moment: Moment, words: Sequence[str], voice: Voice, session: int | None = None) -> Iterator[Hit]:
    """Entries with every one of `words`, oldest first. A word with spaces in it is a phrase."""
    wanted = [_pattern(word) for word in words if simple(word)]
    if not wanted:
        return
    state = moment.state
    former = {thing.id: thing.aliases for thing in _named(state) if thing.id in state.renamed}
    for step in moment.steps(session):
        if step.is_withdrawn:
            continue
        last, earlier = last_version(step), earlier_lines(step)
        told = [voice.text(sentence) for sentence in sentences(last.events)]
        everything = "\0".join((step.line, *told, *earlier)).translate(_SIMPLE)
        marked = list(wanted)
        for pattern in wanted:
            renamed = _once_called(pattern, last.events, state, former) if state.renamed else []
            if not renamed and not pattern.search(everything):
                break
            marked += [_pattern(name) for name in renamed if simple(name)]
        else:
            yield Hit(
                step.number,
                step.during,
                step.after.scene,
                tuple(_excerpt(text, marked) for text in told),
                _excerpt(step.line, wanted),
                tuple(_excerpt(text, wanted) for text in earlier),
                last.corrected_by,
                None if isinstance(last, Step) else last.undone_by,
            )


class _Simplified(dict[int, str]):
    """`simple`, one character at a time, so that a match can be traced back to the text as it was written."""

    def __missing__(self, code: int) -> str:
        self[code] = " " if chr(code).isspace() else simple(chr(code))
        return self[code]


_SIMPLE = _Simplified()


def _pattern(word: str) -> re.Pattern[str]:
    return re.compile(" +".join(map(re.escape, simple(word).split())))


def _named(state: State) -> Iterator[Named]:
    yield from state.players.values()
    for owner in state.owners.values():
        yield owner
        yield from chain.from_iterable(state.parts(owner))


def _once_called(
    pattern: re.Pattern[str], events: Sequence[Event], state: State, former: dict[str, tuple[str, ...]]
) -> list[str]:
    """Today's names of the things in these events that used to have a name that matches."""
    things: list[Handle | Part] = [handle for event in events for handle in event.mentions(Handle)]
    things += [part for event in events for part in event.mentions(Part)]
    return [
        state.renamed[thing.id]
        for thing in things
        if thing.id in state.renamed
        and any(pattern.search(simple(name)) for name in (thing.name, *former.get(thing.id, ())))
    ]


def _excerpt(text: str, patterns: Sequence[re.Pattern[str]]) -> Excerpt:
    plain = text.translate(_SIMPLE)
    found = sorted(match.span() for pattern in patterns for match in pattern.finditer(plain))
    if not found:
        return Excerpt(text, ())
    origins = [index for index, character in enumerate(text) for _ in _SIMPLE[ord(character)]] + [len(text)]
    spans: list[Span] = []
    for first, after in found:
        # The end takes in a trailing accent, and the whole of a letter that becomes several.
        start, end = origins[first], max(origins[after], origins[after - 1] + 1)
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return Excerpt(text, tuple(spans))
