"""The campaign's name and its Contrato Social. Each game adds settings of its own."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from genesys_journal.core import LANGUAGES, Event, Malformed, Message, Refused, State, language_named
from genesys_journal.core.names import Keyword, simple
from genesys_journal.core.registry import GAMES
from genesys_journal.games import Turn
from genesys_journal.games.game import Command, CommandGroup, Game, PlainCommand, title_of
from genesys_journal.notation import NO, YES, Reader


class CampaignNamed(Event):
    topic = "core.campaign_named.v1"
    title: str

    def apply(self, state: State) -> None:
        state.title = self.title


class GameChosen(Event):
    topic = "core.game_chosen.v1"
    game: str

    def apply(self, state: State) -> None:
        state.set_contract("game", self.game)

    def sentence(self) -> Message:
        return self._says(game=title_of(self.game))


class LanguageChosen(Event):
    topic = "core.language_chosen.v1"
    returns_to = ("topic",)
    language: str

    def apply(self, state: State) -> None:
        state.set_contract("language", self.language)

    def sentence(self) -> Message:
        return self._says(language=Message(f"word.language.{self.language}"))


class Campaign(PlainCommand):
    verb = Keyword("campaign", "campanha")
    event = CampaignNamed

    def __init__(self, line: Reader) -> None:
        self.title = line.rest()


def game_named(typed: str) -> str:
    return simple(typed).replace(" ", "-")


class ChooseGame(Command):
    verb = Keyword("game", "jogo")

    def __init__(self, line: Reader) -> None:
        self.name = line.name("game")
        self.game = game_named(self.name.text)
        if self.game not in GAMES:
            raise Malformed("notation.unknown_game", self.name.span, typed=self.name.text, games=list(GAMES))

    def decide(self, turn: Turn[State]) -> None:
        if turn.state.game_is_fixed and self.game != turn.state.game_name:
            raise Refused("refusal.game_is_fixed", self.name.span, game=title_of(turn.state.game_name))
        turn.emit(GameChosen(game=self.game))


class ChooseLanguage(PlainCommand):
    verb = Keyword("language", "idioma", "língua")
    event = LanguageChosen

    def __init__(self, line: Reader) -> None:
        name = line.name("language")
        self.language = language_named(name.text)
        if self.language is None:
            raise Malformed("notation.unknown_language", name.span, typed=name.text, languages=LANGUAGES)


class SettingEvent(Event):
    """The base of each game's event for its own settings."""

    key: str
    value: str

    def apply(self, state: Any) -> None:
        state.set_contract(self.key, self.value)


def a_switch(line: Reader) -> str:
    return line.require(YES, NO).english


class NodAgreed(SettingEvent):
    topic = "core.nod_agreed.v1"
    key: str = "nod"

    def sentence(self) -> Message:
        return self._says(self.value)


class Setting(NamedTuple):
    """`contract WORD VALUE`, where the value is a number unless the row says how to read it."""

    word: Keyword
    value: Callable[[Reader], object] = Reader.number
    key: Callable[[Reader], str] | None = None
    """Reads what stands before the value, and gives the key that it is kept under. Else that is the word."""


class Agree(PlainCommand):
    setting: ClassVar[Setting]

    def __init__(self, line: Reader) -> None:
        setting = self.setting
        self.key = setting.key(line) if setting.key else setting.word.english
        self.value = str(setting.value(line))

    @classmethod
    def each(cls, event: type[SettingEvent], *rows: Setting) -> tuple[type[Command], ...]:
        """A game's table of settings."""
        game = event.topic.partition(".")[0]
        return tuple(cls.variant(game, verb=row.word, event=event, setting=row) for row in rows)


class AgreeNod(Agree):
    verb = Keyword("nod", "aval", reserved=False)
    event = NodAgreed
    setting = Setting(verb, a_switch)


class Contract(CommandGroup):
    verb = Keyword("contract", "contrato")

    @classmethod
    def subcommands(cls, game: Game) -> tuple[type[Command], ...]:
        return (ChooseGame, ChooseLanguage, AgreeNod, *game.settings)
