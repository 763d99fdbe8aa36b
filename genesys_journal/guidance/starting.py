"""The first lines of a campaign."""

from collections.abc import Iterator

from genesys_journal.core import ENGLISH, Voice
from genesys_journal.games import load_game
from genesys_journal.games.common.contract import Campaign, ChooseGame, ChooseLanguage, Contract
from genesys_journal.games.common.players import AddPlayers
from genesys_journal.notation.tokens import listed_names, verbatim


def opening_lines(voice: Voice, title: str, game: str | None, language: str | None) -> Iterator[str]:
    contract = voice.text(Contract.verb)
    if game:
        yield f"{contract} {voice.text(ChooseGame.verb)} {game}"
    if name := title.strip():
        yield f"{voice.text(Campaign.verb)} {verbatim(name)}"
    if language:
        yield f"{contract} {voice.text(ChooseLanguage.verb)} {language}"


def lines_to_play(title: str, game: str, players: str, language: str = ENGLISH) -> list[str]:
    """For a campaign that starts on a page. The players' names are as people list them."""
    voice = Voice(language)
    lines = list(opening_lines(voice, " ".join(title.split()), game, language))
    if opening := load_game(game).taps.opening:
        lines.append(voice.text(opening))
    if names := listed_names(players):
        lines.append(f"{voice.text(AddPlayers.verb)} {names}")
    return lines
