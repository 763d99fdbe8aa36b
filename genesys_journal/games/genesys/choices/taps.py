"""GeneSys on a phone: which taps each person has now, what each asks, and the line that it writes."""

from collections.abc import Iterator, Sequence
from functools import partial

from genesys_journal.core import Event, Frozen, Handle, Message, Owner, Part
from genesys_journal.games import Answers, Cast, Field, Offer, Option, Pledges, Taps, Words, free_text, phrase
from genesys_journal.notation.tokens import DICE, ON, SECRET, VS, WITH, quote, reference, verbatim
from ..model import Creation, GenesysState, Rated
from ..model.levels import LEGENDARY, MEDIOCRE, ORDINARY, SCALES, Level, ScaleName, ordinary
from ..rules import RollMade
from ..subjects import conflict, creations
from ..subjects.descriptors import Element, Predicate
from ..subjects.refusing import CompulsionRefused, Refuse
from ..subjects.testing import Test
from ..subjects.uses import EVOKE, Compelled, Evoked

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


def _at_once(
    name: str, label: Message, words: Words, entry: str, lead: Message, urgent: bool = False
) -> Offer:
    return Offer(f"{name}:{entry}", label, lambda given: words, None, entry, lead, urgent)


def for_player(state: GenesysState, player: Handle, pledges: Pledges, cast: Cast) -> Iterator[Offer]:
    characters = (character for keeper in state.players for character in state.owners.kept_by(keeper))
    theirs = [character for character in characters if state.controller(character.handle) == player]
    own = [owner for character in theirs for owner in (character, *state.owners.kept_by(character.id))]
    forms = Forms(state, own, cast)
    if any(d.on_ladder for owner in own for d in state.descriptors(owner.handle)):
        yield Offer("test", says("test"), partial(roll_line, state, None), forms.roll, icon="die")
        yield Offer("evoke", says("evoke"), partial(evocation_line, state), forms.evocation, icon="spark")
    create = partial(creation_line, player)
    yield Offer("create", says("create"), create, forms.creation, lead=says("lead.create"), icon="quill")
    if own:
        yield Offer("declare", says("declare"), declaration_line, forms.declaration, icon="letter")
    yield from _defences(state, own, cast)
    yield from _refusals(state, player)
    for creation in state.open_creations():
        yield from _contest(state, creation, player, pledges)


def _defences(state: GenesysState, own: list[Owner], cast: Cast) -> Iterator[Offer]:
    for entry, attack in state.attacks.items():
        assert attack.blow
        target = state.owners[attack.blow.track.owner.id]
        if target in own:
            character = state.character_of(target.handle)
            theirs = [owner for owner in own if state.character_of(owner.handle) == character]
            lead = says("lead.attack", attack=attack, target=target.handle)
            fields = partial(Forms(state, theirs, cast).roll, defending=True)
            yield Offer(
                f"defend:{entry}", says("defend"), partial(roll_line, state, entry), fields, entry, lead, True
            )
            words: Words = [conflict.Take.verb, quote(target.name), ON, entry]
            yield _at_once("take", says("take"), words, entry, lead, urgent=True)


def _refusals(state: GenesysState, player: Handle) -> Iterator[Offer]:
    latest = state.rolls.get("public")
    for key, use in state.uses.items():
        rolled_since = set(use.used_by) - ({use.entry} if latest and latest.entry == use.entry else set())
        is_open = use.compelled and not use.locked_by and not rolled_since
        source = use.shift.source
        if is_open and state.controller(use.target.owner) == player:
            words: Words = [Refuse.verb, ON, use.entry]
            if descriptor := state.descriptor(source):
                words = [*words, WITH, reference(state.part(state.owners[source.owner.id], descriptor))]
            lead = says("lead.compulsion", source=source, target=use.target)
            yield _at_once(f"refuse:{key}", says("refuse", source=source), words, use.entry, lead)


