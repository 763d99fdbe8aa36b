"""How a draft may go on: the verb's grammar says what may come next, and any word that is left may be it."""

from collections.abc import Iterator

from genesys_journal.core import (
    simple,
)
from genesys_journal.games.common import Say
from genesys_journal.notation import AND, BY, DICE, OF, ROLLED
from ..grammar import Reveal
from .draft import LEFT_OUT, OUT_OF_ORDER, TEXT, Draft, Probe
from .gaps import gaps
from .new_names import new_names, starts_a_list
from .remarks import free_text
from .search import Search
from .sentence import Found, are_faces, is_a_number
from .words import NOTHING


def following(search: Search, draft: Draft, *, may_lack: bool) -> Iterator[Draft]:
    probe = search.probe(draft.text)
    if probe.text_start is not None and TEXT not in probe.wanted:
        return
    if TEXT in probe.wanted:
        yield from _text(search, draft)
        return
    if draft.keeper and OF in probe.keywords:
        yield from search.naming.kept(draft, draft.keeper)
        return
    yield from _asides(search, draft)
    if draft.text.endswith(":") and not search.is_restated and (whole := _as_typed(search, draft)):
        yield whole
        return
    draft = draft._replace(lacks_a_shift=draft.lacks_a_shift or probe.wants("shift"))
    unknown = search.naming.unknown(draft, probe) if may_lack else ()
    for start, it in (*search.naming.known(draft, probe), *unknown):
        is_subject = draft.subject is None or draft.subject in it.used
        if is_subject and (cost := search.reach(draft, start)) is not None:
            yield it._replace(cost=it.cost + cost, subject=None)
    if probe.wants("phrase") or (probe.wants("new_name") and not probe.reference):
        yield from _new(search, draft, probe)
    yield from _values(search, draft, probe)
    yield from _keywords(search, draft, probe)
    if draft.bound is None:
        yield from _marks(search, draft, probe)
        yield from free_text(search, draft)
    if may_lack or not draft.named:  # With no name yet, the obvious one may be all that it lacks.
        yield from gaps(search, draft, probe)


def _asides(search: Search, draft: Draft) -> Iterator[Draft]:
    """Whose the thing is that the verb is about, where the notation never says so."""
    things = search.sentence.covered_by(search.sentence.vocabulary.phrases(f"about.{search.name}"))
    for it in search.sentence.cast if things and not draft.about else ():
        is_of = it.start - 1 in search.naming.of and it.start - 2 in things
        is_own = it.end in search.naming.possessives and it.end + 1 in things
        words = range(it.start - 2, it.end) if is_of else range(it.start, it.end + 2)
        if (is_of or is_own) and draft.used.isdisjoint(words):
            yield draft._replace(used=draft.used.union(words), about=it.thing)


def _values(search: Search, draft: Draft, probe: Probe) -> Iterator[Draft]:
    """Levels, numbers, dice and whatever else the grammar reads as it is."""
    keywords = {spelling for keyword in probe.keywords for spelling in keyword.spellings}
    keywords |= AND.spellings | ROLLED.spellings
    sentence, left = search.sentence, search.left_in(draft)
    typed = [Found(at, at + 1, sentence.tokens[at].text) for at in left if search.words[at] not in keywords]
    is_needed = not probe.may_end and not (probe.keywords and probe.wants("shift"))
    for it in (*typed, *sentence.values):
        word, cost = simple(it.thing), search.reach(draft, it.start)
        is_free = draft.used.isdisjoint(range(it.start, it.end)) and search.words[it.start]
        if (
            cost is None
            and draft.bound
            and it.end <= draft.bound
            and search.is_next(draft, it.end, draft.bound)
        ):
            cost = (
                None if is_a_number(word) and probe.last_keyword is DICE else OUT_OF_ORDER
            )  # “Poor damage”.
        if cost is None or not is_free:
            continue
        is_next = search.is_next(draft, draft.last, it.start)
        if word == "+" and not is_next:
            continue
        if is_a_number(word) and not (is_needed or (is_next and it.start not in search.idle)):
            continue
        if are_faces(word) and any(are_faces(search.words[at]) for at in left if at < it.start):
            continue
        if (
            draft.bound == -1
            and probe.last_keyword is DICE
            and (cost or not _may_be_a_sum(search, draft, word))
        ):
            continue
        written = f"s{word}" if search.command is Reveal and word.isdecimal() else it.thing
        if word.isdecimal() and is_a_number(word) and probe.wants("shift") and not probe.wants("number"):
            written = search.naming.place(probe, draft.first_owner).obvious_sign() + word
        if search.is_a_value(written, draft, probe):
            taken = draft.taking(it.start, it.end, f" {written}", cost)
            has_shift = is_a_number(word) and probe.wants("shift")
            yield taken._replace(lacks_a_shift=False, owes_a_shift=False) if has_shift else taken


