"""What is no entry yet: pledges towards a price, and players' taps that wait for the Mesa's nod."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from genesys_journal.core import MESA, Event, Frozen, JournalError, Message, State, Voice
from genesys_journal.games import PLEDGE, game_of
from genesys_journal.games.common import Transfer
from genesys_journal.notation.tokens import ON, quote
from .forms import Answers, Field, Form, Option, Sitter

REQUESTS_OF_A_PLAYER = 3


class Request(Frozen):
    player: str
    """An id."""
    form: str
    answers: Mapping[str, str]
    seen: int
    is_declined: bool = False


@dataclass
class Waiting:
    pledges: dict[str, dict[str, int]] = field(default_factory=dict)
    """By the entry that they are about, and then by the player's id."""
    requests: dict[str, Request] = field(default_factory=dict)
    """By the key of the tap."""

    def follow(self, state: State) -> None:
        """A pledge lapses with its contest, and once its player can no longer pay it."""
        standing = {}
        for entry, shares in self.pledges.items():
            if (pool := game_of(state).taps.pool(state, entry)) and sum(shares.values()) < pool.pooled:
                able = (it for it in pool.players if 0 < shares.get(it.id, 0) <= state.balance(it))
                standing[entry] = {it.id: shares[it.id] for it in able}
        self.pledges = standing
        self.requests = {key: it for key, it in self.requests.items() if it.player in state.players}

    def ask(self, key: str, request: Request) -> None:
        """It takes the place of one of theirs that was declined."""
        for other, it in list(self.requests.items()):
            if it.is_declined and (it.player, it.form) == (request.player, request.form):
                del self.requests[other]
        theirs = [key for key, it in self.requests.items() if it.player == request.player]
        if key not in theirs and (key in self.requests or len(theirs) >= REQUESTS_OF_A_PLAYER):
            raise JournalError("web.refused.requests", limit=REQUESTS_OF_A_PLAYER)
        self.requests[key] = request


def needs_a_nod(before: State, events: Sequence[Event]) -> bool:
    """Whether they earn points from the Mesa, and the Contrato leaves that to her."""
    returned = game_of(before).taps.returned
    earns = any(isinstance(it, Transfer) and it.payer == MESA and it.cause not in returned for it in events)
    return earns and before.contract.get("nod") != "no"


def pledge_form(sitter: Sitter, answers: Answers, waiting: Waiting) -> Form:
    """It has a line only if this pledge makes up the price."""
    state, entry, player = sitter.moment.state, answers.get("creation", ""), sitter.player
    pool = game_of(state).taps.pool(state, entry)
    if not (pool and player and player in pool.players):
        raise JournalError("web.refused.gone")
    shares = dict(waiting.pledges.get(entry, {}))
    before = shares.pop(player.id, 0)
    most = max(0, min(state.balance(player), pool.pooled - sum(shares.values())))
    options = [Option(str(amount), amount, "") for amount in range(most + 1)]
    amount = answers.get("amount", str(before or ""))
    amount = amount if amount in (it.id for it in options) else ""
    asked = Field("amount", Message("form.pledge"), "0..", amount, options, is_required=True)
    shares[player.id] = int(amount or 0)
    paid = ", ".join(f"{quote(state.players[key].name)} {share}" for key, share in shares.items() if share)
    line = f"{Voice(sitter.language).text(pool.form)} {paid} {ON.in_language(sitter.language)} {entry}"
    lines = [line] if sum(shares.values()) >= pool.pooled else []
    lack = None if amount else Message("form.to_choose", field=asked.label, row="")
    answers = {"creation": entry, "amount": amount}
    return Form(PLEDGE, answers, Message("form.verb-pledge"), None, [asked], lines, lines, lack)
