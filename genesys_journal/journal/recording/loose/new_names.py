"""A new name or a phrase without its quotes: where it may end, and when that is in doubt."""

import re
from collections.abc import Iterator

from genesys_journal.core import limits, nearest
from genesys_journal.notation import OF, quote
from .draft import SWALLOWED, Draft, Probe
from .naming import Naming
from .sentence import Found, is_a_number


def new_names(naming: Naming, draft: Draft, probe: Probe, start: int) -> Iterator[Draft]:
    """A new name or a phrase, of every length that the words from `start` allow."""
    sentence, is_a_phrase = naming.sentence, probe.wants("phrase")
    count = next((it for it in _counts(naming, start) if not is_a_phrase), None)
    if count:
        counted = draft.taking(count.start, count.end, "")
        yield from _new(naming, counted, count.end, is_a_phrase=False, copies=count.thing)
    if not (count and is_a_number(sentence.words[start])):
        yield from _new(naming, draft, start, is_a_phrase=is_a_phrase)


def _counts(naming: Naming, start: int) -> Iterator[Found[str]]:
    word = naming.sentence.words[start]
    if word.removesuffix("x").isdecimal():
        yield Found(start, start + 1, word.removesuffix("x"))
    yield from (
        it for it in naming.sentence.values if it.start == start and it.thing.isdecimal() and it.thing != "1"
    )


def _new(naming: Naming, draft: Draft, start: int, *, is_a_phrase: bool, copies: str = "") -> Iterator[Draft]:
    sentence, cost, is_doubtful = naming.sentence, 0.0, False
    tokens, words = sentence.tokens, sentence.words
    for end in range(start + 1, len(tokens) + 1):
        if end - 1 in draft.used or (
            end > start + 1 and "quoted" in (tokens[start].kind, tokens[end - 1].kind)
        ):
            return
        if not is_a_phrase and words[end - 1] in (":", ",", "=", "("):
            return
        name = sentence.typed(start, end)
        if len(name) > limits.NAME_CHARACTERS and not is_a_phrase:
            return
        name = sentence.vocabulary.singular(name, naming.language) if copies and name else name
        written = f' "{name}"' if is_a_phrase else f" {quote(name)}" + f" x{copies}" * bool(copies)
        it = draft.taking(start, end, written, cost)._replace(coined=(*draft.coined, name))
        after = naming.probe(it.text)
        if not after.wanted:
            return
        is_cut = end < len(tokens) and end not in draft.used
        if end < naming.verb.start and (draft.used | naming.markers).issuperset(
            range(end, naming.verb.start)
        ):
            is_cut = False
        is_whole = (naming.verb.thing.kind == "whole" or draft.keeper is not None) and end in naming.of
        ends_well = (
            end - 1 not in sentence.pauses | sentence.small_words
            or end == start + 1
            or (is_a_phrase and not is_cut)
        )
        goes_on = is_cut and _goes_on(naming, it, after, end, is_a_phrase=is_a_phrase)
        is_parted = is_cut and words[end] in ("-", ".", "(", ":", ",", "|")
        if ends_well and not is_whole and (goes_on or is_parted or not is_cut):
            doubt = is_doubtful and not _has_later(naming, after, end)
            doubt |= end > start + 2 and words[end - 2] == "," and is_cut  # “…, level 2”.
            doubt |= not is_a_phrase and _may_hold_more(naming, start, end, after)
            yield it._replace(
                named=(*it.named, name), is_doubtful=it.is_doubtful or doubt, ends_in_a_new_name=True
            )
        elif is_cut and not is_a_phrase and "," in after.wanted and end - 1 not in sentence.small_words:
            yield it._replace(text=f"{it.text},", named=(*it.named, name), is_doubtful=True)
        if goes_on and not is_whole:
            cost += SWALLOWED
            is_doubtful |= not is_a_phrase and _may_be_a_clause(naming, after, end)


def _goes_on(naming: Naming, draft: Draft, probe: Probe, at: int, *, is_a_phrase: bool) -> bool:
    """Whether the grammar would take the next word, were the name to end here."""
    word = naming.sentence.words[at]
    if "," in probe.wanted and (
        word == "," or (not is_a_phrase and (word,) in naming.sentence.vocabulary.phrases("and"))
    ):
        return True
    if not is_a_phrase and any(it.start == at for word in probe.keywords for it in naming.keyword(word)):
        return True
    while at + 1 < len(naming.sentence.words) and at in naming.markers:
        at += 1
    if ":" in probe.wanted and not is_a_phrase and starts_a_list(naming, draft, at):
        return True
    after = naming.probe(f"{draft.text} {naming.sentence.typed(at, at + 1)}")
    return bool(naming.sentence.words[at]) and after.adds_a_value_to(probe)


def starts_a_list(naming: Naming, draft: Draft, at: int) -> bool:
    """Whether the words from here are things with values, that lack only the colon before them."""
    sentence, end = naming.sentence, len(naming.sentence.words)
    if ":" in sentence.words[at:] or naming.markers.intersection(range(at, end)):
        return False
    has_a_value = (
        not sentence.words[at].isalpha()
        or not naming.probe(f"{draft.text}: {sentence.typed(at, at + 1)}").is_whole
    )
    return has_a_value and naming.probe(f"{draft.text}: {sentence.typed(at, end)}").is_whole


def _may_be_a_clause(naming: Naming, probe: Probe, at: int) -> bool:
    """In “Lia of Carl”, Carl may be somebody who is misspelt, or not yet at the table."""
    following = naming.sentence.tokens[at + 1 : at + 2]
    if at not in naming.of or not following:
        return True
    names = [it.name for it in naming.state.players.values()]
    names += (it.name for it in naming.state.owners.named_like(following[0].text))
    return (
        following[0].text[:1].isupper()
        or naming.sentence.text.islower()
        or bool(nearest(following[0].text, names))
    )


def _has_later(naming: Naming, probe: Probe, end: int) -> bool:
    return end in naming.of and OF in probe.keywords


def _may_hold_more(naming: Naming, start: int, end: int, probe: Probe) -> bool:
    """A list whose commas were forgotten, or a concept that lacks its dashes, is no name."""
    sentence = naming.sentence
    words = [sentence.tokens[at].text for at in range(start, end) if at not in sentence.small_words]
    fillers = (
        sentence.covered_by(sentence.vocabulary.phrases("fillers", "light")) - sentence.small_words
        | sentence.copulas
    )
    if any(at in fillers and sentence.tokens[at].text.islower() for at in range(start + 1, end)):
        return True
    if any(re.fullmatch("x[0-9]+", word) for word in sentence.words[start:end]):
        return True
    if sentence.tokens[start].text.islower() and not sentence.typed(start, end).islower():
        return True
    if any(start < it.start < end and it.start - 1 in sentence.small_words for it in sentence.players):
        return True
    is_alone = start == naming.verb.end and end == len(sentence.tokens)
    if is_alone and "," in probe.wanted:
        return len(words) > 2 or (len(words) == 2 and sentence.words[start - 1].endswith("s"))
    is_open = end == len(sentence.tokens) and not sentence.remark and sentence.words[start - 1] != ":"
    return (
        is_open and len(words) > 2 and any(map(str.islower, words[1:])) and naming.verb.thing.kind != "whole"
    )
