"""The books. Every movement goes from one account to another, so all accounts always sum to zero."""

from collections import Counter
from typing import Any, Literal

from genesys_journal.core import MESA, Event, Handle, Keyword, Message, Name, Refused, State, is_secret
from genesys_journal.games import Turn
from genesys_journal.games.game import Command, Game, game_of
from genesys_journal.notation import ALL, THE_MESA, TO, Reader


def paid_for(entry: str) -> str:
    """The subject by which the transfers that answer an entry are recalled."""
    return f"paid for {entry}"


class Transfer(Event):
    """The base of each game's own transfers, and all that the ledger's arithmetic reads."""

    currency: str
    payer: Handle
    payee: Handle
    amount: int
    cause: str
    about: str | None
    """The earlier entry that it answers, such as the creation that a payment defends."""

    def apply(self, state: State) -> None:
        for account, change in ((self.payer, -self.amount), (self.payee, self.amount)):
            state.balances[f"{self.currency}/{account.id}"] = state.balance(account, self.currency) + change
            if account.id != MESA.id and account.id not in state.players:
                state.character_accounts[account.id] = account

    @classmethod
    def pay(
        cls,
        turn: Turn[State],
        payer: Handle,
        payee: Handle,
        amount: int,
        cause: str,
        about: str | None = None,
        **more: Any,
    ) -> None:
        """Emits one, unless nothing would move. It is in the game's first currency, unless told."""
        if amount and payer != payee:
            more["currency"] = more.get("currency") or turn.state.currencies[0]
            turn.emit(cls(payer=payer, payee=payee, amount=amount, cause=cause, about=about, **more))

    def keeps_secret(self) -> bool:
        """Players are shown the Mesa's account without its dealings with secret characters."""
        return all(side == MESA or is_secret(side.id) for side in (self.payer, self.payee))

    def sentence(self) -> Message:
        direction = "gain" if self.payer == MESA else "payment" if self.payee == MESA else "between"
        return self._says(direction, reason=self.reason())

    def recalls(self) -> tuple[str, ...]:
        """Not by its number, since one session's books and story are whole without that entry."""
        return (paid_for(self.about),) if self.about else ()

    def reason(self) -> Message:
        """The cause, in words."""
        if self.cause == "refund":
            return Message("event.refund", about=self.about)
        return Message(f"{self.topic.partition('.')[0]}.event.cause.{self.cause}", about=self.about)


ContestStatus = Literal["standing", "contested", "withdrawn", "upheld", "overruled", "vetoed"]
FALLEN: tuple[ContestStatus, ...] = ("withdrawn", "overruled", "vetoed")


class ContestStep(Event):
    """The base of the events by which something that a player paid for is made, and then fought over."""

    returns_to = ("creation",)
    creation: str
    """The number of the entry that made it."""
    status: ContestStatus
    players: tuple[Handle, ...]
    """Who took this step. Nobody means the Mesa."""
    subject: str
    """What was made, in the table's words."""

    def agents(self) -> tuple[Handle, ...]:
        return self.players or (MESA,)


def check_balances(turn: Turn[State]) -> None:
    """No line may leave a balance that it lowered below zero, judged once, after all of its movements."""
    changes: Counter[tuple[Handle, str]] = Counter()
    for event in turn.events:
        if isinstance(event, Transfer):
            changes[event.payer, event.currency] -= event.amount
            changes[event.payee, event.currency] += event.amount
    for (account, currency), change in changes.items():
        left = turn.state.balance(account, currency)
        if account != MESA and change < 0 and left < 0:
            had = left - change
            turn.soft("refusal.overdrawn", account=account, cost=-change, has=had, currency=currency)


def read_holder(line: Reader) -> Name:
    return line.owner() if line.state_type.characters_hold_accounts else line.name("player")


def find_holder(turn: Turn[State], name: Name) -> Handle:
    return turn.character(name).handle if turn.state.characters_hold_accounts else turn.player(name)


def accept_currency(line: Reader) -> str | None:
    """Only a game with several has any to choose from."""
    words = line.state_type.currency_words if len(line.state_type.currencies) > 1 else {}
    typed = line.accept(*words.values())
    return next((currency for currency, word in words.items() if word is typed), None)


class LedgerCommand(Command):
    """A verb that needs a currency."""

    @classmethod
    def help(cls, game: Game, about: str, after: str = "") -> Message:
        if game.state.characters_hold_accounts:
            about += "_for_characters"
        return super().help(game, about, after)

    def decide(self, turn: Turn[State]) -> None:
        if not turn.state.currencies:
            raise Refused("refusal.no_currency")
        self.post(turn)

    def post(self, turn: Turn[State]) -> None:
        raise NotImplementedError


class _Payment(LedgerCommand):
    def read_amount(self, line: Reader) -> None:
        self.amount = line.number(least=1)
        self.currency = accept_currency(line)

    def pay(self, turn: Turn[State], payer: Handle, payee: Handle) -> None:
        game_of(turn.state).pay(turn, payer, payee, self.amount, self.verb.english, currency=self.currency)


class Grant(_Payment):
    verb = Keyword("grant", "conceder")
    asks = "<holder:holder|all> <amount:number=1> [<currency>] [-- <reason:text>]"

    def __init__(self, line: Reader) -> None:
        self.holder = None if line.accept(ALL) else read_holder(line)
        self.read_amount(line)

    def post(self, turn: Turn[State]) -> None:
        for holder in self._holders(turn):
            payer, payee = (MESA, holder) if self.verb is Grant.verb else (holder, MESA)
            self.pay(turn, payer, payee)

    def _holders(self, turn: Turn[State]) -> list[Handle]:
        if self.holder:
            return [find_holder(turn, self.holder)]
        state = turn.state
        present = [it for it in state.seated_holders() if state.player_behind(it) not in state.absent]
        if not present:
            nobody = "no_character" if state.characters_hold_accounts else "nobody"
            raise Refused(f"refusal.{nobody}_present")
        return present


class Charge(Grant):
    verb = Keyword("charge", "cobrar")


class TransferBetween(_Payment):
    verb = Keyword("transfer", "transferir")
    asks = "<holder!> <amount:number=1> [<currency>] to <payee:holder|^Mesa> [-- <reason:text>]"

    def __init__(self, line: Reader) -> None:
        self.payer = read_holder(line)
        self.read_amount(line)
        line.require(TO)
        self.payee = None if line.accept(THE_MESA) else read_holder(line)

    def post(self, turn: Turn[State]) -> None:
        payer, payee = find_holder(turn, self.payer), find_holder(turn, self.payee) if self.payee else MESA
        if payer == payee:
            raise Refused("refusal.pays_self", self.payer.span, player=payer)
        self.pay(turn, payer, payee)
