"""How a draft may go on: the verb's grammar says what may come next, and any word that is left may be it."""

from collections.abc import Iterator
from itertools import islice

from genesys_journal.core import MESA, Keyword, Owner, Player, simple
from genesys_journal.notation import AND, BY, DICE, OF, ROLLED, VS, Slot, quote
from ..grammar import Reveal
from ..partial import PartialReader
from .draft import IMPLIED, LEFT_OUT, OUT_OF_ORDER, Draft
from .naming import known_names, lacking_a_part, unknown_names
from .new_names import new_names, starts_a_list
from .remarks import free_text, own_text
from .search import END, TEXT
from .sentence import Found, are_faces, is_a_number
from .words import NOTHING

_NAMES = ("keeper", "new_name", "phrase", "thread", "end", "text")


def following(draft: Draft, *, may_lack: bool) -> Iterator[Draft]:
    probe = draft.probe
    if TEXT in probe.wanted:
        yield from own_text(draft)
    if TEXT in probe.wanted or probe.text_start is not None:
        return
    if draft.keeper and OF in probe.keywords:
        yield from _kept(draft, draft.keeper)
        return
    yield from _asides(draft)
    if draft.text.endswith(":") and not draft.search.is_restated and (whole := _as_typed(draft)):
        yield whole
        return
    draft = draft._replace(lacks_a_shift=draft.lacks_a_shift or probe.wants("shift"))
    unknown = unknown_names(draft) if may_lack else ()
    for it in (*known_names(draft), *unknown):
        is_subject = draft.subject is None or draft.subject in it.used
        if is_subject and (cost := draft.reach(min(it.used - draft.used))) is not None:
            yield it._replace(cost=it.cost + cost, subject=None)
    if probe.wants("phrase") or (probe.wants("new_name") and not probe.reference):
        yield from new_names(draft)
    yield from _values(draft)
    yield from _keywords(draft)
    if draft.bound is None:
        yield from _marks(draft)
        yield from free_text(draft)
    if may_lack or not draft.named:  # With no name yet, the obvious one may be all that it lacks.
        yield from _gaps(draft)


def _kept(draft: Draft, keeper: Owner | Player) -> Iterator[Draft]:
    draft = draft.adding(f" {OF.in_language(draft.search.language)}")._replace(keeper=None)
    wants_a_player = draft.probe.wants("player")
    played = draft.search.state.owners.kept_by(keeper.id) if isinstance(keeper, Player) else ()
    for it in [keeper] if wants_a_player == isinstance(keeper, Player) else played:
        yield draft.adding(f" {quote(it.name)}").naming(it.id)


def _asides(draft: Draft) -> Iterator[Draft]:
    """Whose the thing is that the verb is about, where the notation never says so."""
    things = draft.sentence.places(f"about.{draft.search.name}")
    for it in draft.sentence.cast if things and not draft.about else ():
        is_of = it.start - 1 in draft.sentence.of and it.start - 2 in things
        is_own = it.end in draft.sentence.possessives and it.end + 1 in things
        words = range(it.start - 2, it.end) if is_of else range(it.start, it.end + 2)
        if (is_of or is_own) and draft.used.isdisjoint(words):
            yield draft.using(words)._replace(about=it.thing.handle)


def _values(draft: Draft) -> Iterator[Draft]:
    """Levels, numbers, dice and whatever else the grammar reads as it is."""
    sentence, probe, left = draft.sentence, draft.probe, draft.left
    keywords = {spelling for keyword in (*probe.keywords, AND, ROLLED) for spelling in keyword.spellings}
    typed = [Found(at, at + 1, sentence.tokens[at].text) for at in left if draft.words[at] not in keywords]
    is_needed = not probe.may_end and not (probe.keywords and probe.wants("shift"))
    is_after_dice = probe.last_keyword is DICE
    for it in draft.free((*typed, *sentence.values)):
        word, cost = simple(it.thing), draft.reach(it.start)
        is_before_its_keyword = draft.bound and draft.is_next(it.end, draft.bound)  # “Poor damage”.
        if cost is None and is_before_its_keyword and not (is_a_number(word) and is_after_dice):
            cost = OUT_OF_ORDER
        if cost is None or not draft.words[it.start]:
            continue
        is_next = draft.is_next(draft.last, it.start)
        if word == "+" and not is_next:
            continue
        if is_a_number(word) and not (is_needed or (is_next and it.start not in draft.search.idle)):
            continue
        if are_faces(word) and any(are_faces(draft.words[at]) for at in left if at < it.start):
            continue
        # A signed number alone is the dice only where it cannot be some clause's shift.
        may_be_a_sum = is_a_number(word) and word[0] in "+-0" and not draft.lacks_a_shift
        if draft.bound == IMPLIED and is_after_dice and (cost or not may_be_a_sum):
            continue
        written = f"s{word}" if draft.search.command is Reveal and word.isdecimal() else it.thing
        if word.isdecimal() and is_a_number(word) and probe.wants("shift") and not probe.wants("number"):
            written = draft.place.obvious_sign() + word
        if draft.takes_as_a_value(written):
            taken = draft.taking(it.start, it.end, f" {written}", cost)
            has_shift = is_a_number(word) and probe.wants("shift")
            yield taken._replace(lacks_a_shift=False, owes_a_shift=False) if has_shift else taken


