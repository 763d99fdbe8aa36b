"""A new name or a phrase without its quotes: where it may end, and when that is in doubt."""

import re
from collections.abc import Iterator

from genesys_journal.core import limits, nearest
from genesys_journal.notation import OF, quote
from .draft import LEFT_OUT, SWALLOWED, Draft
from .sentence import Found, Sentence, is_a_number


def new_names(draft: Draft) -> Iterator[Draft]:
    """A new name or a phrase, of every length that the words allow."""
    sentence, is_a_phrase = draft.sentence, draft.probe.wants("phrase")
    if is_a_phrase and sentence.remark and not draft.left and not draft.takes_the_remark:
        yield draft.adding(f' "{sentence.remark}"', LEFT_OUT)._replace(takes_the_remark=True)
    quoted = [at for at in draft.left if is_a_phrase and sentence.tokens[at].kind == "quoted"]
    start = quoted[0] if quoted else _first_free(draft)
    if start is None or draft.subject is not None:
        return
    while start + 1 < len(draft.words) and _is_no_part_of_a_name(draft, start):
        start += 1
    if start in draft.used:
        return
    count = None if is_a_phrase else _count_at(sentence, start)
    if count:
        yield from _new(draft.taking(count.start, count.end, ""), count.end, copies=count.thing)
    if not (count and is_a_number(draft.words[start])):
        yield from _new(draft, start)


def _first_free(draft: Draft) -> int | None:
    """The word with which a name or a text would start."""
    skipped = any(draft.search.verb.end <= at < draft.last for at in draft.left)
    if draft.search.is_named_before and (left := draft.left) and left[0] < draft.search.verb.start:
        return left[0]
    start = draft.search.verb.end if skipped else max(draft.last, draft.search.verb.end)
    free = (at for at in range(start, len(draft.words)) if at not in draft.used)
    return next((at for at in free if draft.words[at] not in (":", ",", "-")), None)


def _is_no_part_of_a_name(draft: Draft, at: int) -> bool:
    """An article or “called” is dropped only if that is plain."""
    tokens, articles = draft.sentence.tokens, draft.sentence.articles
    if at not in draft.search.idle or not tokens[at].text.islower():
        return False
    if not draft.probe.wants("phrase") or at not in articles:
        return True
    leads_in = at + 1 in draft.search.idle - articles or tokens[at + 1].text[:1].isupper()
    return leads_in and ":" not in draft.words[draft.search.verb.end : at]


def _count_at(sentence: Sentence, start: int) -> Found[str] | None:
    digits = sentence.words[start].removesuffix("x")
    if digits.isdecimal():
        return Found(start, start + 1, digits)
    spelt = (it for it in sentence.values if it.start == start and it.thing.isdecimal())
    return next((it for it in spelt if it.thing != "1"), None)


def _new(draft: Draft, start: int, copies: str = "") -> Iterator[Draft]:
    search, sentence, is_a_phrase = draft.search, draft.sentence, draft.probe.wants("phrase")
    cost, is_doubtful = 0.0, False
    tokens, words, slight = sentence.tokens, sentence.words, sentence.pauses | sentence.small_words
    for end in range(start + 1, len(tokens) + 1):
        if end - 1 in draft.used:
            return
        name, is_one_word = sentence.typed(start, end), end == start + 1
        if not is_one_word and "quoted" in (tokens[start].kind, tokens[end - 1].kind):
            return
        if not is_a_phrase and (words[end - 1] in (":", ",", "=", "(") or len(name) > limits.NAME_CHARACTERS):
            return
        name = sentence.vocabulary.singular(name, search.language) if copies and name else name
        written = f' "{name}"' if is_a_phrase else f" {quote(name)}"
        written += f" x{copies}" if copies else ""
        it = draft.taking(start, end, written, cost).naming(name)._replace(coined=(*draft.coined, name))
        after = it.probe
        if not after.wanted:
            return
        up_to_the_verb = range(end, search.verb.start)
        meets_the_verb = up_to_the_verb and (draft.used | search.markers).issuperset(up_to_the_verb)
        is_cut = end < len(tokens) and end not in draft.used and not meets_the_verb
        is_whole = (search.verb.thing.kind == "whole" or draft.keeper is not None) and end in sentence.of
        ends_well = is_one_word or end - 1 not in slight or (is_a_phrase and not is_cut)
        goes_on = is_cut and _goes_on(it, end, is_a_phrase=is_a_phrase)
        is_parted = is_cut and words[end] in ("-", ".", "(", ":", ",", "|")
        if ends_well and not is_whole and (goes_on or is_parted or not is_cut):
            doubt = is_doubtful and not (end in sentence.of and OF in after.keywords)
            doubt |= end > start + 2 and words[end - 2] == "," and is_cut  # “…, level 2”.
            doubt |= not is_a_phrase and _may_hold_more(it, start, end)
            yield it._replace(ends_in_a_new_name=True).doubted_if(doubt)
        elif is_cut and not is_a_phrase and "," in after.wanted and end - 1 not in sentence.small_words:
            yield it.adding(",")._replace(is_doubtful=True)
        if goes_on and not is_whole:
            cost += SWALLOWED
            is_doubtful |= not is_a_phrase and _may_be_a_clause(sentence, end)