def _contest(state: GenesysState, creation: Creation, player: Handle, pledges: Pledges) -> Iterator[Offer]:
    entry, what = creation.entry, creations.described(creation.made)
    if creation.status in creations.Contest.follows and player not in (
        creation.creator,
        *creation.contesters,
    ):
        words: Words = [creations.Contest.verb, quote(player.name), ON, entry]
        lead = says("lead.creation", creator=creation.creator, what=what)
        yield _at_once("contest", says("contest"), words, entry, lead)
    elif creation.status == "contested" and player == creation.creator:
        lead, cost = says("lead.contested", who=creation.contesters, what=what), len(creation.contesters)
        # The price is in the id, so nobody pays more than their page showed.
        words = [creations.Insist.verb, ON, entry]
        yield _at_once(f"insist:{cost}", says("insist", cost=cost), words, entry, lead, urgent=True)
        words = [creations.Withdraw.verb, ON, entry]
        yield _at_once("withdraw", says("withdraw"), words, entry, lead, urgent=True)
    elif creation.status == "upheld" and player in creation.contesters:
        yield _pledge(state, creation, player, pledges)


def _pledge(state: GenesysState, creation: Creation, player: Handle, pledges: Pledges) -> Offer:
    entry, price = creation.entry, creations.price_to_overrule(creation)
    so_far = pledges.get(entry, {})
    others = {who: amount for who, amount in so_far.items() if who != player}
    most = max(0, min(state.balance(player), price - sum(others.values())))

    def fields() -> list[Field]:
        amounts = [Option(str(amount), amount, amount) for amount in range(most + 1)]
        return [Field("amount", says("field.pledge"), "chips", amounts, str(min(most, 1)))]

    def words(given: Answers) -> Words | None:
        shares = others | ({player: given["amount"]} if given["amount"] else {})
        if sum(shares.values()) < price:
            pledges[entry] = shares  # The last is never kept: its entry may have to be decided again.
            return None
        paid = ", ".join(f"{quote(state.players[who.id].name)} {amount}" for who, amount in shares.items())
        return [creations.Overrule.verb, paid, ON, entry]

    promised = [says("lead.pledged", player=who, amount=amount) for who, amount in so_far.items()]
    lead = says("lead.upheld", what=creations.described(creation.made), price=price, pledges=promised)
    return Offer(f"pledge:{entry}", says("pledge"), words, fields, entry, lead, urgent=bool(so_far))


def for_mesa(state: GenesysState) -> Iterator[Offer]:
    for creation in state.open_creations():
        if creation.status in creations.Veto.follows:
            lead = says("lead.creation", creator=creation.creator, what=creations.described(creation.made))
            words = [creations.Veto.verb, ON, creation.entry]
            yield _at_once("veto", says("veto"), words, creation.entry, lead)


def actors(before: GenesysState, events: Sequence[Event]) -> Iterator[Handle | None]:
    controller = before.controller
    for event in events:
        if isinstance(event, RollMade):
            yield controller(event.roll.effort.descriptor.owner)
        elif isinstance(event, Evoked):
            yield controller(event.target.owner)
            if event.by:
                yield event.by
        elif isinstance(event, Compelled):
            yield event.by
        elif isinstance(event, conflict.AttackTaken | conflict.ActionDeclared):
            yield controller(event.owner)
        elif isinstance(event, CompulsionRefused):
            yield event.player
        elif isinstance(event, creations.CreationStep):
            yield from event.players or (None,)


def pledges_standing(state: GenesysState, pledges: Pledges) -> Pledges:
    """A pledge lapses with its contest, and once its player can no longer pay it."""
    return {
        creation.entry: {
            who: amount
            for who, amount in pledges[creation.entry].items()
            if who in creation.contesters and amount <= state.balance(who)
        }
        for creation in state.open_creations()
        if creation.entry in pledges
        and creation.status == "upheld"
        and sum(pledges[creation.entry].values()) < creations.price_to_overrule(creation)
    }


TAPS = Taps(for_player, for_mesa, actors, frozenset({"refusal_return"}), pledges_standing)
