"""Characters and Elements: how they enter, change hands, change names and leave."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from genesys_journal.core import MESA, Event, Handle, Keyword, Message, Name, Owner, Part, Player, State
from genesys_journal.core.errors import AmbiguousName, JournalError, Refused
from genesys_journal.core.names import N, exactly, has_words, is_secret, matching, matching_either, simple
from genesys_journal.games import Command, Turn, unknown_name
from genesys_journal.notation import ALL, OF, THE_MESA, TO, Reader, Ref, Slot, checked_name
from .players import check_player_name_is_free


class OwnerEvent(Event):
    touches: ClassVar[tuple[str, ...]] = ("owner",)
    owner: Handle


class PartEvent(Event):
    touches = ("part",)
    part: Part


class OwnerEntered(OwnerEvent):
    topic = "core.owner_entered.v1"
    is_character: bool
    keeper: Handle | None
    concept: str

    def apply(self, state: State) -> None:
        keeper = self.keeper.id if self.keeper else None
        owner = Owner(self.owner.id, self.owner.name, self.is_character, keeper, self.concept)
        state.owners[owner.id] = owner

    def sentence(self) -> Message:
        return self._says("character" if self.is_character else "element")


class OwnerGiven(OwnerEvent):
    topic = "core.owner_given.v1"
    incidental = frozenset({"giver"})
    giver: Handle | None
    keeper: Handle | None

    def apply(self, state: State) -> None:
        keeper = self.keeper.id if self.keeper else None
        state.owners[self.owner.id] = replace(state.owners[self.owner.id], keeper=keeper)

    def agents(self) -> tuple[Handle, ...]:
        return (self.giver, MESA) if self.giver else (MESA,)

    def sentence(self) -> Message:
        return self._says("kept" if self.keeper else "to_mesa")


class OwnerRemoved(OwnerEvent):
    topic = "core.owner_removed.v1"

    def apply(self, state: State) -> None:
        state.remove_owner(self.owner)


class Renamed(Event):
    topic = "core.renamed.v1"
    touches = ("who",)
    who: Handle
    name: str

    def apply(self, state: State) -> None:
        state.renamed[self.who.id] = self.name
        if player := state.players.get(self.who.id):
            state.players[player.id] = player.renamed(self.name)
        if owner := state.owners.get(self.who.id):
            state.owners[owner.id] = owner.renamed(self.name)


class Called(OwnerEvent):
    topic = "core.called.v1"
    words: str

    def apply(self, state: State) -> None:
        state.called[self.owner.id] = self.words


class Described(OwnerEvent):
    topic = "core.described.v1"
    concept: str

    def apply(self, state: State) -> None:
        state.owners[self.owner.id] = replace(state.owners[self.owner.id], concept=self.concept)


class PartRenamed(PartEvent):
    topic = "core.part_renamed.v1"
    name: str

    def apply(self, state: State) -> None:
        state.rename_part(self.part, self.name)


class PartRemoved(PartEvent):
    topic = "core.part_removed.v1"

    def apply(self, state: State) -> None:
        state.remove_part(self.part)


def enter(
    turn: Turn[State], name: Name, *, is_character: bool, keeper: Handle | None = None, concept: str = ""
) -> Owner:
    _check_owner_name_is_free(turn, name, is_character)
    owner = Handle(turn.new_id(), name.text)
    turn.emit(OwnerEntered(owner=owner, is_character=is_character, keeper=keeper, concept=concept))
    return turn.state.owners[owner.id]


def keeper_of(state: State, owner: Owner) -> Handle | None:
    keeper = state.players.get(owner.keeper or "") or state.owners.get(owner.keeper or "")
    return keeper.handle if keeper else None


def is_in_the_game(turn: Turn[State], name: Name) -> bool:
    """Whether a name means an owner that exists, for a line that would otherwise create one.

    A name that might be either is refused, so that no second Benta appears beside Irmã Benta.
    """
    owners = turn.state.owners.named_like(name.text)
    if (found := exactly(name.text, owners)) or not turn.context.typist:
        return found is not None
    alike = [owner.name for owner in matching(name.text, owners)]
    if any(has_words(whole, name.text) for whole in alike):
        return True
    _check_is_no_player(turn, name)
    if alike:
        raise AmbiguousName("refusal.old_or_new", name.span, typed=name.text, names=alike[:5])
    return False


def _check_owner_name_is_free(turn: Turn[State], name: Name, is_character: bool, but: str = "") -> None:
    others = (owner for owner in turn.state.owners.named_like(name.text) if owner.id != but)
    if taken := exactly(name.text, others, aliases=False):
        raise Refused("refusal.owner_exists", name.span, owner=taken.handle)
    if turn.context.typist and simple(name.text) in THE_MESA.spellings | ALL.spellings:
        raise Refused("refusal.reserved_name", name.span, name=name.text)
    if turn.context.typist and not is_character:
        _check_is_no_player(turn, name)


def _check_is_no_player(turn: Turn[State], name: Name) -> None:
    if player := exactly(name.text, turn.state.players.values(), aliases=False):
        raise Refused("refusal.name_of_a_player", name.span, player=player.handle)


def accept_keeper(line: Reader, kind: str) -> Name | None:
    """Reads `of NAME`. Nothing, or `of Mesa`, is the Mesa."""
    return line.name(kind) if line.accept(OF) and not line.accept(THE_MESA) else None


class OwnerCommand(Command):
    """`VERB NAME`."""

    def __init__(self, line: Reader) -> None:
        self.who = line.owner()


class Character(Command):
    verb = Keyword("character", "personagem")
    asks = "<name> [of <player!>] [-- <concept:text>]"

    def __init__(self, line: Reader) -> None:
        self.name = line.name("new_name")
        self.player = accept_keeper(line, "player")
        self.concept = line.free_text()

    def decide(self, turn: Turn[State]) -> None:
        player = turn.player(self.player) if self.player else None
        enter(turn, self.name, is_character=True, keeper=player, concept=self.concept)


class Give(Command):
    verb = Keyword("give", "dar")
    asks = "<who:owner> to <keeper:keeper|Mesa>"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner()
        line.require(TO)
        self.keeper = None if line.accept(THE_MESA) else line.name("keeper")

    def decide(self, turn: Turn[State]) -> None:
        owner, keeper = turn.owner(self.owner), None
        if self.keeper:
            keeper = turn.player(self.keeper) if owner.is_character else turn.character(self.keeper).handle
        giver = keeper_of(turn.state, owner)
        if keeper == giver:
            raise Refused("refusal.already_kept", self.owner.span, owner=owner.handle, keeper=keeper or MESA)
        turn.emit(OwnerGiven(owner=owner.handle, giver=giver, keeper=keeper))


class Rename(Command):
    verb = Keyword("rename", "renomear")
    asks = "<who:anyone> [. <part:/part>] to <name>"

    def __init__(self, line: Reader) -> None:
        line.expect(Slot("player"))
        self.old = line.owner_or_ref("part")
        line.require(TO)
        self.new = line.name("new_name")

    def decide(self, turn: Turn[State]) -> None:
        if isinstance(self.old, Ref):
            self._rename_part(turn, turn.any_part(self.old))
            return
        who = turn.owner_or_player(self.old)
        if owner := turn.state.owners.get(who.id):
            _check_owner_name_is_free(turn, self.new, owner.is_character, who.id)
        else:
            check_player_name_is_free(turn, self.new, who.id)
        turn.emit(Renamed(who=who, name=self.new.text))

    def _rename_part(self, turn: Turn[State], part: Part) -> None:
        turn.state.check_changeable(part, self.new)
        for things in turn.state.parts(turn.state.owners[part.owner.id]):
            taken = exactly(self.new.text, (thing for thing in things if thing.id != part.id), aliases=False)
            if taken and any(thing.id == part.id for thing in things):
                raise Refused("refusal.part_exists", self.new.span, owner=part.owner, name=taken.name)
        turn.emit(PartRenamed(part=part, name=self.new.text))


class Call(Command):
    verb = Keyword("called", "chamado", "chamada", reserved=False)
    asks = "<who:owner> : <called:text>"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        start = line.peek().span
        self.words = checked_name(line.rest(), line.since(start)).text

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Called(owner=turn.owner(self.owner).handle, words=self.words))


class Describe(Command):
    verb = Keyword("concept", "conceito", reserved=False)
    asks = "<who:owner> : <concept:text>"

    def __init__(self, line: Reader) -> None:
        self.owner = line.owner_and_colon()
        self.concept = line.rest()

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(Described(owner=turn.owner(self.owner).handle, concept=self.concept))


class Remove(Command):
    verb = Keyword("remove", "remover")
    asks = "<who:owner> [. <part:/part>]"

    def __init__(self, line: Reader) -> None:
        self.target = line.owner_or_ref("part")

    def decide(self, turn: Turn[State]) -> None:
        if isinstance(self.target, Ref):
            part = turn.any_part(self.target)
            turn.state.check_changeable(part, None)
            turn.emit(PartRemoved(part=part))
        else:
            turn.emit(OwnerRemoved(owner=turn.owner(self.target).handle))


def whole_cast(state: State, among: Iterable[str] | None = None) -> list[Owner]:
    """The players' characters, then the Mesa's, then the Elements."""
    owners = [state.owners[key] for key in (state.owners if among is None else state.owners.in_order(among))]
    return sorted(owners, key=lambda o: (not o.is_character, o.keeper not in state.players))


def group_of(state: State, name: str) -> list[Owner]:
    """The numbered copies of a name, as `Wisp x3` makes them, if any is still wholly or partly secret."""
    alike = state.owners.named_like(name)
    copies = [it for it in alike if simple(it.name).removeprefix(simple(name)).isdecimal()]
    hidden = [it for it in copies if is_secret(it.id) or secret_parts(state, it)]
    return hidden if name and len(copies) > 1 else []


def secret_parts(state: State, owner: Owner) -> list[Part]:
    return [state.part(owner, it) for things in state.parts(owner) for it in things if is_secret(it.id)]


def owners_named(state: State, typed: str) -> list[Owner]:
    """The owner that a name means, and any secret twin; or else the characters of the player so named."""
    owners = state.owners.named_like(typed)
    found: Owner | Player = the_one(typed, matching_either(typed, owners, state.players.values()), state)
    if isinstance(found, Player):
        return state.owners.kept_by(found.id)
    return [owner for owner in owners if simple(owner.name) == simple(found.name)]


def the_one(typed: str, found: Sequence[N], state: State) -> N:
    """Refuses a name that a view was asked for, unless it was found to mean just one."""
    if len(found) > 1:
        raise JournalError("refusal.ambiguous", typed=typed, names=[thing.name for thing in found[:12]])
    if not found:
        names = [owner.name for owner in whole_cast(state)] + [it.name for it in state.players.values()]
        raise JournalError(unknown_name(typed, Message("sheet.kind"), names))
    return found[0]
