"""The ways to write a name next: one of the cast, something on a sheet, or a new one."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from genesys_journal.core import Keyword, Owner, Player, simple
from genesys_journal.games import Suggestions, game_of
from genesys_journal.games.common import Remove
from genesys_journal.notation import OF, Slot, quote
from .draft import BEGUN, GAP, LEFT_OUT, UNKNOWN, Draft, Gap, Probe
from .sentence import Found, Sentence
from .words import Phrase, VerbPhrase

MOST_GAPS = 2
Names = tuple[str, ...]


class Naming:
    def __init__(
        self,
        sentence: Sentence,
        verb: Found[VerbPhrase],
        language: str,
        probe: Callable[[str], Probe],
        markers: set[int],
    ) -> None:
        self.markers = markers
        self.sentence, self.verb, self.language, self.probe = sentence, verb, language, probe
        self.state, words = sentence.state, sentence.words
        self.is_terse = verb.start == 0 and words[0] in verb.thing.command.verb.spellings
        """It starts as a line of the notation does."""
        self.keyword = cache(self._keyword)
        self.of = {at for at, word in enumerate(words) if word in OF.spellings}
        self.possessives = {at for at, word in enumerate(words) if word in (".", "'", "'s")}

    def _keyword(self, keyword: Keyword) -> list[Found[Phrase]]:
        """Where the line has a keyword, in any of its forms. One letter counts only in a terse line."""
        spellings = (it for it in keyword.spellings if len(it) > 1 or self.is_terse)
        own = {form for it in spellings for form in ((it,), tuple(it.split("-")))}
        return self.sentence.phrases(own | self.other_words(keyword))

    def other_words(self, keyword: Keyword) -> frozenset[Phrase]:
        name, verb = keyword.english, self.verb.thing.command.verb.english
        return self.sentence.vocabulary.phrases(f"word.{name}", f"in.{verb}.{name}")

    def place(self, probe: Probe, subject: Owner | None) -> Suggestions[Any]:
        names, verb = tuple(it.text for it in probe.names), self.verb.thing.command.verb
        suggestions = game_of(self.state).suggestions
        return suggestions(self.state, self.language, verb, probe.last_keyword, names, subject, "", True)

    def known(self, draft: Draft, probe: Probe) -> Iterator[tuple[int, Draft]]:
        """Each with the first of the words that it takes."""
        for start, it in self._known(draft, probe):
            if len((after := self.probe(it.text)).names) > len(probe.names) and after.wanted:
                yield start, it

    def _known(self, draft: Draft, probe: Probe) -> Iterator[tuple[int, Draft]]:
        # Where only one of the two fits, a player stands for their character, or the other way round.
        takes_both = probe.wants("keeper") or (probe.wants("player") and probe.wants("owner"))
        if probe.wants("player", "keeper"):
            for player in self._players(draft, by_character=not takes_both):
                yield player.start, self._with(draft, probe, player, player.thing.name, player.thing.id)
        if probe.reference or probe.wants("owner", "keeper"):
            for owner in self._owners(
                draft, by_player=not takes_both and self.verb.thing.command is not Remove
            ):
                with_it = self._with(draft, probe, owner, owner.thing.name, owner.thing.id)
                with_it = with_it._replace(first_owner=draft.first_owner or owner.thing)
                if probe.wants("owner", "keeper"):
                    is_unsure = isinstance(probe.after, Keyword) and self._is_unsure(probe.after)
                    yield owner.start, with_it._replace(is_doubtful=with_it.is_doubtful or is_unsure)
                yield from self._references(with_it, owner, draft)
        if probe.wants("thread"):
            threads = self.sentence.names_among(self.state.threads.values(), lambda it: [it.name])
            for thread in self._free(threads, draft):
                yield thread.start, self._with(draft, probe, thread, thread.thing.name, thread.thing.id)
        if draft.first_owner and draft.text.endswith(":") and probe.wants("new_name"):  # Declared anew.
            for part in self._free(self.sentence.parts_of(draft.first_owner.id, ()), draft):
                if simple(self.sentence.typed(part.start, part.end)) == simple(part.thing[0]):
                    it = draft.taking(part.start, part.end, f' "{part.thing[0]}"')
                    yield part.start, it._replace(named=(*it.named, self.sentence.typed(*part[:2])))
        yield from self._bare_parts(draft, probe)

    def _is_unsure(self, keyword: Keyword) -> bool:
        unsure = self.sentence.vocabulary.phrases(f"unsure.{self.verb.thing.command.verb.english}")
        return (keyword.english,) in unsure and not self.is_terse

    def kept(self, draft: Draft, keeper: Owner | Player) -> Iterator[Draft]:
        text = f"{draft.text} {OF.in_language(self.language)}"
        wants_a_player = self.probe(text).wants("player")
        played = self.state.owners.kept_by(keeper.id) if isinstance(keeper, Player) else ()
        for it in [keeper] if wants_a_player == isinstance(keeper, Player) else played:
            yield draft._replace(text=f"{text} {quote(it.name)}", keeper=None, named=(*draft.named, it.id))

    def _references(
        self, with_owner: Draft, owner: Found[Owner], before: Draft
    ) -> Iterator[tuple[int, Draft]]:
        """`Owner.Part`, from “Owner Part”, “Owner's Part” or “Part of Owner”. The first may lie apart."""
        dotted, is_first = with_owner._replace(text=f"{with_owner.text}."), before.first_owner is None
        probe = self.probe(dotted.text)
        if not (slot := next((it for it in probe.slots if it.owner), None)):
            return
        after = owner.end + (owner.end in self.possessives)
        dotted = dotted._replace(used=dotted.used.union(range(owner.end, after)))
        for part in self._free(self._parts(probe, slot, owner.thing, after), dotted):
            between = set(range(part.end, owner.start))
            is_before = part.end in self.of and between - {part.end} <= self.sentence.articles
            is_reversed = is_first and part.end == owner.start
            if (
                part.start == after
                or (is_before and between)
                or is_reversed
                or (is_first and part.start > after)
            ):
                cost = BEGUN * part.is_begun + LEFT_OUT * bool(
                    is_reversed or self._lie_apart(dotted, after, part.start)
                )
                it = dotted.taking(part.start, part.end, quote(part.thing[0]), cost)
                named = (*it.named, f"{owner.thing.id}.{part.thing[0]}")
                it = it._replace(used=it.used | between, last=max(part.end, owner.end), named=named)
                yield min(owner.start, part.start), it
        if self.probe(before.text).reference and owner.end not in self.possessives:
            place = self.place(probe, with_owner.first_owner)
            for name in place.obvious_parts(owner.thing):
                yield (
                    owner.start,
                    dotted._replace(text=dotted.text + quote(name), cost=dotted.cost + LEFT_OUT),
                )
            offers = sorted(place.parts(slot.kind, owner.thing), key=lambda it: it.rank)
            gap = with_gap(with_owner, slot, ".", [it.written or quote(it.text) for it in offers])
            yield from [(owner.start, gap)] if gap else []

    def _lie_apart(self, draft: Draft, start: int, end: int) -> set[int]:
        return set(range(start, end)) - draft.used - self.sentence.small_words - self.sentence.pauses

    def _bare_parts(self, draft: Draft, probe: Probe) -> Iterator[tuple[int, Draft]]:
        """A part alone is of the line's first owner, or else of what that one holds or the rules await."""
        words = self.sentence.words
        if draft.last < len(words) and words[draft.last] == "+" and draft.first_owner:
            joined = self._parts(probe, Slot("part"), draft.first_owner, None)
            for part in (it for it in self._free(joined, draft) if it.start == draft.last + 1):
                yield draft.last, draft.taking(draft.last, part.end, f"+{quote(part.thing[0])}")
        for slot in (it for it in probe.slots if it.owner and not probe.reference and it.kind != "new_name"):
            owners = [
                it.thing for it in self.sentence.owners if slot.owner and it.thing.name == slot.owner.text
            ]
            for owner in owners[:1] or filter(None, [draft.first_owner]):
                for part in self._free(self._parts(probe, slot, owner, None), draft):
                    yield part.start, self._with(draft, probe, part, part.thing[0], part.thing[0])
        if not probe.reference:
            return
        slot, first = Slot(probe.reference), draft.first_owner
        if first:
            groups = [[first], self.state.owners.kept_by(first.id)]
        else:
            groups = [[self.state.owners[key] for key in self.place(probe, None).obvious_owners()]]
        for rank, owners in enumerate(groups):
            parts = [(it, part) for it in owners for part in self._parts(probe, slot, it, draft.last + 1)]
            for owner, part in parts:
                if draft.used.isdisjoint(range(part.start, part.end)):
                    cost = BEGUN * part.is_begun + LEFT_OUT * (rank + (not first))
                    it = draft.taking(
                        part.start, part.end, f" {quote(owner.name)}.{quote(part.thing[0])}", cost
                    )
                    named = (*it.named, f"{owner.id}.{part.thing[0]}")
                    yield part.start, it._replace(named=named, first_owner=first or owner)

    def _parts(self, probe: Probe, slot: Slot, owner: Owner, new_at: int | None) -> list[Found[Names]]:
        offers = self.place(probe, owner).parts(slot.kind, owner)
        found = self.sentence.parts_of(owner.id, tuple((it.text, *it.spellings) for it in offers))
        # Before `=` a name may be a new one, so its start must not pass for an old one.
        words = self.sentence.words
        declared = [at for at in range(1, len(words)) if words[at] == "=" or slot.kind == "new_name"]
        whole = [
            it
            for it in found
            if it.end not in declared or simple(self.sentence.typed(*it[:2])) == simple(it.thing[0])
        ]
        new = [at for at in declared if not any(it.end == at for it in whole)] if new_at is not None else []
        return whole + [Found[Names](at - 1, at, (self.sentence.typed(at - 1, at),)) for at in new]

    def _players(self, draft: Draft, *, by_character: bool) -> list[Found[Player]]:
        """Tables call a player by their character's name too."""
        found = list(self.sentence.players)
        for it in self.sentence.owners if by_character else ():
            player = self.state.controller(it.thing.handle) if it.thing.is_character else None
            if player and not _is_outdone(it, self.sentence.players):
                found.append(Found(it.start, it.end, self.state.players[player.id], it.is_begun))
        return self._free(
            [
                it
                for it in found
                if not it.is_begun or not _is_outdone(it, self.sentence.owners, by_whole=True)
            ],
            draft,
        )

    def _owners(self, draft: Draft, *, by_player: bool) -> list[Found[Owner]]:
        words, players = self.sentence.words, self.sentence.players
        found = [
            it
            for it in self.sentence.owners
            if not (
                it.is_begun and ("=" in words[it.end : it.end + 3] or _is_outdone(it, players, by_whole=True))
            )
        ]
        for it in players if by_player else ():
            if not _is_outdone(it, self.sentence.owners):
                played = (it for it in self.state.owners.kept_by(it.thing.id) if it.is_character)
                found += (Found(it.start, it.end, owner, it.is_begun) for owner in played)
        return self._free(found, draft)

    def _free(self, found: list[Found[Any]], draft: Draft) -> list[Found[Any]]:
        return [it for it in found if draft.used.isdisjoint(range(it.start, it.end))]

    def _with(self, draft: Draft, probe: Probe, found: Found[Any], name: str, key: str) -> Draft:
        written = f" {quote(name)}"
        if len(self.probe(draft.text + written).names) == len(
            probe.names
        ):  # It reads as one of the game's words.
            written = f' "{name}"'
        it = draft.taking(found.start, found.end, written, BEGUN * found.is_begun)
        return it._replace(named=(*it.named, key))

    def unknown(self, draft: Draft, probe: Probe) -> Iterator[tuple[int, Draft]]:
        """A word that names nothing, so that the rules may say so, and suggest what was meant."""
        if draft.is_doubtful or not (probe.reference or probe.wants("owner", "player", "keeper")):
            return
        sentence = self.sentence
        taken = {at for it in sentence.cast for at in range(it.start, it.end)}
        free = set(range(len(sentence.words))) - draft.used - taken - sentence.small_words - sentence.pauses
        free -= sentence.covered_by(sentence.vocabulary.phrases("not"))
        for at in sorted(free)[:2]:
            name = quote(sentence.typed(at, at + 1))
            leads = (
                [(at, draft, " ")] if draft.first_owner or not probe.reference or probe.wants("owner") else []
            )
            for owner in (
                self._owners(draft, by_player=True) if probe.reference and not draft.first_owner else ()
            ):
                it = self._with(draft, probe, owner, owner.thing.name, owner.thing.id)
                leads.append(
                    (
                        owner.start,
                        it._replace(first_owner=owner.thing, used=it.used | ({owner.end} & self.possessives)),
                        ".",
                    )
                )
            for start, it, lead in leads if name[:1].isalpha() else ():
                yield start, it.taking(at, at + 1, lead + name, UNKNOWN)._replace(is_doubtful=True)


def _is_outdone(found: Found[Any], others: list[Found[Any]], *, by_whole: bool = False) -> bool:
    """Whether the same words name something of the other kind, at least as well."""
    same = [it for it in others if it[:2] == found[:2]]
    return any(not it.is_begun or (found.is_begun and not by_whole) for it in same)


def with_gap(draft: Draft, slot: Slot, lead: str, choices: list[str], stand_in: str = "X") -> Draft | None:
    if len(draft.gaps) == MOST_GAPS:
        return None
    text = draft.text + lead + (choices[0] if choices else stand_in)
    gap = Gap(slot, len(draft.text), len(text), lead, tuple(choices))
    return draft._replace(text=text, gaps=(*draft.gaps, gap), cost=draft.cost + GAP, bound=None)
