"""How a draft starts: with the verb, and with whoever is named before it."""

from collections.abc import Iterator

from genesys_journal.core import (
    Owner,
    Player,
)
from genesys_journal.notation import BY, OF, THE_MESA, WITH, quote
from .draft import GAP, LEFT_OUT, Draft
from .search import Search
from .sentence import Found
from .words import NOTHING


def starts(search: Search) -> Iterator[Draft]:
    verb, sentence = search.verb, search.sentence
    text = search.head + search.command.verb.in_language(search.language)
    draft = Draft(text, frozenset(range(verb.start, verb.end)), verb.end)
    first = next((at for at in range(verb.start) if at not in search.idle or search.names_at(at)), None)
    subjects = [] if first is None else search.names_at(first)
    before = set(search.left_in(draft)).intersection(range(verb.start))
    if search.is_restated and not before - {at for it in sentence.cast for at in range(it.start, it.end)}:
        return
    if verb.thing.kind == "implied":
        yield from _without_a_verb(search, draft._replace(cost=GAP))
        return
    if verb.start == verb.end:  # Only a colon, which a name must stand before.
        yield from [draft._replace(subject=first)] if any(it.end == verb.start for it in subjects) else []
        return
    mesa = [] if subjects else [it for it in search.naming.keyword(THE_MESA) if it.start == first]
    if mesa:
        yield draft._replace(used=draft.used.union(range(*mesa[-1][:2])), to_check=(None,))
    elif not subjects or first in search.idle:
        yield draft
    if search.naming.other_words(OF):
        yield from _with_a_keeper(search, draft, subjects)
    if subjects and verb.thing.kind == "does":
        yield draft._replace(subject=first)
    for it in subjects:
        if it.end <= verb.start and not it.is_begun:
            aside = draft._replace(used=draft.used.union(range(it.start, it.end)), cost=LEFT_OUT)
            yield aside._replace(to_check=(it.thing,))
            player = it.thing if isinstance(it.thing, Player) else search.state.controller(it.thing.handle)
            if player and NOTHING in sentence.vocabulary.phrases(f"in.{search.name}.by"):
                suffix = f" {BY.in_language(search.language)} {quote(player.name)}"
                yield aside._replace(suffix=suffix, cost=2 * LEFT_OUT)


def _with_a_keeper(
    search: Search, draft: Draft, subjects: list[Found[Owner] | Found[Player]]
) -> Iterator[Draft]:
    """“Ana plays Mara”, and “the character of Ana is Mara”."""
    end = search.verb.end
    after = [it for it in search.names_at(end + 1) if end in search.naming.of and it.end in search.idle]
    for it in (*(it for it in subjects if it.end <= search.verb.start), *after):
        words = range(it.start - (it in after), it.end)
        if not it.is_begun and it.end not in search.sentence.articles - {search.verb.start - 1}:
            yield draft._replace(used=draft.used.union(words), last=max(end, it.end), keeper=it.thing)


def _without_a_verb(search: Search, draft: Draft) -> Iterator[Draft]:
    """In “Tom picks the lock with Sleight against Good”, the deed is the line's free text."""
    yield draft
    sentence = search.sentence
    named = {at for it in sentence.cast for at in range(it.start, it.end)}
    others = sentence.covered_by(sentence.vocabulary.phrases("not", "was"))
    others |= sentence.covered_by(sentence.vocabulary.verbs) - sentence.small_words
    for it in search.names_at(min(named, default=0)):
        for means in search.naming.keyword(WITH):
            deed = range(it.end, means.start)
            is_plain = all(search.words[at].isalpha() and at not in named for at in deed)
            if deed and is_plain and others.isdisjoint(deed):
                yield draft._replace(used=frozenset(deed), remark=sentence.typed(deed.start, deed.stop))
