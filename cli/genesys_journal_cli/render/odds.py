"""A test's chance, then each evocation's, with the line to type."""

from __future__ import annotations

from collections.abc import Iterator

from genesys_journal import Voice
from genesys_journal.language import Message
from genesys_journal.model.events import Json
from genesys_journal.recording.journal_verbs import Reveal
from genesys_journal_cli.lines import Line, Styled, padded
from genesys_journal_projections.fudge_curve import OUTCOMES
from genesys_journal_projections.genesys.odds import Chance, Evocation, Odds, Typed

_UNDER = " " * 10


def odds_lines(odds: Odds, voice: Voice) -> Iterator[Line]:
    chance = odds.chance
    title = voice.say(
        "genesys.odds.title",
        part=odds.descriptor,
        level=chance.level,
        difficulty=odds.difficulty,
        rival=odds.rival and Message("genesys.event.owned", part=odds.rival),
    )
    yield Line(Styled(title, "title"))
    yield from (Line(Styled(voice.text(note), "dim")) for note in odds.notes)
    way = "rolled" if chance.needs is not None else "certain" if chance.ways else "hopeless"
    told = voice.say(f"genesys.odds.{way}", ways=chance.ways, outcomes=OUTCOMES, needs=chance.needs)
    yield from _row(chance, told, voice)
    if chance.ways == OUTCOMES:
        return
    better = [evocation for evocation in odds.evocations if evocation.chance.ways > chance.ways]
    yield Line()
    if not better:
        yield Line(voice.say("genesys.odds.nothing_helps"))
        return
    heading = "for_the_mesa" if odds.balance is None else "buys" if odds.balance > 0 else "would_buy"
    yield Line(Styled(voice.say(f"genesys.odds.{heading}", payer=odds.payer, balance=odds.balance), "bold"))
    for evocation in better:
        yield from _row(evocation.chance, _described(evocation, odds, voice), voice)
    if idle := [_source(evocation, odds) for evocation in odds.evocations[len(better) :]]:
        yield Line(Styled(voice.say("genesys.odds.no_better", sources=idle), "dim"))


def odds_json(odds: Odds, voice: Voice) -> Json:
    return {
        "owner": voice.text(odds.descriptor.owner),
        "descriptor": voice.text(odds.descriptor),
        "difficulty": odds.difficulty_data,
        "outcomes": OUTCOMES,
        **_chance_json(odds.chance, voice),
        "notes": [voice.text(note) for note in odds.notes],
        "payer": voice.text(odds.payer) or None,
        "balance": odds.balance,
        "evocations": [
            {
                "owner": voice.text(evocation.source.owner),
                "source": voice.text(evocation.source, "bare"),
                "shift": evocation.shift,
                **_chance_json(evocation.chance, voice),
            }
            for evocation in odds.evocations
        ],
    }


def _chance_json(chance: Chance, voice: Voice) -> Json:
    return {
        **chance.level_data,
        "chance": chance.ways / OUTCOMES,
        "successes": chance.ways,
        "needs": chance.needs,
        "lines": _lines_to_type(chance, voice),
    }


def _lines_to_type(chance: Chance, voice: Voice) -> list[str]:
    reveals = [f"{voice.text(Reveal.verb)} {voice.text(Typed(part))}" for part in chance.to_reveal]
    return [*reveals, voice.text(chance.line)]


def _row(chance: Chance, text: str, voice: Voice) -> Iterator[Line]:
    whole, tenth = divmod(round(1000 * chance.ways / OUTCOMES), 10)
    percent = voice.say("genesys.odds.percent", whole=whole, tenth=tenth)
    yield Line(text, lead=Styled(padded(percent, len(_UNDER) - 2, right=True) + "  ", "bold"))
    # A lead is never broken, so the line can be copied whole.
    yield from (Line(lead=Styled(_UNDER + line, "dim")) for line in _lines_to_type(chance, voice))


def _source(evocation: Evocation, odds: Odds) -> object:
    is_own = evocation.source.owner == odds.descriptor.owner
    return evocation.source if is_own else Message("genesys.event.owned", part=evocation.source)


def _described(evocation: Evocation, odds: Odds, voice: Voice) -> str:
    key = "genesys.odds.picked" if evocation.is_picked else "genesys.odds.evocation"
    return voice.say(
        key, source=_source(evocation, odds), shift=evocation.shift, level=evocation.chance.level
    )
