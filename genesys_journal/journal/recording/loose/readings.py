"""Finds the strict lines that use up every word of a loose one, the plainest first."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from genesys_journal.core import (
    ENGLISH,
    PORTUGUESE,
    nearest,
)
from genesys_journal.games import Command
from genesys_journal.notation import VS
from .draft import RIVAL, UNKNOWN, Draft
from .openings import starts
from .search import Search
from .sentence import Found, Sentence
from .steps import following
from .words import Phrase, VerbPhrase

# Past the first number, only plain drafts go on, and the rivals of a reading.
MOST_DOUBTS, MOST_DRAFTS = 150, 1500
PLAIN = 3.0


class Readings(NamedTuple):
    whole: list[tuple[Search, Draft]]
    """The plainest, and their rivals."""
    is_thorough: bool = True
    closest: tuple[Search, list[int]] | None = None
    """The verb that left the fewest words over, and those words."""


def readings(sentence: Sentence, head: str) -> Readings:
    found = _readings(_searches(sentence, head))
    if all(draft.gaps or draft.is_doubtful for _, draft in found.whole) and found.is_thorough:
        for search in _searches_without_a_verb(sentence, head):
            implied = _readings([search])
            if sure := [it for it in implied.whole if not (it[1].gaps or it[1].is_doubtful)]:
                return implied._replace(whole=sure)
    return found


def _readings(searches: Iterable[Search]) -> Readings:
    closest: tuple[Search, list[int]] | None = None
    waiting: list[tuple[float, int, Search, Draft]] = []
    order, seen, cheapest = count(), set[object](), dict[object, float]()
    for search in searches:
        verb = search.verb
        for draft in starts(search):
            draft = draft._replace(
                is_doubtful=verb.is_begun or _is_passive(search), cost=draft.cost + UNKNOWN * verb.is_begun
            )
            heappush(waiting, (draft.cost, next(order), search, draft))
    found: list[tuple[Search, Draft]] = []
    limit, has_one = 2 * UNKNOWN, False
    while waiting and len(seen) < MOST_DRAFTS:
        cost, _, search, draft = heappop(waiting)
        if cost > limit:
            waiting.clear()
            break
        if len(seen) > MOST_DOUBTS and (draft.is_doubtful or draft.gaps or (cost > PLAIN and not has_one)):
            continue
        # Of the orders in which the same words can come to the same place, only the best go on.
        place = draft._replace(
            text="",
            cost=0,
            named=tuple(sorted(draft.named)),
            gaps=tuple(it._replace(start=0, end=0) for it in draft.gaps),
        )
        key = id(search), place, tuple(search.probe(draft.text).wanted)
        if (key, draft.text) in seen or cost > cheapest.setdefault(key, cost):
            continue
        seen.add((key, draft.text))
        left = search.left_in(draft)
        if (
            not (draft.is_doubtful or draft.gaps or search.verb.start in search.sentence.small_words)
            and left
            and (not closest or len(left) < len(closest[1]))
        ):
            closest = search, left
        if not left and search.finished(draft):
            found.append((search, draft))
            has_one |= not (draft.gaps or draft.is_doubtful)
            limit = min(limit, cost + RIVAL * (1 + bool(draft.gaps or draft.is_doubtful)))
        for it in following(search, draft, may_lack=len(seen) <= MOST_DOUBTS):
            heappush(waiting, (it.cost, next(order), search, it))
    return Readings(sorted(found, key=lambda it: (it[1].cost, -len(it[1].used))), not waiting, closest)


def _is_passive(search: Search) -> bool:
    """In “Ana was paid 1 PCN” it is not she who pays."""
    phrases, verb = search.sentence.vocabulary.phrases, search.verb
    has_a_doer = verb.thing.kind == "does" and (search.name,) in phrases("with_a_doer")
    is_after_was = any(it.end == verb.start for it in search.sentence.phrases(phrases("was")))
    return has_a_doer and is_after_was and search.words[verb.start].endswith(("ed", "id", "ent", "ost"))


def _searches(sentence: Sentence, head: str) -> Iterator[Search]:
    for verb in _verbs(sentence):
        yield Search(sentence, verb, head)
        if verb.thing.brings:
            at = sentence.tokens[verb.end - 1].span.end
            text = f"{sentence.text[:at]} {verb.thing.brings}{sentence.text[at:]}"
            yield Search(Sentence(text, sentence.state, sentence.vocabulary), verb, head)


def _searches_without_a_verb(sentence: Sentence, head: str) -> Iterator[Search]:
    for command, signs in sentence.vocabulary.implied.items():
        for sign in sentence.phrases(signs)[:1]:
            language = PORTUGUESE if sign.thing[0] == VS.portuguese else ENGLISH
            yield Search(sentence, Found(0, 0, VerbPhrase(command, language, "implied")), head)


def _leads_to_a_thing(sentence: Sentence, verb: Found[Phrase], others: list[Found[Phrase]]) -> bool:
    """In “Ana has the skill…”, the verb is `skill`."""
    vocabulary = sentence.vocabulary
    return verb.thing in vocabulary.phrases("light") and any(
        it.start >= verb.end
        and sentence.articles.issuperset(range(verb.end, it.start))
        and sentence.typed(it.start, it.end).islower()
        and it.thing not in vocabulary.phrases("light")
        and (meaning.command.verb.english,) in vocabulary.phrases("things")
        for it in others
        for meaning in vocabulary.verbs[it.thing]
    )


def _verbs(sentence: Sentence) -> Iterator[Found[VerbPhrase]]:
    """A verb that is only like a word of the line is marked as begun."""
    known = sentence.vocabulary.verbs
    found = [
        it
        for it in sentence.phrases(known)
        if len(it.thing[0]) > 1
        or len(it.thing) > 1
        or it.start in (0, *sentence.copulas)
        or it.thing == (":",)
    ]
    for it in found:
        for verb in known[it.thing] if not _leads_to_a_thing(sentence, it, found) else ():
            is_a_noun = verb.brings and any(at >= it.end for at in sentence.copulas)  # “Her Dodge is Good”.
            if not is_a_noun or verb.command.verb.english == "contract":
                yield Found(it.start, it.start if it.thing == (":",) else it.end, verb)
    if not found and sentence.words[0] and not any(it.start == 0 for it in sentence.cast):
        commands: dict[str, type[Command]] = {
            phrase[0]: it[0].command
            for phrase, it in known.items()
            if len(phrase) == 1 and phrase[0] in it[0].command.verb.spellings
        }
        if near := nearest(sentence.words[0], list(commands), cutoff=0.75):
            yield Found(0, 1, known[(near,)][0], is_begun=True)
