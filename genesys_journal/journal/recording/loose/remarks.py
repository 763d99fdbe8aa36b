"""Free text that is typed without its dashes, or its colon."""

import re
from collections.abc import Iterator

from genesys_journal.games.common import Say
from genesys_journal.notation import DICE, VS
from .draft import SWALLOWED, UNKNOWN, Draft
from .search import Search
from .sentence import are_faces


def free_text(draft: Draft) -> Iterator[Draft]:
    """What the action is for, typed without its dashes."""
    search, sentence, left = draft.search, draft.sentence, draft.left
    if draft.remark or draft.subject is not None or not left or left[-1] < draft.last:
        return
    start = draft.next_from(draft.last)
    first = next(at for at in left if at >= start)
    probe, clauses = draft.probe, _clauses(draft)
    end = min((at for at in clauses if at > first), default=len(draft.words))
    trailing = search.joints | search.idle if end < len(draft.words) else search.joints
    while end - 1 > first and end - 1 in trailing:
        end -= 1
    reasons = [it for it in sentence.said("because", f"reason.{search.name}") if start <= it.start <= first]
    reasons = [it for it in reasons if not any(draft.is_next(it.end, who.start) for who in sentence.cast)]
    purpose = next((at for at in range(start, first + 1) if _is_a_purpose(search, at, end)), None)
    is_a_concept = draft.ends_in_a_new_name and "," not in probe.wanted
    set_off_by = (":", "-", "(", ",") if is_a_concept else (":", "-", "(")
    marks = [at for at in range(start, first + 1) if draft.words[at] in set_off_by]
    start = marks[0] if marks else purpose if purpose is not None else reasons[0].end if reasons else start
    while start < end and draft.words[start] in (":", "-", "(", ",", "."):
        start += 1
    if first in clauses or start >= end or not draft.used.isdisjoint(range(start, end)):
        return
    text = sentence.typed(start, end)
    text = text.removesuffix(")") if "(" not in text else text
    it = draft.taking(min(first, start), end, "", SWALLOWED)._replace(remark=text)
    if search.idle.union(sentence.small_words).issuperset(range(start, end)) or text == '"':
        return
    if purpose is not None or reasons or marks:
        is_a_list = bool(marks) and draft.words[marks[0]] == ":" and ":" in probe.wanted
        yield it.doubted_if(is_a_list)
    elif end == len(draft.words) and not draft.ends_in_a_new_name and (line := it.finished()):
        has_clauses = len(probe.keywords) > 1 or DICE in probe.keywords or probe.wants("shift")
        if not (line.remark or has_clauses or "," in probe.wanted or re.search("[0-9]", text)):
            yield it
        elif draft.named or (hasattr(line.command, "entry") and search.name != "undo"):
            yield it._replace(cost=draft.cost + UNKNOWN, is_doubtful=True)


def _is_a_purpose(search: Search, at: int, end: int) -> bool:
    """“To open the door” is one, and “to Ana” or “to create an Event” is not."""
    sentence, vocabulary = search.sentence, search.sentence.vocabulary
    rest = range(at + 1, end)
    plain = {it for it in rest if sentence.tokens[it].text.islower() and not sentence.names_at(it)}
    if any(it.start == at for it in sentence.said(f"where.{search.name}")):
        return bool(plain) and plain == set(rest)
    if (sentence.words[at],) not in vocabulary.phrases("purpose") or at + 1 not in plain - sentence.articles:
        return False
    word, is_english = sentence.words[at + 1], sentence.words[at] == "to"
    is_a_verb = at + 2 < end if is_english else re.search(r"(?:[aeio]r|-l[oa]s?)$|^(?:nao|se|que)$", word)
    verbs = vocabulary.verbs.get((word,), ())
    costs = any(it.command.is_a_players or (word,) in vocabulary.phrases("costs") for it in verbs)
    return bool(is_a_verb) and not costs


def _clauses(draft: Draft) -> set[int]:
    """The words that free text may never swallow: dice, shifts, and the keywords that change a result."""
    search, sentence = draft.search, draft.sentence
    found = {at for at, it in enumerate(draft.words) if are_faces(it) or re.fullmatch("[-+][0-9]+", it)}
    found |= {it.start for it in sentence.values if are_faces(it.thing)}
    named = {it.start for it in sentence.owners}
    if draft.first_owner:
        named |= {it.start for it in sentence.parts_of(draft.first_owner.id, ())}
    for keyword in draft.probe.keywords:
        for it in search.keyword(keyword):
            is_small = it.start in sentence.small_words and keyword is not VS
            leads_to_a_name = any(draft.is_next(it.end, at) for at in named)
            if not is_small or (it.start in search.markers and leads_to_a_name):
                found.add(it.start)
    return found - draft.used


def own_text(draft: Draft) -> Iterator[Draft]:
    """The text that a verb such as `say` ends with."""
    start = taken_from = draft.next_from(max(draft.last, draft.search.verb.end))
    if draft.sentence.word(start) == ")":
        start += 1
    if draft.sentence.word(start) in (":", "-", ","):
        start += 1
    if start >= len(draft.words) or not draft.used.isdisjoint(range(start, len(draft.words))):
        return
    aside = ""
    for who in draft.sentence.cast if draft.search.command is Say else ():  # “Says to Tom: …”.
        is_heard = start < who.start and draft.sentence.small_words.issuperset(range(start, who.start))
        if is_heard and draft.words[who.end : -1][:1] in ([":"], [","]) and draft.words[start - 1] != ":":
            aside, start = f"({draft.sentence.typed(start, who.end)}) ", who.end + 1
            break
    text = draft.sentence.rest_from(start)
    is_set_off = draft.words[start - 1] in (":", "-", ",") or not text[0].islower()
    it = draft.taking(taken_from, len(draft.words), f" {aside}{text}")
    yield it.doubted_if(draft.search.command is Say and not is_set_off)
