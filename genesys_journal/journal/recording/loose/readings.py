"""Finds the strict lines that use up every word of a loose one, the plainest first."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from genesys_journal.core import ENGLISH, MESA, PORTUGUESE, Owner, Player, nearest
from genesys_journal.notation import BY, OF, THE_MESA, VS, WITH, quote
from .draft import GAP, LEFT_OUT, RIVAL, UNKNOWN, Draft
from .search import Search
from .sentence import Found, Sentence
from .steps import following
from .words import NOTHING, Phrase, VerbPhrase

# Past the first number, only plain drafts go on, and the rivals of a reading.
MOST_DOUBTS, MOST_DRAFTS = 150, 1500
PLAIN = 3.0


class Readings(NamedTuple):
    whole: list[Draft]
    """The plainest, and their rivals."""
    is_thorough: bool = True
    closest: Draft | None = None
    """The one that left the fewest words over."""

    @property
    def sure(self) -> list[Draft]:
        return [it for it in self.whole if it.is_sure]


def readings(sentence: Sentence, head: str = "") -> Readings:
    found = _readings(it for search in _searches(sentence, head) for it in _starts(search))
    if found.is_thorough and not found.sure:
        for search in _searches_without_a_verb(sentence, head):
            if (implied := _readings(_without_a_verb(search))).sure:
                return implied._replace(whole=implied.sure)
    return found


def _readings(starts: Iterable[Draft]) -> Readings:
    order, seen, cheapest = count(), set[object](), dict[object, float]()
    waiting = sorted((it.cost, next(order), it) for it in starts)
    found: list[Draft] = []
    limit, closest = 2 * UNKNOWN, None
    while waiting and waiting[0][0] <= limit and len(seen) < MOST_DRAFTS:
        cost, _, draft = heappop(waiting)
        has_one = any(it.is_sure for it in found)
        if len(seen) > MOST_DOUBTS and (not draft.is_sure or (cost > PLAIN and not has_one)):
            continue
        # Of the orders in which the same words can come to the same place, only the best go on.
        gaps = tuple(it._replace(start=0, end=0) for it in draft.gaps)
        place = draft._replace(text="", cost=0, named=tuple(sorted(draft.named)), gaps=gaps)
        key = place, tuple(draft.probe.wanted)
        if (key, draft.text) in seen or cost > cheapest.setdefault(key, cost):
            continue
        seen.add((key, draft.text))
        is_closer = draft.left and (not closest or len(draft.left) < len(closest.left))
        if is_closer and draft.is_sure and draft.search.verb.start not in draft.sentence.small_words:
            closest = draft
        if draft.finished():
            found.append(draft)
            limit = min(limit, cost + (RIVAL if draft.is_sure else 2 * RIVAL))
        for it in following(draft, may_lack=len(seen) <= MOST_DOUBTS):
            heappush(waiting, (it.cost, next(order), it))
    return Readings(sorted(found, key=lambda it: (it.cost, -len(it.used))), len(seen) < MOST_DRAFTS, closest)


def _is_passive(sentence: Sentence, verb: Found[VerbPhrase]) -> bool:
    """In “Ana was paid 1 PCN” it is not she who pays."""
    name = verb.thing.command.verb.english
    has_a_doer = verb.thing.kind == "does" and (name,) in sentence.vocabulary.phrases("with_a_doer")
    is_after_was = any(it.end == verb.start for it in sentence.said("was"))
    return has_a_doer and is_after_was and sentence.words[verb.start].endswith(("ed", "id", "ent", "ost"))


def _searches(sentence: Sentence, head: str) -> Iterator[Search]:
    for verb in _verbs(sentence):
        yield Search(sentence, verb, head)
        if verb.thing.brings:
            at = sentence.tokens[verb.end - 1].span.end
            text = f"{sentence.text[:at]} {verb.thing.brings}{sentence.text[at:]}"
            yield Search(Sentence(text, sentence.state), verb, head)


def _searches_without_a_verb(sentence: Sentence, head: str) -> Iterator[Search]:
    for command, signs in sentence.vocabulary.implied.items():
        for sign in sentence.phrases(signs)[:1]:
            language = PORTUGUESE if sign.thing[0] == VS.portuguese else ENGLISH
            yield Search(sentence, Found(0, 0, VerbPhrase(command, language, "done")), head)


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


def _is_a_stray_letter(sentence: Sentence, verb: Found[Phrase]) -> bool:
    is_a_letter = len(verb.thing) == 1 and len(verb.thing[0]) <= 1 and verb.thing != (":",)
    return is_a_letter and verb.start not in (0, *sentence.copulas)


def _verbs(sentence: Sentence) -> Iterator[Found[VerbPhrase]]:
    """A verb that is only like a word of the line is marked as begun."""
    known = sentence.vocabulary.verbs
    found = [it for it in sentence.phrases(known) if not _is_a_stray_letter(sentence, it)]
    for it in found:
        for verb in known[it.thing] if not _leads_to_a_thing(sentence, it, found) else ():
            is_a_noun = verb.brings and any(at >= it.end for at in sentence.copulas)  # “Her Dodge is Good”.
            if not is_a_noun or verb.command.verb.english == "contract":
                yield Found(it.start, it.start if it.thing == (":",) else it.end, verb)
    if not found and sentence.words[0] and not any(it.start == 0 for it in sentence.cast):
        words = [word for word, *more in known if not more and word in known[word,][0].command.verb.spellings]
        if near := nearest(sentence.words[0], words, cutoff=0.75):
            yield Found(0, 1, known[(near,)][0], is_begun=True)


def _starts(search: Search) -> Iterator[Draft]:
    verb, sentence = search.verb, search.sentence
    draft = Draft(search, search.start, frozenset(verb.places), verb.end, UNKNOWN * verb.is_begun)
    draft = draft.doubted_if(verb.is_begun or _is_passive(sentence, verb))
    first = next((at for at in range(verb.start) if at not in search.idle or sentence.names_at(at)), None)
    subjects = [] if first is None else sentence.names_at(first)
    before = set(draft.left).intersection(range(verb.start))
    if search.is_restated and not before - sentence.named:
        return
    if verb.start == verb.end:  # Only a colon, which a name must stand before.
        if any(it.end == verb.start for it in subjects):
            yield draft._replace(subject=first)
        return
    mesa = [] if subjects else [it for it in search.keyword(THE_MESA) if it.start == first]
    if mesa:
        yield draft.using(mesa[-1].places)._replace(doer=MESA)
    elif not subjects or first in search.idle:
        yield draft
    if search.other_words(OF):
        yield from _with_a_keeper(draft, subjects)
    if subjects and verb.thing.kind == "does":
        yield draft._replace(subject=first)
    for it in subjects:
        if it.end <= verb.start and not it.is_begun:
            aside = draft.using(it.places).adding("", LEFT_OUT)
            yield aside._replace(doer=it.thing.handle)
            player = it.thing if isinstance(it.thing, Player) else search.state.controller(it.thing.handle)
            if player and NOTHING in sentence.vocabulary.phrases(f"in.{search.name}.by"):
                suffix = f" {BY.in_language(search.language)} {quote(player.name)}"
                yield aside._replace(suffix=suffix, cost=aside.cost + LEFT_OUT)


def _with_a_keeper(draft: Draft, subjects: list[Found[Owner] | Found[Player]]) -> Iterator[Draft]:
    """“Ana plays Mara”, and “the character of Ana is Mara”."""
    sentence, verb, idle = draft.sentence, draft.search.verb, draft.search.idle
    after = [it for it in sentence.names_at(verb.end + 1) if verb.end in sentence.of and it.end in idle]
    for it in (*(it for it in subjects if it.end <= verb.start), *after):
        words = range(it.start - (it in after), it.end)
        if not it.is_begun and it.end not in sentence.articles - {verb.start - 1}:
            yield draft.using(words)._replace(last=max(verb.end, it.end), keeper=it.thing)


def _without_a_verb(search: Search) -> Iterator[Draft]:
    """In “Tom picks the lock with Sleight against Good”, the deed is the line's free text."""
    draft = Draft(search, search.start, frozenset(), 0, GAP)
    yield draft
    sentence, named = search.sentence, search.sentence.named
    others = sentence.places("not", "was")
    others |= sentence.covered_by(sentence.vocabulary.verbs) - sentence.small_words
    for it in sentence.names_at(min(named, default=0)):
        for means in search.keyword(WITH):
            deed = range(it.end, means.start)
            is_plain = all(sentence.words[at].isalpha() and at not in named for at in deed)
            if deed and is_plain and others.isdisjoint(deed):
                yield draft._replace(used=frozenset(deed), remark=sentence.typed(deed.start, deed.stop))
