"""Completion for GeneSys: levels, descriptors and Tracks, and who is likely to be named next."""

from collections.abc import Iterator

from genesys_journal.core import LANGUAGES, Handle, Owner, Voice, catalogue_page
from genesys_journal.core.names import Part, matching, simple
from genesys_journal.games import AWAITED, LIKELY, UNLIKELY, USUAL, Suggestion, Suggestions
from genesys_journal.notation import ON, VS, WITH, Slot, quote
from ..model import Descriptor, GenesysState, Rated, form_of
from ..model.levels import ADJECTIVES, SCALES, adjective, scale_name
from ..rules import DESCRIPTOR
from ..subjects import conflict, consequences, creations, descriptors, experience, fates
from ..subjects.healing import Heal, Permanent
from ..subjects.testing import Oppose, Test
from ..subjects.uses import Compel, Evoke

_FROM_THE_MIDDLE = (5, 7, 6, 4, 3, 8, 2, 9, 1, 10, 0)
_ROLLS = (Test.verb, Oppose.verb, conflict.Attack.verb, conflict.Defend.verb)
_ANSWERS = (conflict.Defend.verb, conflict.Take.verb)
_AFTER_A_HIT = (consequences.Consequence.verb, consequences.Absorb.verb)
_ABOUT_THE_FALLEN = (fates.Revive.verb, fates.Death.verb, *_AFTER_A_HIT)
_ABOUT_A_PREDICATE = (Heal.verb, Permanent.verb, experience.Deepen.verb, experience.Consolidate.verb)
_DECLARES = {
    descriptors.Skill.verb: ("skill",),
    descriptors.Quale.verb: ("quale",),
    descriptors.Minutia.verb: ("minutia",),
    descriptors.Element.verb: ("minutia",),
    descriptors.Npc.verb: ("minutia", "quale", "skill"),
    descriptors.Counter.verb: ("counter",),
}


def _usual(kind: str) -> set[str]:
    pages = (catalogue_page(language, "genesys.spoken") for language in LANGUAGES)
    return {simple(it) for page in pages for it in page[f"genesys.spoken.usual.{kind}"].split(" | ")}