def _goes_on(draft: Draft, at: int, *, is_a_phrase: bool) -> bool:
    """Whether the grammar would take the next word, were the name to end here."""
    search, probe, word = draft.search, draft.probe, draft.words[at]
    is_an_and = not is_a_phrase and (word,) in draft.sentence.vocabulary.phrases("and")
    if "," in probe.wanted and (word == "," or is_an_and):
        return True
    if not is_a_phrase and any(it.start == at for word in probe.keywords for it in search.keyword(word)):
        return True
    while at + 1 < len(draft.words) and at in search.markers:
        at += 1
    if ":" in probe.wanted and not is_a_phrase and starts_a_list(draft, at):
        return True
    after = draft.adding(f" {draft.sentence.typed(at, at + 1)}").probe
    return bool(draft.words[at]) and after.adds_a_value_to(probe)


def starts_a_list(draft: Draft, at: int) -> bool:
    """Whether the words from here are things with values, that lack only the colon before them."""
    sentence, end = draft.sentence, len(draft.words)
    if ":" in sentence.words[at:] or draft.search.markers.intersection(range(at, end)):
        return False

    def is_a_list(until: int) -> bool:
        return draft.adding(f": {sentence.typed(at, until)}").probe.is_whole

    has_a_value = not sentence.words[at].isalpha() or not is_a_list(at + 1)
    return has_a_value and is_a_list(end)


def _may_be_a_clause(sentence: Sentence, at: int) -> bool:
    """In “Lia of Carl”, Carl may be somebody who is misspelt, or not yet at the table."""
    if at not in sentence.of or sentence.word(at + 1) is None:
        return True
    typed = sentence.typed(at + 1, at + 2)
    names = [it.name for it in sentence.state.players.values()]
    names += (it.name for it in sentence.state.owners.named_like(typed))
    return typed[:1].isupper() or sentence.text.islower() or bool(nearest(typed, names))


def _may_hold_more(draft: Draft, start: int, end: int) -> bool:
    """A list whose commas were forgotten, or a concept that lacks its dashes, is no name."""
    sentence = draft.sentence
    words = [sentence.tokens[at].text for at in range(start, end) if at not in sentence.small_words]
    fillers = (sentence.places("fillers", "light") - sentence.small_words) | sentence.copulas
    if any(at in fillers and sentence.tokens[at].text.islower() for at in range(start + 1, end)):
        return True
    if any(re.fullmatch("x[0-9]+", word) for word in sentence.words[start:end]):
        return True
    if sentence.tokens[start].text.islower() and not sentence.typed(start, end).islower():
        return True
    if any(start < it.start < end and it.start - 1 in sentence.small_words for it in sentence.players):
        return True
    is_alone = start == draft.search.verb.end and end == len(sentence.tokens)
    if is_alone and "," in draft.probe.wanted:
        return len(words) > 2 or (len(words) == 2 and sentence.words[start - 1].endswith("s"))
    is_open = end == len(sentence.tokens) and not sentence.remark and sentence.words[start - 1] != ":"
    has_small_letters = any(map(str.islower, words[1:]))
    return is_open and len(words) > 2 and has_small_letters and draft.search.verb.thing.kind != "whole"