def _may_be_a_sum(search: Search, draft: Draft, word: str) -> bool:
    """A signed number alone is the dice only where it cannot be some clause's shift."""
    return is_a_number(word) and word[0] in "+-0" and not draft.lacks_a_shift


def _keywords(search: Search, draft: Draft, probe: Probe) -> Iterator[Draft]:
    for keyword in probe.keywords:
        weak = search.sentence.phrases(search.sentence.vocabulary.phrases(f"with_a_shift.{keyword.english}"))
        typed = [*search.naming.keyword(keyword), *(weak if search.has_a_shift else ())]
        typed = [it for it in typed if draft.used.isdisjoint(range(it.start, it.end))]
        may_be_implied = (
            NOTHING in search.naming.other_words(keyword) and keyword is not BY and draft.bound != -1
        )
        if not (typed or may_be_implied):
            continue
        written = f" {keyword.in_language(search.language)}"
        after = search.probe(draft.text + written)
        if not after.wanted or len(after.names) != len(probe.names):
            continue
        binds = not after.may_end and set(after.keywords).isdisjoint(probe.keywords)
        for it in typed:
            cost = search.reach(draft, it.start)
            if (
                cost is None
                and not probe.wants("player", "owner", "keeper")
                and draft.bound not in (-1, None)
            ):
                cost = OUT_OF_ORDER  # The keyword before was one of a choice, and took no value.
            if cost is not None:
                taken = draft.taking(it.start, it.end, written, cost)
                yield taken._replace(
                    bound=it.start if binds else None, owes_a_shift=draft.owes_a_shift or it in weak
                )
        if may_be_implied and not (after.wants("phrase") and _is_a_keyword_next(search, draft, probe)):
            implied = draft._replace(text=draft.text + written, cost=draft.cost + LEFT_OUT)
            if after.wants("phrase") and not _is_set_off(search, draft):  # It may be some other thing.
                implied = implied._replace(is_doubtful=True)
            yield implied._replace(bound=-1 if binds and not after.wants("phrase") else None)


def _is_set_off(search: Search, draft: Draft) -> bool:
    left = search.left_in(draft)
    if not left or search.sentence.tokens[left[0]].kind == "quoted":
        return True
    leads = search.sentence.vocabulary.phrases("that") | {(":",), ("-",)}
    return any(search.verb.end <= it.start <= left[0] for it in search.sentence.phrases(leads))


def _is_a_keyword_next(search: Search, draft: Draft, probe: Probe) -> bool:
    following = search.left_in(draft)[:1]
    return any(it.start in following for keyword in probe.keywords for it in search.naming.keyword(keyword))


def _marks(search: Search, draft: Draft, probe: Probe) -> Iterator[Draft]:
    left = search.left_in(draft)
    following = next((at for at in range(draft.last, len(search.words)) if at not in draft.used), None)
    is_typed = following is not None and search.words[following]
    if "=" in probe.wanted and is_typed == "=":
        yield draft.taking(draft.last, draft.last + 1, "=")._replace(bound=draft.last)
    is_a_list = ":" in probe.wanted and left and starts_a_list(search.naming, draft, left[0])
    if (
        ":" in probe.wanted
        and (left or search.sentence.remark)
        and (is_typed == ":" or not probe.may_end or is_a_list)
    ):
        colon = following + 1 if following is not None and is_typed == ":" else None
        it = draft.taking(colon - 1, colon, ":") if colon else draft._replace(text=f"{draft.text}:")
        yield it._replace(cost=it.cost + LEFT_OUT * (not colon))
    if (
        "," in probe.wanted
        and left
        and (draft.last < search.verb.end) == (left[-1] < search.verb.end or left[0] < search.verb.start)
    ):
        is_joined = following in search.joints
        if is_joined or not search.probe(f"{draft.text},").wants("new_name", "phrase"):
            it = draft._replace(text=f"{draft.text},", cost=draft.cost + LEFT_OUT * (not is_joined))
            yield (
                it._replace(used=it.used | {following}, last=following + 1)
                if following is not None and is_joined
                else it
            )


