"""`reveal`: the one place that reads the Mesa's state to make something public."""

from collections.abc import Iterable
from dataclasses import field, replace

from genesys_journal.core import Event, Frozen, Message, Owner, Refused, Span, State
from genesys_journal.core.names import Handle, Named, Part, exactly, is_secret, maker_of
from genesys_journal.games import Turn, game_of
from genesys_journal.games.common.cast import Rename, keeper_of
from genesys_journal.notation import EntryClause, Ref
from genesys_journal.notation.tokens import SECRET, TO, quote, reference
from .grammar import Reveal


class EntryRevealed(Event):
    """In the aside, since even the number of a secret entry is secret."""

    topic = "core.entry_revealed.v1"
    returns_to = ("entry",)
    entry: str

    def apply(self, state: State) -> None:
        state.threads.pop(self.entry, None)


class OwnerRevealed(Event):
    """In the aside. It joins a secret owner to its new public twin, in the Mesa's state alone."""

    topic = "core.owner_revealed.v1"
    was: Handle
    owner: Handle

    def apply(self, state: State) -> None:
        # Either may be gone: correcting a secret entry never touches this one.
        if self.owner.id not in state.owners:
            return
        public = state.owners[self.owner.id]
        namesakes = (owner for owner in state.owners.named_like(self.was.name) if is_secret(owner.id))
        secret = exactly(self.was.name, namesakes, aliases=False)
        if secret is None or self.was == self.owner:
            state.merge_revealed(public, None)
            return
        state.merge_revealed(public, secret)
        del state.owners[secret.id]
        state.revealed[secret.id] = public.id
        keeper = secret.keeper if is_secret(secret.keeper or "") else public.keeper
        state.owners[public.id] = replace(public, concept=secret.concept, keeper=keeper)
        for held in state.owners.kept_by(secret.id):
            # A public Element changes hands only by a public line.
            state.owners[held.id] = replace(held, keeper=public.id if is_secret(held.id) else None)

    def recalls(self) -> tuple[str, ...]:
        return (maker_of(self.was.id),)


class Disclosure(Frozen):
    source: Owner | str
    """The owner concerned, or the number of the secret entry."""
    lines: list[str]
    events: list[Event] = field(default_factory=list)

    def for_the_mesa(self, public: State) -> Event:
        if isinstance(self.source, str):
            return EntryRevealed(entry=self.source)
        name = self.source.name
        twin = public.owners.get(self.source.id) or exactly(name, public.owners.named_like(name))
        assert twin
        return OwnerRevealed(was=self.source.handle, owner=twin.handle)


def disclose(command: Reveal, turn: Turn[State]) -> Disclosure:
    if command.target is None:
        return _disclose_entry(command.entry, turn)
    part: Part | None = None
    if isinstance(command.target, Ref):
        part = turn.any_part(command.target)
        owner = turn.state.owners[part.owner.id]
        # A Track may have the name of a descriptor, which is found first.
        namesakes = (exactly(part.name, things, aliases=False) for things in turn.state.parts(owner))
        if not is_secret(part.id):
            part = next((turn.state.part(owner, it) for it in namesakes if it and is_secret(it.id)), part)
    else:
        owner = turn.owner(command.target)
    things = (thing for things in turn.state.parts(owner) for thing in things)
    hidden = [turn.state.part(owner, thing) for thing in things if is_secret(thing.id)]
    span = command.target.span
    if not part and hidden and not is_secret(owner.id):
        first = reference(hidden[0])
        raise Refused("refusal.parts_are_secret", span, owner=owner.handle, parts=hidden, first=first)
    if not is_secret((part or owner).id):
        raise Refused("refusal.already_public", span, thing=part or owner.handle)
    _check_no_twin(turn.state, owner, part, span)
    game, lines = game_of(turn.state), []
    if is_secret(owner.id):
        keeper = keeper_of(turn.state, owner)
        of = f" of {quote(keeper.name)}" if keeper and not is_secret(keeper.id) else ""
        lines = [f"{'character' if owner.is_character else 'element'} {quote(owner.name)}{of}"]
        held = (it for it in turn.state.owners.kept_by(owner.id) if not is_secret(it.id))
        lines += [f"give {quote(it.name)} to {quote(owner.name)}" for it in held]
    return Disclosure(owner, lines + game.disclose(turn.state, owner, part))


def _check_no_twin(state: State, owner: Owner, part: Part | None, span: Span) -> None:
    """The public lines would find the public twin, and the two would become one."""
    named: Named = owner
    others: Iterable[Named] = state.owners.named_like(owner.name)
    if part and not is_secret(owner.id):
        others = next(things for things in state.parts(owner) if any(it.id == part.id for it in things))
        named = next(it for it in others if it.id == part.id)
    # An Attribute has a public and a secret side, which are meant to become one.
    public = (it for it in others if not is_secret(it.id) and f"s{it.id}" != named.id)
    if exactly(named.name, public, aliases=False):
        target = quote(owner.name) if named is owner or not part else reference(part)
        words = {"secret": SECRET, "rename": Rename.verb, "to": TO}
        raise Refused("refusal.twin_is_public", span, name=named.name, target=target, **words)


def _disclose_entry(clause: EntryClause, turn: Turn[State]) -> Disclosure:
    number, past = clause.number or "", turn.context.past
    if not past.has(number):
        raise Refused("refusal.no_such_entry", clause.span, entry=number)
    if not is_secret(number):
        raise Refused("refusal.already_public", clause.span, thing=number)
    if (version := past.standing(number)) is None:
        raise Refused("refusal.not_in_story", clause.span, entry=number)
    found = [disclosed for event in version.events if (disclosed := event.disclosure(turn.state))]
    if not found:
        raise Refused("refusal.not_revealable", clause.span, entry=number)
    lines = [disclosed for disclosed in found if isinstance(disclosed, str)]
    if lines:
        _check_all_are_public(version.events, turn.state, clause)
    events = [disclosed for disclosed in found if isinstance(disclosed, Event)]
    for earlier in past.recalling(number):
        says_the_same = earlier.canonical == "\n".join(lines) and all(e in earlier.events for e in events)
        if says_the_same and EntryRevealed(entry=number) in earlier.events_for("mesa"):
            raise Refused("refusal.already_public", clause.span, thing=number)
    return Disclosure(number, lines, events)


def _check_all_are_public(events: tuple[Event, ...], state: State, clause: EntryClause) -> None:
    """In a public line, a secret name would find whoever has the nearest one."""
    for owner in (owner for event in events for owner in event.mentions(Handle)):
        if is_secret(owner.id) and owner.id not in state.revealed:
            refusal = Refused("reveal.names_a_secret", clause.span, entry=clause.number, owner=owner)
            if owner.id in state.owners:
                line = Message("refusal.reveal_line", verb=Reveal.verb, target=quote(state.name_of(owner)))
                refusal.mesa_hint = Message("refusal.reveal_first", lines=[line])
            raise refusal