class GenesysSuggestions(Suggestions[GenesysState]):
    first_roll = "genesys.play.first_roll"

    def words(self, slot: Slot) -> Iterator[Suggestion]:
        if slot.kind == "genesys.level":
            yield from self._levels()
        elif slot.kind == "genesys.level:vs":
            vs = VS.in_language(self.language)
            yield from (it._replace(written=f"{vs} {it.written}") for it in self._levels())
        elif slot.kind.startswith("genesys.scale"):
            yield from self._scales(slot)
        elif slot.kind == "new_name" and self.after in (":", ",") and self.verb in _DECLARES:
            yield from self._names_in_use(_DECLARES[self.verb])

    def parts(self, kind: str, owner: Owner) -> Iterator[Suggestion]:
        sheet = self.state.sheet(owner.handle)
        tracks = [track for track in sheet.tracks.values() if self.sees(track.id)]
        if kind in (DESCRIPTOR, "part"):
            for descriptor in sheet.descriptors.values():
                rank = self._descriptor_rank(descriptor) if kind == DESCRIPTOR else USUAL
                if rank is not None and self.sees(descriptor.id):
                    yield self._descriptor(owner, descriptor, rank)
        if kind in ("genesys.track", "part"):
            for track in tracks:
                rank = USUAL
                if self.verb in (Test.verb, Oppose.verb):
                    rank = UNLIKELY if track.source else AWAITED
                name = self.state.part(owner, track)
                yield Suggestion(self._said(name), Slot("genesys.track"), rank, (track.name, *track.aliases))
        if kind == "genesys.stage":
            for track in matching(self.names[-1], tracks) or tracks:
                yield from (Suggestion(stage.name, track.name) for stage in track.stages)

    def owner_ranks(self) -> dict[str, int]:
        state = self.state
        attacks = [roll for entry, roll in state.attacks.items() if self.sees(entry)]
        rolls = [roll for roll in (*state.failures.values(), *state.rolls.values()) if self.sees(roll.entry)]
        hit = [hit.aimed_at.owner for hit in state.hits.values() if self.sees(hit.entry)]
        in_the_scene = [
            *hit,
            *(roll.effort.descriptor.owner for roll in (*attacks, *rolls)),
            *(use.target.owner for use in state.uses.values() if self.sees(use.entry)),
            *(action.owner for action in state.actions.values()),
        ]
        ranks = {owner.id: LIKELY + 5 for owner in in_the_scene}
        fallen = LIKELY if self.verb in _ABOUT_THE_FALLEN else UNLIKELY
        ranks |= dict.fromkeys(state.sheets.keys_labelled("defeated"), fallen)
        if self.verb in _AFTER_A_HIT:
            ranks |= {owner.id: AWAITED + 1 for owner in hit}
        if self.verb in (*_ANSWERS, Compel.verb, Evoke.verb):
            targets = [roll.target.id for roll in attacks]
            ranks |= dict.fromkeys(targets, AWAITED + 1) | dict.fromkeys(targets[-1:], AWAITED)
        return ranks

    def in_order(self, slot: Slot) -> list[Suggestion]:
        return sorted(self.words(slot), key=lambda it: ADJECTIVES.get(simple(it.text), (0,))[0])

    def obvious_owners(self) -> list[str]:
        state, owners = self.state, []
        if self.verb in _ANSWERS:
            owners = [roll.target for roll in state.attacks.values()]
        elif self.verb is consequences.Absorb.verb:
            owners = [hit.aimed_at.owner for hit in state.hits.values()]
        return [] if self.subject else list(dict.fromkeys(state.actor(owner).id for owner in owners))

    def obvious_parts(self, owner: Owner) -> list[str]:
        if owner.is_character or conflict.DAMAGE not in (self.after, self.verb):
            return []
        return [part.name for part in self.state.levels_named(owner.handle, conflict.DAMAGE.spellings)]

    def obvious_sign(self) -> str:
        use = self.after if self.after in (Evoke.verb, Compel.verb) else self.verb
        return "-" if use is Compel.verb else "+" if use in (Evoke.verb, consequences.Absorb.verb) else ""

    def is_out_of_habit(self) -> bool:
        if self.verb not in (descriptors.Skill.verb, descriptors.Minutia.verb) or not self.subject:
            return False
        names, is_a_skill = set(map(simple, self.names[1:])), self.verb is descriptors.Skill.verb
        for sheets in ([self.state.sheet(self.subject.handle)], self.state.sheets.values()):
            known = (it for sheet in sheets for it in sheet.descriptors.values() if simple(it.name) in names)
            if kinds := {it.kind == "skill" for it in known}:
                return is_a_skill not in kinds
        usual = {kind == "skill" for kind in ("skill", "minutia") if names & _usual(kind)}
        if simple(self.state.contract.get("vitality", "")) in names:
            usual.add(False)
        return bool(usual) and is_a_skill not in usual

    def author_of(self, entry: str) -> Handle | None:
        return creation.creator if (creation := self.state.creations.get(entry)) else None

    def instead(self) -> list[str]:
        """The book has a compulsion that shifts nothing: the player accepts an Event."""
        player = self.state.controller(self.subject.handle) if self.subject else None
        if self.verb is not Compel.verb or not player:
            return []
        verb, event = (it.in_language(self.language) for it in (creations.Accept.verb, creations.EVENT))
        return [f'{verb} {quote(player.name)} {event} "{self.names[-1]}"']

    def _scales(self, slot: Slot) -> Iterator[Suggestion]:
        form = "({})" if slot.kind.endswith(":bracketed") else "{}"
        contract = self.state.contract
        for scale in range(SCALES):
            name = scale_name(scale, self.language, contract)
            others = tuple(scale_name(scale, it, contract) for it in LANGUAGES if ":" in slot.kind)
            yield Suggestion(name, slot, UNLIKELY, others, form.format(name))

    def _names_in_use(self, kinds: tuple[str, ...]) -> list[Suggestion]:
        """Sheets repeat each other, and one spelling lets `contract vitality` find them all."""
        names = [self.state.contract.get("vitality", "")] if "quale" in kinds else []
        for sheet in reversed(self.state.sheets.values()):
            names += [it.name for it in sheet.descriptors.values() if it.kind in kinds and self.sees(it.id)]
        named = set(map(simple, self.names))
        return [Suggestion(name) for name in dict.fromkeys(names) if name and simple(name) not in named]

    def _levels(self) -> Iterator[Suggestion]:
        if conflict.DAMAGE in (self.after, self.verb) or self.verb in _AFTER_A_HIT:
            form = "m"
        elif self.verb in _ROLLS and self.after != "=":
            form = "f"  # It is said of the Dificuldade.
        else:
            form = form_of(self.names[-1], "") if self.names else "m"
        for rank in _FROM_THE_MIDDLE:
            word = adjective(rank, self.language, form)
            others = tuple(spelling for spelling, (its, _) in ADJECTIVES.items() if its == rank)
            yield Suggestion(word, "", LIKELY, others, word)

    def _descriptor_rank(self, descriptor: Descriptor) -> int | None:
        """None for what the line would refuse."""
        if self.verb is descriptors.Count.verb:
            return USUAL if descriptor.kind == "counter" else None
        if self.after in (Evoke.verb, Compel.verb, WITH):
            return None if descriptor.kind == "counter" else USUAL - (descriptor.kind == "predicate")
        if self.verb in _ABOUT_A_PREDICATE and len(self.names) < 2:
            return USUAL - (descriptor.kind == "predicate") - (descriptor.nature in ("harm", "experience"))
        if not descriptor.on_ladder:
            return None if self.verb in _ROLLS or self.after is ON else USUAL + 2
        return USUAL - (descriptor.kind == "skill") + (descriptor.kind == "attribute")

    def _descriptor(self, owner: Owner, descriptor: Descriptor, rank: int) -> Suggestion:
        part = self.state.part(owner, descriptor)
        note = Rated(self.state.level(part), part) if descriptor.on_ladder else descriptor.number
        name = self._said(part)
        # Bare, a descriptor that is named like a level would be read as the level.
        written = f'"{name}"' if simple(name) in ADJECTIVES else quote(name)
        written = name if descriptor.kind == "attribute" else written
        return Suggestion(name, note, rank, (descriptor.name, *descriptor.aliases), written)

    def _said(self, part: Part) -> str:
        return self.state.part_name(part, Voice(self.language))
