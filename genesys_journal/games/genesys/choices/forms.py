"""What a player is asked for a test, an evocation, a creation or a declaration, and the line for it."""

from genesys_journal.core import Frozen, Handle, Message, Owner, Part
from genesys_journal.games.offers import Answers, Cast, Field, Option, Words, free_text, phrase
from genesys_journal.notation import DICE, ON, SECRET, VS, WITH, quote, reference, verbatim
from ..model import GenesysState, Rated
from ..model.levels import LEGENDARY, MEDIOCRE, ORDINARY, SCALES, Level, ScaleName, ordinary
from ..subjects import conflict, creations
from ..subjects.descriptors import Element, Predicate
from ..subjects.testing import Test
from ..subjects.uses import EVOKE

_SHIFTS = (1, 2, 3, 4, 5, -1, -2, -3, -4, -5)
_KINDS = ("event", "element", "predicate", "modification")


def says(key: str, **params: object) -> Message:
    return Message(f"genesys.web.{key}", **params)


class Forms(Frozen):
    """The fields of one player's forms."""

    state: GenesysState
    own: list[Owner]
    cast: Cast

    def roll(self, *, defending: bool = False) -> list[Field]:
        has_dice = self.state.contract.get("diceless") != "yes"
        return [
            Field("target", says("field.tested"), "list", self._descriptors(self.own, as_source=False)),
            *([] if defending else self._level("field.difficulty")),
            *self._use([Option("", says("field.nothing"), None)]),
            *([Field("dice", says("field.dice"), "dice")] if has_dice else []),
            Field("intent", says("field.intent"), "text"),
            *([] if defending else self._tracks()),
        ]

    def evocation(self) -> list[Field]:
        targets = self._descriptors(self.own, as_source=False)
        return [Field("target", says("field.shifted"), "list", targets), *self._use([])]

    def creation(self) -> list[Field]:
        kinds = [Option(kind, says(f"kind.{kind}"), kind) for kind in _KINDS]
        owners = [Option(owner.id, owner.handle, owner.name) for owner in self._everyone()]
        numbers = [Option(str(number), number, number) for number in range(1, 6)]
        targets = self._descriptors(self._everyone(), as_source=False)
        predicate, modification = ("kind", "predicate"), ("kind", "modification")
        return [
            Field("kind", says("field.kind"), "chips", kinds, "event"),
            Field("text", says("field.made"), "text", required=True, when=("kind", *_KINDS[:3])),
            Field("owner", says("field.owner"), "list", owners, when=predicate),
            Field("relevance", says("field.relevance"), "chips", numbers, "1", when=predicate),
            Field("target", says("field.modified"), "list", targets, when=modification),
            *self._level("field.new_level", modification),
        ]

    def declaration(self) -> list[Field]:
        characters = [Option(owner.id, owner.handle, owner.name) for owner in self.own if owner.is_character]
        readers = [
            Option("mesa", says("field.mesa_only"), True),
            Option("all", says("field.everyone"), False),
        ]
        return [
            Field("owner", says("field.character"), "chips", characters, characters[0].id),
            Field("text", says("field.action"), "text", required=True),
            Field("secret", says("field.readers"), "chips", readers, "mesa"),
        ]

    def _everyone(self) -> list[Owner]:
        return list(dict.fromkeys((*self.own, *self.cast())))

    def _descriptors(self, owners: list[Owner], *, as_source: bool) -> list[Option]:
        options, first = [], "predicate" if as_source else "skill"
        for owner in owners:
            descriptors = self.state.descriptors_by_part(owner.handle)
            for part, descriptor in sorted(descriptors, key=lambda pair: pair[1].kind != first):
                if descriptor.on_ladder:
                    level = self.state.sheet_level(part) if as_source else self.state.level(part)
                    label = says("option.level", part=part, level=Rated(level, part))
                elif as_source and descriptor.kind == "predicate" and descriptor.number:
                    label = says("option.predicate", part=part, relevance=descriptor.number)
                else:
                    continue
                options.append(Option(f"{owner.id}/{part.id}", label, part, owner.handle))
        return options

    def _use(self, none: list[Option]) -> list[Field]:
        sources = none + self._descriptors(self._everyone(), as_source=True)
        shifts = [Option("", says("field.in_full"), None), *(Option(f"{n:+}", f"{n:+}", n) for n in _SHIFTS)]
        return [
            Field("source", says("field.source"), "list", sources),
            Field("shift", says("field.shift"), "list", shifts, when=("source",)),
        ]

    def _level(self, label: str, when: tuple[str, ...] = ()) -> list[Field]:
        ranks = [Option(str(rank), ordinary(rank), rank) for rank in range(LEGENDARY, -1, -1)]
        scales = [Option(str(scale), ScaleName(scale), scale) for scale in range(SCALES)]
        return [
            Field("rank", says(label), "list", ranks, str(MEDIOCRE + 1), when=when),
            Field("scale", says("field.scale"), "list", scales, str(ORDINARY), when=when, tucked=not when),
        ]

    def _tracks(self) -> list[Field]:
        options = [
            Option(f"{owner.id}/{track.id}", track.name, self.state.part(owner, track), owner.handle)
            for owner in self._everyone()
            if owner in self.own or self.state.controller(owner.handle) is None
            for track in self.state.tracks(owner.handle)
            if track.source is None and self.state.free_stages(track)
        ]
        none = Option("", says("field.nothing"), None)
        return [Field("track", says("field.track"), "list", [none, *options], tucked=True)] if options else []


def _level(given: Answers) -> Level:
    return Level(given["scale"], given["rank"])


def _use(state: GenesysState, given: Answers) -> Words:
    source: Part = given["source"]
    descriptor = state.descriptor_at(source)
    shift = given.get("shift") or (None if descriptor.on_ladder else descriptor.number)
    return [reference(source), *([f"{shift:+}"] if shift else [])]


def roll_line(state: GenesysState, attack: str | None, given: Answers) -> Words:
    target = reference(given["target"])
    words: list[object] = (
        [conflict.Defend.verb, target, ON, attack] if attack else [Test.verb, target, VS, _level(given)]
    )
    if given.get("track"):
        words += [ON, reference(given["track"])]
    if given["source"]:
        words += [EVOKE, *_use(state, given)]
    if given.get("dice"):
        words += [DICE, given["dice"]]
    return [*words, *free_text(given["intent"])]


def evocation_line(state: GenesysState, given: Answers) -> Words:
    return [EVOKE, reference(given["target"]), WITH, *_use(state, given)]


def creation_line(player: Handle, given: Answers) -> Words:
    if given["kind"] == "modification":
        return [creations.Modify.verb, quote(player.name), reference(given["target"]), _level(given)]
    start, text = (creations.Create.verb, quote(player.name)), phrase(given["text"])
    if given["kind"] == "predicate":
        return [*start, Predicate.verb, f"{quote(given['owner'])}:", text, str(given["relevance"])]
    return [*start, creations.EVENT if given["kind"] == "event" else Element.verb, text]


def declaration_line(given: Answers) -> Words:
    secret = [SECRET] if given["secret"] else []
    return [*secret, conflict.Declare.verb, f"{quote(given['owner'])}:", verbatim(given["text"])]
