"""The ways to write a name next: one of the cast, something on a sheet, or one that is unknown."""

from collections.abc import Iterator
from typing import Any

from genesys_journal.core import Keyword, Owner, Player, simple
from genesys_journal.games.common import Remove
from genesys_journal.notation import quote
from .draft import BEGUN, LEFT_OUT, UNKNOWN, Draft
from .sentence import Found, Sentence

Names = tuple[str, ...]


def known_names(draft: Draft) -> Iterator[Draft]:
    named = (*_of_the_cast(draft), *_parts_of_the_first_owner(draft), *_parts_for_a_reference(draft))
    return (it for it in named if len(it.probe.names) > len(draft.probe.names) and it.probe.wanted)


def _of_the_cast(draft: Draft) -> Iterator[Draft]:
    search, sentence, probe = draft.search, draft.sentence, draft.probe
    # Where only one of the two fits, a player stands for their character, or the other way round.
    takes_both = probe.wants("keeper") or (probe.wants("player") and probe.wants("owner"))
    if probe.wants("player", "keeper"):
        for player in draft.free(_players(sentence, by_character=not takes_both)):
            yield _with(draft, player, player.thing.name).naming(player.thing.id)
    if probe.reference or probe.wants("owner", "keeper"):
        unsure = sentence.vocabulary.phrases(f"unsure.{search.name}")
        is_unsure = isinstance(probe.after, Keyword) and (probe.after.english,) in unsure
        for owner in draft.free(_owners(sentence, by_player=not takes_both and search.command is not Remove)):
            with_it = _with(draft, owner, owner.thing.name).naming_an_owner(owner.thing)
            if probe.wants("owner", "keeper"):
                yield with_it.doubted_if(is_unsure and not search.is_terse)
            yield from _references(with_it, owner, draft)
    if probe.wants("thread"):
        for thread in draft.free(sentence.names_among(search.state.threads.values(), lambda it: [it.name])):
            yield _with(draft, thread, thread.thing.name).naming(thread.thing.id)


def _references(with_owner: Draft, owner: Found[Owner], before: Draft) -> Iterator[Draft]:
    """`Owner.Part`, from “Owner Part”, “Owner's Part” or “Part of Owner”. The first may lie apart."""
    sentence, is_first = before.sentence, before.first_owner is None
    after = owner.end + (owner.end in sentence.possessives)
    dotted = with_owner.adding(".").using(range(owner.end, after))
    if not (slot := next((it for it in dotted.probe.slots if it.owner), None)):
        return
    for part in _parts(dotted, slot.kind, owner.thing, may_be_new=True):
        between = set(range(part.end, owner.start))
        is_before = between and part.end in sentence.of and between - {part.end} <= sentence.articles
        is_reversed = is_first and part.end == owner.start
        if part.start == after or is_before or is_reversed or (is_first and part.start > after):
            skipped = set(range(after, part.start)) - dotted.used - sentence.small_words - sentence.pauses
            cost = BEGUN * part.is_begun + (LEFT_OUT if is_reversed or skipped else 0)
            it = dotted.taking(part.start, part.end, quote(part.thing[0]), cost).using(between)
            yield it.naming(f"{owner.thing.id}.{part.thing[0]}")._replace(last=max(part.end, owner.end))
    if before.probe.reference and owner.end not in sentence.possessives:
        yield from (dotted.adding(quote(it), LEFT_OUT) for it in dotted.place.obvious_parts(owner.thing))
        yield from lacking_a_part(with_owner, owner.thing)


def lacking_a_part(draft: Draft, owner: Owner) -> Iterator[Draft]:
    """For a draft that ends in an owner's name."""
    dotted = draft.adding(".")
    for slot in dotted.probe.slots[:1]:
        yield from draft.lacking(slot, ".", [it.word for it in dotted.place.ranked_parts(slot.kind, owner)])


def _parts_of_the_first_owner(draft: Draft) -> Iterator[Draft]:
    sentence, probe, first = draft.sentence, draft.probe, draft.first_owner
    if first and draft.text.endswith(":") and probe.wants("new_name"):  # Declared anew.
        for part in draft.free(sentence.parts_of(first.id, ())):
            typed = sentence.typed(part.start, part.end)
            if simple(typed) == simple(part.thing[0]):
                yield draft.taking(part.start, part.end, f' "{part.thing[0]}"').naming(typed)
    if first and sentence.word(draft.last) == "+":
        for part in _parts(draft, "part", first):
            if part.start == draft.last + 1:
                yield draft.taking(draft.last, part.end, f"+{quote(part.thing[0])}")
    for slot in probe.slots:
        if slot.owner and not probe.reference and slot.kind != "new_name":
            owner = next((it.thing for it in sentence.owners if it.thing.name == slot.owner.text), first)
            for part in _parts(draft, slot.kind, owner) if owner else ():
                yield _with(draft, part, part.thing[0]).naming(part.thing[0])


