"""The balances, what is in force and the sheets, fitted to the room that the story leaves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from genesys_journal import Voice
from genesys_journal.model.names import Handle
from genesys_journal.rules.readings import Boxes
from genesys_journal_cli.lines import GLUE, Line, Styled
from genesys_journal_projections.surroundings import Glance, Surroundings

Row = list[Styled]


def rows_of(lines: Iterable[Line], width: int) -> list[Row]:
    return [row for line in lines for row in line.rows(width)]


def panel_rows(around: Surroundings, voice: Voice, width: int, height: int, *, beside: bool) -> list[Row]:
    """When room is short, each sheet gives up its least important rows, and then the last ones go."""
    gap: list[Row] = [[]] if beside else []
    top = rows_of(balances_lines(around, voice), width)
    passing = rows_of(passing_lines(around, voice), width)
    passing = gap + _cut(passing, max(height // 3, 1), voice) if passing else []
    room = height - len(top) - len(passing)
    sheets: list[Row] = []
    for index, (owner, glances) in enumerate(around.sheets.items()):
        share = (room - len(sheets)) // (len(around.sheets) - index) - len(gap)
        sheets += gap + _fitted(owner, glances, voice, width, share if beside else min(share, 3), beside)
        if len(sheets) > room:
            break
    return (top + _cut(sheets, room, voice) + passing)[:height]


def balances_lines(around: Surroundings, voice: Voice) -> Iterator[Line]:
    for currency, group in groupby(around.balances, key=lambda balance: balance.currency):
        held = []
        for balance in group:
            was, now = balance.trail
            words = [voice.text(balance.holder), *([str(was), "→"] if was != now else []), str(now)]
            held.append(Styled(GLUE.join(words), "notice" if was != now else ""))
        yield Line(*_dotted(held), lead=Styled(f"{voice.unit(currency)}  ", "bold"))


def passing_lines(around: Surroundings, voice: Voice) -> Iterator[Line]:
    for key, messages in (("in_force", around.in_force), ("awaiting", around.awaiting)):
        if messages:
            heading = Styled(voice.say(f"replay.viewer.{key}") + "  ", "bold")
            yield Line(heading, " · ".join(voice.text(message) for message in reversed(messages)))


def _fitted(
    owner: Handle, glances: list[Glance], voice: Voice, width: int, most: int, beside: bool
) -> list[Row]:
    name, said = voice.text(owner), [_said(glance, voice) for glance in glances]
    least = max(sum(glance.is_changed for glance in glances), min(len(said), 1))
    count = max(min(len(said), most if beside else most * width // 8), least)
    while True:
        shown = said[:count] + [Styled("…", "dim")] * (count < len(said))
        if beside:
            lines = [Line(Styled(name, "title")), *(Line(piece, lead="  ") for piece in shown)]
        else:
            lines = [Line(Styled(name + "  ", "title"), *_dotted(shown))]
        rows = rows_of(lines, width)
        if len(rows) <= most or count <= least:
            return rows
        count -= 1


def _said(glance: Glance, voice: Voice) -> Styled:
    """A change has a marker as well as a colour."""
    reading = glance.reading
    value = voice.text(reading.value).replace(" ", GLUE)
    if glance.was and not isinstance(reading.value, Boxes):
        value = f"{voice.text(glance.was.value)} → {value}".replace(" ", GLUE)
    text = f"{voice.text(reading.part)}{GLUE}{value}" if reading.part else value
    return (
        Styled(f"»{GLUE}{text}", "notice")
        if glance.is_changed
        else Styled(text, "" if reading.part or reading.is_calm else "bad")
    )


def _dotted(pieces: list[Styled]) -> list[Styled]:
    return [each for piece in pieces for each in (Styled(" · ", "dim"), piece)][1:]


def _cut(rows: list[Row], most: int, voice: Voice) -> list[Row]:
    if len(rows) <= most or most < 2:
        return rows[: max(most, 0)]
    return [*rows[: most - 1], [Styled("… " + voice.say("replay.viewer.more"), "dim")]]
