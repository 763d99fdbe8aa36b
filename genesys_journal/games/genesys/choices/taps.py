"""The taps of GeneSys: which are on offer to whom, and who may have made an entry."""

from collections.abc import Iterator, Sequence
from functools import partial

from genesys_journal.core import Event, Handle, Message, Owner
from genesys_journal.games import Answers, Cast, Field, Offer, Option, Pledges, Taps, Words
from genesys_journal.notation import ON, WITH, quote, reference
from ..model import Creation, GenesysState
from ..rules import RollMade
from ..subjects import conflict, creations
from ..subjects.refusing import CompulsionRefused, Refuse
from ..subjects.uses import Compelled, Evoked
from .forms import Forms, creation_line, declaration_line, evocation_line, roll_line, says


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