def _keywords(draft: Draft) -> Iterator[Draft]:
    search, probe = draft.search, draft.probe
    for keyword in probe.keywords:
        weak = draft.sentence.said(f"with_a_shift.{keyword.english}")
        typed = draft.free([*search.keyword(keyword), *(weak if search.has_a_shift else ())])
        is_optional = NOTHING in search.other_words(keyword) and keyword is not BY
        may_be_implied = is_optional and draft.bound != IMPLIED
        if not (typed or may_be_implied):
            continue
        written = f" {keyword.in_language(search.language)}"
        after = draft.adding(written).probe
        if not after.wanted or len(after.names) != len(probe.names):
            continue
        binds = not after.may_end and set(after.keywords).isdisjoint(probe.keywords)
        for it in typed:
            cost = draft.reach(it.start)
            wants_a_name = probe.wants("player", "owner", "keeper")
            if cost is None and not wants_a_name and draft.bound not in (IMPLIED, None):
                cost = OUT_OF_ORDER  # The keyword before was one of a choice, and took no value.
            if cost is not None:
                taken = draft.taking(it.start, it.end, written, cost)
                owes_a_shift = draft.owes_a_shift or it in weak
                yield taken._replace(bound=it.start if binds else None, owes_a_shift=owes_a_shift)
        if not may_be_implied:
            continue
        implied = draft.adding(written, LEFT_OUT)
        if not after.wants("phrase"):
            yield implied._replace(bound=IMPLIED if binds else None)
        elif not _is_a_keyword_next(draft):  # Unless it is set off, it may be no phrase.
            yield implied._replace(bound=None).doubted_if(not _is_set_off(draft))


def _is_set_off(draft: Draft) -> bool:
    left = draft.left
    if not left or draft.sentence.tokens[left[0]].kind == "quoted":
        return True
    leads = draft.sentence.vocabulary.phrases("that") | {(":",), ("-",)}
    return any(draft.search.verb.end <= it.start <= left[0] for it in draft.sentence.phrases(leads))


def _is_a_keyword_next(draft: Draft) -> bool:
    typed = (it for keyword in draft.probe.keywords for it in draft.search.keyword(keyword))
    return any(it.start in draft.left[:1] for it in typed)


def _marks(draft: Draft) -> Iterator[Draft]:
    probe, left, at = draft.probe, draft.left, draft.next_from(draft.last)
    if "=" in probe.wanted and draft.sentence.word(at) == "=":
        yield draft.taking(draft.last, draft.last + 1, "=")._replace(bound=draft.last)
    if ":" in probe.wanted and (left or draft.sentence.remark):
        if draft.sentence.word(at) == ":":
            yield draft.taking(at, at + 1, ":")
        elif not probe.may_end or (left and starts_a_list(draft, left[0])):
            yield draft.adding(":", LEFT_OUT)
    if "," in probe.wanted and left:
        goes_on_before_the_verb = left[-1] < draft.search.verb.end or left[0] < draft.search.verb.start
        if (draft.last < draft.search.verb.end) != goes_on_before_the_verb:
            return
        if at in draft.search.joints:
            yield draft.adding(",").using([at])._replace(last=at + 1)
        elif not draft.adding(",").probe.wants("new_name", "phrase"):
            yield draft.adding(",", LEFT_OUT)


def _as_typed(draft: Draft) -> Draft | None:
    """A list after a colon, if the notation already takes it."""
    search, sentence, end = draft.search, draft.sentence, len(draft.words)
    start = next((at for at in draft.left if at >= max(draft.last, search.verb.end)), None)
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
    return whole if whole.finished() and not has_a_marker else None


def _gaps(draft: Draft) -> Iterator[Draft]:
    """What the line cannot do without and does not give: it is filled in if obvious, and else asked for."""
    probe = draft.probe
    if probe.may_end or draft.bound == IMPLIED or draft.subject is not None:
        return
    may_yet_be_given = probe.keywords and draft.first_owner and draft.left
    if may_yet_be_given or (draft.doer not in (None, MESA) and not draft.named):
        return
    if probe.wants("owner") or (probe.reference and not draft.first_owner):
        for owner in draft.obvious_owners:
            it = draft.adding(f" {quote(owner.name)}", LEFT_OUT).naming_an_owner(owner)._replace(bound=None)
            yield from [it] if probe.wants("owner") else lacking_a_part(it, owner)
    for lead, slot in _needed(draft)[:1]:
        if not (slot.kind in ("new_name", "phrase") and draft.left):
            choices = _choices(draft.adding(lead), slot)
            yield from (it for it in draft.lacking(slot, lead, choices) if it.probe.wanted)


def _needed(draft: Draft) -> list[tuple[str, Slot]]:
    """The slot at which the line stops too soon, with the keyword or the mark that leads to it."""
    needed = PartialReader(draft.text, draft.search.state).needed
    keywords = [it for it in needed if isinstance(it, Keyword)]
    slots = [it for it in needed if isinstance(it, Slot)]
    if keywords and (len(keywords) == 1 or keywords[-1] is VS):
        lead = f" {keywords[-1].in_language(draft.search.language)} "
        return [(lead, it) for it in draft.adding(lead).probe.slots if it != END]
    if keywords and not slots:
        return [(" ", Slot("word"))]
    return [(" ", slots[-1])] if slots else []


def _choices(draft: Draft, slot: Slot) -> list[str]:
    place, state = draft.place, draft.search.state
    if slot.kind == "word":
        return [it.in_language(place.language) for it in draft.probe.keywords if it in draft.probe.needed]
    if slot.kind == "player":
        return [quote(player.name) for player in state.players.values()]
    if slot.kind == "owner":
        ranked = [key for key, _ in sorted(place.owner_ranks().items(), key=lambda it: it[1])]
        played = [it.id for player in state.players for it in state.owners.kept_by(player)]
        keys = dict.fromkeys([*played, *islice(reversed(state.owners), 9), *ranked[:9]])
        return [quote(state.owners[key].name) for key in keys if key in state.owners]
    if slot.owner and draft.first_owner:
        return [it.word for it in place.ranked_parts(slot.kind, draft.first_owner)]
    return [] if slot.kind in _NAMES else [it.word for it in place.in_order(slot)]
