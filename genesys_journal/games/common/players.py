"""The people at the table, and who is missing from this session."""

from genesys_journal.core import Event, Player, Refused, State
from genesys_journal.core.names import MESA, Handle, Keyword, Name, exactly, simple
from genesys_journal.games import Command, Turn, game_of
from genesys_journal.notation import ALL, BY, THE_MESA, Reader


class PlayerJoined(Event):
    topic = "core.player_joined.v1"
    player: Handle

    def apply(self, state: State) -> None:
        state.players[self.player.id] = Player(self.player.id, self.player.name)


class PlayerLeft(Event):
    """For this session only."""

    topic = "core.player_left.v1"
    player: Handle
    stand_in: Handle | None

    def apply(self, state: State) -> None:
        stand_in = self.stand_in.id if self.stand_in else None
        covered = [player for player, by in state.absent.items() if by == self.player.id]
        state.absent.update(dict.fromkeys([*covered, self.player.id], stand_in))


class PlayerReturned(Event):
    topic = "core.player_returned.v1"
    player: Handle

    def apply(self, state: State) -> None:
        del state.absent[self.player.id]


def check_player_name_is_free(turn: Turn[State], name: Name, except_for: str = "") -> None:
    state = turn.state
    if simple(name.text) in THE_MESA.spellings | ALL.spellings:
        raise Refused("refusal.reserved_name", name.span, name=name.text)
    taken = exactly(name.text, state.players.values(), aliases=False)
    if taken and taken.id != except_for:
        raise Refused("refusal.player_exists", name.span, player=taken.handle)
    owner = exactly(name.text, state.owners.named_like(name.text), aliases=False)
    if owner and not owner.is_character and turn.context.typist:
        raise Refused("refusal.name_of_an_element", name.span, owner=owner.handle)


class AddPlayers(Command):
    verb = Keyword("player", "jogador", "players", "jogadora", "jogadores")
    asks = "<names>"

    def __init__(self, line: Reader) -> None:
        self.names = line.listed(lambda: line.name("new_name"))

    def decide(self, turn: Turn[State]) -> None:
        game = game_of(turn.state)
        for name in self.names:
            check_player_name_is_free(turn, name)
            player = Handle(turn.new_id(), name.text)
            turn.emit(PlayerJoined(player=player))
            if amount := game.starting_balance(turn.state):
                game.pay(turn, MESA, player, amount, "start")


class Absent(Command):
    verb = Keyword("absent", "ausente")

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")
        self.stand_in = line.name("player") if line.accept(BY) else None

    def decide(self, turn: Turn[State]) -> None:
        player, stand_in = turn.player(self.player), None
        if self.stand_in:
            stand_in = turn.player(self.stand_in)
            if stand_in == player or stand_in.id in turn.state.absent:
                raise Refused("refusal.stand_in_is_absent", self.stand_in.span, player=stand_in)
        turn.emit(PlayerLeft(player=player, stand_in=stand_in))


class Present(Command):
    verb = Keyword("present", "presente")

    def __init__(self, line: Reader) -> None:
        self.player = line.name("player")

    def decide(self, turn: Turn[State]) -> None:
        player = turn.player(self.player)
        if player.id not in turn.state.absent:
            raise Refused("refusal.not_absent", self.player.span, player=player)
        turn.emit(PlayerReturned(player=player))
