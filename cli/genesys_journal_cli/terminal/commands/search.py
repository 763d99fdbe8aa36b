"""`search`: the hits, under their session and scene."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Annotated

from typer import Argument

from genesys_journal import Message, Voice
from genesys_journal.core import Json, simple
from genesys_journal_cli.terminal.invocation import Invocation
from genesys_journal_projections.common import GUTTER, Line, Style, Styled, entry_marks, gutter, unbroken
from genesys_journal_projections.search import Excerpt, Hit
from genesys_journal_projections.search import search as hits_of


def search(
    call: Invocation, words: Annotated[list[str], Argument(metavar="WORDS", help="search.help.words")]
) -> None:
    moment = call.read()
    voice = call.voice(moment)
    hits = hits_of(moment, words, voice, call.session)
    lines = search_lines(hits, words, voice)
    call.answer_on_sessions(moment, map(hit_json, hits), lines, "replay.nothing")


def search_lines(hits: Iterable[Hit], words: Sequence[str], voice: Voice) -> Iterator[Line]:
    count = 0
    for (session, scene), found in groupby(hits, key=lambda hit: (hit.session, hit.scene)):
        place = Message("search.session", it=session) if session else Message("search.preparation")
        yield Line(Styled(voice.say("search.place", place=place, scene=scene), "title"))
        for hit in found:
            count += 1
            yield from _hit_lines(hit, words, voice)
        yield Line()
    quoted = [f"“{word}”" for word in words if simple(word)]
    yield Line(voice.say("search.found" if count else "search.nothing", count=count, words=quoted))


def hit_json(hit: Hit) -> Json:
    return {
        "entry": hit.number,
        "session": hit.session.number if hit.session else None,
        "scene": hit.scene,
        "text": "\n".join(passage.text for passage in hit.told),
        "line": hit.line.text,
        "matches": _matched((*hit.told, hit.line, *hit.earlier_lines)),
        "corrected_by": hit.corrected_by,
        "undone_by": hit.undone_by,
    }


def _hit_lines(hit: Hit, words: Sequence[str], voice: Voice) -> Iterator[Line]:
    """The sentences that match, then the typed lines for as long as a word has yet to be shown."""
    shown = [passage for passage in hit.told if passage.matches] or list(hit.told[:1])
    marks = list(entry_marks(hit.number, hit.corrected_by, voice))
    if hit.undone_by:
        marks.append(Styled(" " + voice.say("search.undone", by=hit.undone_by), "bad"))
    for index, passage in enumerate(shown):
        pieces = _pieces(passage, "struck" if hit.undone_by else "")
        yield Line(*pieces, lead=GUTTER) if index else Line(*pieces, *marks, lead=gutter(hit.number))
    for key, typed in (("search.typed", hit.line), *(("search.was", old) for old in hit.earlier_lines)):
        seen = [simple(match) for match in _matched(shown)]
        unseen = (word for word in map(simple, words) if not any(word in match for match in seen))
        if any(word in simple(typed.text) for word in unseen):
            shown.append(typed)
            yield Line(Styled(voice.say(key) + " ", "dim"), *_pieces(typed, "dim"), lead=GUTTER + "  ")


def _matched(passages: Iterable[Excerpt]) -> list[str]:
    return list(dict.fromkeys(it.text[start:end] for it in passages for start, end in it.matches))


def _pieces(passage: Excerpt, style: Style) -> Iterator[Styled]:
    """A match is marked even where there is no colour."""
    text, done = passage.text, 0
    for start, end in passage.matches:
        yield from (Styled(unbroken(text[done:start]), style), Styled(f"«{text[start:end]}»", "notice"))
        done = end
    yield Styled(unbroken(text[done:]), style)
