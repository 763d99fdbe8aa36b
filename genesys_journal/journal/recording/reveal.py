"""`reveal`: the one place that reads the Mesa's state to make something public."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from genesys_journal.core import Aside, Event, LineError, Message, Owner, Refused, Span, State, Version
from genesys_journal.core.names import Handle, Name, Named, Part, exactly, is_secret, maker_of, matching
from genesys_journal.games import Context, Turn, game_of
from genesys_journal.games.common import Remarked
from genesys_journal.games.common.cast import Rename, group_of, keeper_of, secret_parts
from genesys_journal.notation import EntryClause, Ref
from genesys_journal.notation.tokens import SECRET, TO, quote, reference
from ..timeline.counterparts import things_in
from .grammar import ParsedLine, Reveal, ToReveal, parse
from .slips import States, reveal_lines, what_to_reveal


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


def reveal(line: ParsedLine, command: Reveal, states: States, context: Context) -> Version:
    """The entry is the public lines that say the same. So it stands, whatever befalls the secret."""
    if line.secret or is_secret(context.number):
        raise Refused("refusal.reveal_is_public")
    revealing = Revealing(states, context)
    for item in command.items:
        try:
            revealing.add(item)
        except LineError as error:
            error.state = revealing.state
            # It may have come out with an earlier one, as a Track does with its descriptor.
            is_out = error.message.key in ("refusal.already_public", "refusal.parts_are_secret")
            if not (is_out and revealing.notes):
                raise
    events = (
        *revealing.public.events,
        *revealing.told,
        *([Remarked(text=line.remark)] if line.remark else ()),
    )
    aside = Aside(line.typed, line.canonical(revealing.turn.edits), tuple(revealing.notes.values()))
    text = "\n".join(revealing.lines)
    return Version(text, text, events, aside)


class Revealing:
    """Finds secrets on the Mesa's state, and decides the lines that tell them on the players'.

    The Mesa's state follows each of those lines, since the next secret may build on it.
    """

    def __init__(self, states: States, context: Context) -> None:
        self.turn = Turn(states("mesa"), context)
        self.turn.means_secrets = True
        self.state = self.turn.state
        self._states = states
        self.public = Turn(states("players"), replace(context, typist=None))
        self.lines: list[str] = []
        self.told: list[Event] = []
        """The public events that no line stands for."""
        self.notes: dict[str, Event] = {}
        """For the aside, by the id of what each is about."""

    def add(self, item: ToReveal) -> None:
        if item.target is None:
            self._entry(item.entry)
        elif isinstance(item.target, Ref):
            self._part(self.turn.any_part(item.target), item.target.span)
        else:
            self._named(item.target, is_whole=item.is_whole)

    def _named(self, name: Name, *, is_whole: bool) -> None:
        """An owner, a part of the one that was named last, or a group."""
        turn, state = self.turn, self.state
        is_an_owner = exactly(name.text, state.owners.named_like(name.text))
        last = state.owner_today(turn.found[-1].id) if turn.found else None
        if last and not is_an_owner and any(matching(name.text, things) for things in state.parts(last)):
            part, _ = turn.part_among(last, name, chain(*state.parts(last)), "notation.kind.part")
            self._part(part, name.span)
            return
        group = [] if is_an_owner else group_of(state, name.text)
        for owner in group or [turn.owner(name)]:
            if is_whole and (is_secret(owner.id) or any(_hidden_in(state, owner))):
                self._whole(owner, name.span, lambda thing: True)
            elif is_secret(owner.id) or owner is (group or [owner])[-1]:
                self._disclose(owner, None, name.span)

    def _whole(self, owner: Owner, span: Span, wanted: Callable[[str], bool]) -> None:
        """An owner, and what is wanted, by its id, of all that is on its sheet and that it holds."""
        state = self.state
        if is_secret(owner.id):
            self._disclose(owner, None, span)
        key = state.revealed.get(owner.id, owner.id)
        for thing in [it for it in _hidden_in(state, state.owners[key]) if wanted(it.id)]:
            if isinstance(thing, Owner):
                self._whole(state.owners[thing.id], span, wanted)
            elif thing in _hidden_in(state, state.owners[key]):
                self._disclose(state.owners[thing.owner.id], thing, span)

    def _part(self, part: Part, span: Span) -> None:
        owner = self.state.owners[part.owner.id]
        self.turn.found.append(owner.handle)
        # A Track may have the name of a descriptor, which is found first.
        namesakes = (exactly(part.name, things, aliases=False) for things in self.state.parts(owner))
        if not is_secret(part.id):
            part = next((self.state.part(owner, it) for it in namesakes if it and is_secret(it.id)), part)
        self._disclose(owner, part, span)

    def _disclose(self, owner: Owner, part: Part | None, span: Span) -> None:
        if not part and not is_secret(owner.id) and (hidden := secret_parts(self.state, owner)):
            to_type = {"first": reference(hidden[0]), "name": quote(owner.name)}
            raise Refused("refusal.parts_are_secret", span, owner=owner.handle, parts=hidden, **to_type)
        if not is_secret((part or owner).id):
            raise Refused("refusal.already_public", span, thing=part or owner.handle)
        _check_no_twin(self.state, owner, part, span)
        lines = []
        if is_secret(owner.id):
            keeper = keeper_of(self.state, owner)
            of = f" of {quote(keeper.name)}" if keeper and not is_secret(keeper.id) else ""
            lines = [f"{'character' if owner.is_character else 'element'} {quote(owner.name)}{of}"]
            held = (it for it in self.state.owners.kept_by(owner.id) if not is_secret(it.id))
            lines += [f"give {quote(it.name)} to {quote(owner.name)}" for it in held]
        self._play(lines + game_of(self.state).disclose(self.state, owner, part))
        public = self.public.state.owners
        twin = public.get(owner.id) or exactly(owner.name, public.named_like(owner.name))
        assert twin
        self._note(twin.id, OwnerRevealed(was=owner.handle, owner=twin.handle))

    def _entry(self, clause: EntryClause) -> None:
        number, past = clause.number or "", self.turn.context.past
        if not past.has(number):
            raise Refused("refusal.no_such_entry", clause.span, entry=number)
        if not is_secret(number):
            raise Refused("refusal.already_public", clause.span, thing=number)
        if (version := past.standing(number)) is None:
            raise Refused("refusal.not_in_story", clause.span, entry=number)
        found = [disclosed for event in version.events if (disclosed := event.disclosure(self.state))]
        if not found:
            self._what_it_declared(version.events, clause)
            return
        lines = [disclosed for disclosed in found if isinstance(disclosed, str)]
        if lines:
            _check_all_are_public(version.events, self.state, clause)
        events = [disclosed for disclosed in found if isinstance(disclosed, Event)]
        for earlier in past.recalling(number):
            says_the_same = earlier.canonical == "\n".join(lines) and all(e in earlier.events for e in events)
            if says_the_same and EntryRevealed(entry=number) in earlier.events_for("mesa"):
                raise Refused("refusal.already_public", clause.span, thing=number)
        self._play(lines)
        self.told += events
        self._note(number, EntryRevealed(entry=number))

    def _what_it_declared(self, events: Sequence[Event], clause: EntryClause) -> None:
        def is_its(thing: str) -> bool:
            return maker_of(thing) == clause.number

        if not any(is_its(thing.id) for thing in things_in(events)):
            raise Refused("refusal.not_revealable", clause.span, entry=clause.number)
        is_new = False
        for key in dict.fromkeys(handle.id for event in events for handle in event.mentions(Handle)):
            owner = self.state.owner_today(key)
            parts = (it for it in _hidden_in(self.state, owner) if isinstance(it, Part)) if owner else ()
            if owner and any(is_its(it.id) for it in (owner.handle, *parts)):
                is_new = True
                self._whole(owner, clause.span, is_its)
        if not is_new:
            raise Refused("refusal.already_public", clause.span, thing=clause.number)

    def _play(self, texts: Sequence[str]) -> None:
        start = len(self.public.events)
        for text in texts:
            line = parse(text, self.public.state)
            try:
                self.lines.append(line.decide(self.public))
            except LineError as error:
                error.span = None  # It points into a line that the user never saw.
                error.mesa_hint = what_to_reveal(line, self._states("mesa"), self.public.context)
                raise
        for event in self.public.events[start:]:
            event.apply(self.state)

    def _note(self, subject: str, note: Event) -> None:
        self.notes.setdefault(subject, note)  # The first about an owner joins all of its parts.
        note.apply(self.state)


def _hidden_in(state: State, owner: Owner) -> Iterator[Part | Owner]:
    yield from secret_parts(state, owner)
    for held in state.owners.kept_by(owner.id):
        yield from [held] if is_secret(held.id) else _hidden_in(state, held)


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


def _check_all_are_public(events: tuple[Event, ...], state: State, clause: EntryClause) -> None:
    """In a public line, a secret name would find whoever has the nearest one."""
    for owner in (owner for event in events for owner in event.mentions(Handle)):
        if is_secret(owner.id) and owner.id not in state.revealed:
            refusal = Refused("reveal.names_a_secret", clause.span, entry=clause.number, owner=owner)
            if owner.id in state.owners:
                lines = reveal_lines([state.owners[owner.id].handle])
                refusal.mesa_hint = Message("refusal.reveal_first", lines=lines)
            raise refusal