def _first_free(search: Search, draft: Draft) -> int | None:
    """The word with which a name or a text would start."""
    skipped = any(search.verb.end <= at < draft.last for at in search.left_in(draft))
    if search.is_named_before and (left := search.left_in(draft)) and left[0] < search.verb.start:
        return left[0]
    start = search.verb.end if skipped else max(draft.last, search.verb.end)
    free = (at for at in range(start, len(search.words)) if at not in draft.used)
    return next((at for at in free if search.words[at] not in (":", ",", "-")), None)


def _new(search: Search, draft: Draft, probe: Probe) -> Iterator[Draft]:
    start, tokens, remark = _first_free(search, draft), search.sentence.tokens, search.sentence.remark
    if probe.wants("phrase") and remark and not search.left_in(draft) and not draft.takes_the_remark:
        yield draft._replace(
            text=f'{draft.text} "{remark}"', takes_the_remark=True, cost=draft.cost + LEFT_OUT
        )
    quoted = [at for at in search.left_in(draft) if tokens[at].kind == "quoted"]
    if quoted and probe.wants("phrase"):
        start = quoted[0]
    # An article or “called” is dropped only if it is plainly no part of the name.
    while (
        start is not None
        and start + 1 < len(tokens)
        and start in search.idle
        and tokens[start].text.islower()
    ):
        is_after_a_colon = ":" in search.words[search.verb.end : start]
        if (
            probe.wants("phrase")
            and start in search.sentence.articles
            and (is_after_a_colon or not _leads_in(search, start))
        ):
            break
        start += 1
    if start is not None and start not in draft.used and draft.subject is None:
        yield from new_names(search.naming, draft, probe, start)


def _leads_in(search: Search, at: int) -> bool:
    return (
        at + 1 in search.idle - search.sentence.articles or search.sentence.tokens[at + 1].text[:1].isupper()
    )


def _as_typed(search: Search, draft: Draft) -> Draft | None:
    """A list after a colon, if the notation already takes it."""
    sentence, end = search.sentence, len(search.words)
    start = next((at for at in search.left_in(draft) if at >= max(draft.last, search.verb.end)), None)
    if start is None or not draft.used.isdisjoint(range(start, end)):
        return None
    text, written = draft.text, sentence.tokens[start].span.start
    for joint in (sentence.tokens[at].span for at in sorted(search.joints) if at > start):
        if search.probe(item := f"{text} {sentence.text[written : joint.start].strip()}").is_whole:
            text, written = f"{item},", joint.end
    rest = sentence.text[written : sentence.tokens[-1].span.end].strip().removesuffix(".")
    whole = draft.taking(start, end, "")._replace(text=f"{text} {rest}")
    # In “Rowing at Good”, the marker is no part of the name.
    has_a_marker = any(at + 2 == end or at + 2 in search.joints for at in search.markers if at > start)
    return whole if search.finished(whole) and not has_a_marker else None


def _text(search: Search, draft: Draft) -> Iterator[Draft]:
    after = range(max(draft.last, search.verb.end), len(search.words))
    start = next((at for at in after if at not in draft.used), None)
    taken_from, aside = start or 0, ""
    for marks in (")", ":-,"):
        start = (
            start + 1 if start is not None and search.words[start:][:1] in ([it] for it in marks) else start
        )
    if (
        start is None
        or start == len(search.words)
        or not draft.used.isdisjoint(range(start, len(search.words)))
    ):
        return
    for who in search.sentence.cast if search.command is Say else ():  # “Says to Tom: …”.
        is_heard = start < who.start and search.sentence.small_words.issuperset(range(start, who.start))
        if is_heard and search.words[who.end : -1][:1] in ([":"], [","]) and search.words[start - 1] != ":":
            aside, start = f"({search.sentence.typed(start, who.end)}) ", who.end + 1
            break
    text = search.sentence.rest_from(start)
    is_set_off = search.words[start - 1] in (":", "-", ",") or not text[0].islower()
    it = draft.taking(taken_from, len(search.words), f" {aside}{text}")
    yield it._replace(is_doubtful=it.is_doubtful or (search.command is Say and not is_set_off))