def _parts_for_a_reference(draft: Draft) -> Iterator[Draft]:
    """A part alone is of the line's first owner, or else of what that one holds or the rules await."""
    if not (kind := draft.probe.reference):
        return
    first = draft.first_owner
    for owner in (first, *draft.search.state.owners.kept_by(first.id)) if first else draft.obvious_owners:
        for part in _parts(draft, kind, owner, may_be_new=True):
            cost = BEGUN * part.is_begun + (0 if owner is first else LEFT_OUT)
            it = draft.taking(part.start, part.end, f" {quote(owner.name)}.{quote(part.thing[0])}", cost)
            yield it.naming(f"{owner.id}.{part.thing[0]}")._replace(first_owner=first or owner)


def _parts(draft: Draft, kind: str, owner: Owner, *, may_be_new: bool = False) -> list[Found[Names]]:
    sentence, offers = draft.sentence, draft._replace(first_owner=owner).place.parts(kind, owner)
    found = sentence.parts_of(owner.id, tuple((it.text, *it.spellings) for it in offers))
    # Before `=` a name may be a new one, so its start must not pass for an old one.
    declared = [at for at in range(1, len(draft.words)) if draft.words[at] == "=" or kind == "new_name"]
    whole = [it for it in found if simple(sentence.typed(it.start, it.end)) == simple(it.thing[0])]
    old = [it for it in found if it.end not in declared or it in whole]
    new = [at for at in declared if may_be_new and not any(it.end == at for it in old)]
    return draft.free(old + [Found[Names](at - 1, at, (sentence.typed(at - 1, at),)) for at in new])


def _players(sentence: Sentence, *, by_character: bool) -> Iterator[Found[Player]]:
    """Tables call a player by their character's name too."""
    yield from (it for it in sentence.players if not _is_outdone(it, sentence.owners, by_a_tie=False))
    for it in sentence.owners if by_character else ():
        player = sentence.state.controller(it.thing.handle) if it.thing.is_character else None
        if player and not _is_outdone(it, sentence.players):
            yield Found(it.start, it.end, sentence.state.players[player.id], it.is_begun)


def _owners(sentence: Sentence, *, by_player: bool) -> Iterator[Found[Owner]]:
    for owner in sentence.owners:
        may_be_new = "=" in sentence.words[owner.end : owner.end + 3]
        if not ((owner.is_begun and may_be_new) or _is_outdone(owner, sentence.players, by_a_tie=False)):
            yield owner
    for it in sentence.players if by_player else ():
        if not _is_outdone(it, sentence.owners):
            played = (owner for owner in sentence.state.owners.kept_by(it.thing.id) if owner.is_character)
            yield from (Found(it.start, it.end, owner, it.is_begun) for owner in played)


def _is_outdone(found: Found[Any], others: list[Found[Any]], *, by_a_tie: bool = True) -> bool:
    """Whether the same words name something of the other kind better, or else just as well."""
    same = [it.is_begun for it in others if it.places == found.places]
    return any(it < found.is_begun or (by_a_tie and it == found.is_begun) for it in same)


def _with(draft: Draft, found: Found[Any], name: str) -> Draft:
    written = f" {quote(name)}"
    if len(draft.adding(written).probe.names) == len(draft.probe.names):
        written = f' "{name}"'  # It would read as one of the game's words.
    return draft.taking(found.start, found.end, written, BEGUN * found.is_begun)


def unknown_names(draft: Draft) -> Iterator[Draft]:
    """A word that names nothing, so that the rules may say so, and suggest what was meant."""
    sentence, probe = draft.sentence, draft.probe
    if draft.is_doubtful or not (probe.reference or probe.wants("owner", "player", "keeper")):
        return
    lacks_an_owner, doubted = probe.reference and not draft.first_owner, draft.doubted_if(True)
    taken = draft.used | sentence.named | sentence.small_words | sentence.pauses | sentence.places("not")
    for at in sorted(set(range(len(draft.words))) - taken)[:2]:
        name = quote(sentence.typed(at, at + 1))
        if not name[:1].isalpha():
            continue
        if not lacks_an_owner or probe.wants("owner"):
            yield doubted.taking(at, at + 1, f" {name}", UNKNOWN)
        for owner in draft.free(_owners(sentence, by_player=True)) if lacks_an_owner else ():
            it = _with(doubted, owner, owner.thing.name).naming_an_owner(owner.thing)
            yield it.using({owner.end} & sentence.possessives).taking(at, at + 1, f".{name}", UNKNOWN)
