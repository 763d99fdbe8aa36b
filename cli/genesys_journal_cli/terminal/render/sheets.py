"""A sheet, to be used instead of paper."""

from collections.abc import Iterator, Sequence

from genesys_journal import Part, Voice
from genesys_journal.core import Json, is_secret
from genesys_journal_projections.common import Line, Piece, Reading, Styled, entry_marks, picked
from genesys_journal_projections.sheets import Section, Sheet
from .. import cells, column_width, padded, section

WIDEST_NAME = 36


def sheet_lines(sheet: Sheet, voice: Voice) -> Iterator[Line]:
    kind = "character" if sheet.is_character else "element"
    whose = voice.say(f"sheet.{kind}.{'kept' if sheet.keeper else 'of_the_mesa'}", keeper=sheet.keeper)
    held = " · ".join(f"{balance.amount} {voice.unit(balance.currency)}" for balance in sheet.balances)
    title = Styled(voice.text(sheet.owner), "title")
    yield Line(title, f" · {whose}", *_state(sheet, voice), aside=Styled(held, "bold"))
    if sheet.concept:
        yield Line(Styled(sheet.concept, "italic"))
    for it in sheet.sections:
        yield from section(voice.text(it.heading), _rows([it], voice, "  "))
    yield from section(voice.say("sheet.holdings"), _holdings(sheet, voice))


def _holdings(sheet: Sheet, voice: Voice) -> Iterator[Line]:
    for element in sheet.holdings:
        concept = Styled(f" · {element.concept}" if element.concept else "", "italic")
        yield Line(voice.text(element.owner), *_state(element, voice), concept, lead="  ")
        yield from _rows(element.sections, voice, "    ")


def sheet_json(sheet: Sheet, voice: Voice) -> Json:
    return {
        "name": sheet.owner,
        "kind": "character" if sheet.is_character else "element",
        **picked(sheet, "keeper", "concept"),
        "secret": is_secret(sheet.owner.id),
        **{balance.currency.lower(): balance.amount for balance in sheet.balances},
        "conditions": [reading_json(reading, voice) for reading in sheet.conditions],
        "rows": [reading_json(it, voice) | {"under": parent} for parent, it in _readings(sheet.sections)],
        "elements": [sheet_json(element, voice) for element in sheet.holdings],
    }


def reading_json(reading: Reading, voice: Voice) -> Json:
    return {"name": reading.part, "text": voice.text(reading.value), "notes": reading.notes, **reading.data}


def _readings(sections: Sequence[Section]) -> Iterator[tuple[Part | None, Reading]]:
    """Each with the part that it stands under."""
    for row in (row for it in sections for row in it.rows):
        yield None, row.reading
        yield from ((row.reading.part, reading) for reading in row.under_it)


def _state(sheet: Sheet, voice: Voice) -> Iterator[Styled]:
    yield from entry_marks(sheet.owner.id, None, voice)
    for reading in sheet.conditions:
        said = voice.text([reading.value, *reading.notes], ",")
        yield Styled(f" · {said}", "" if reading.is_calm else "bad")


def _rows(sections: Sequence[Section], voice: Voice, indent: str) -> Iterator[Line]:
    indented = ((f"{indent}  " if parent else indent, reading) for parent, reading in _readings(sections))
    named = [(margin + voice.text(reading.part), reading) for margin, reading in indented]
    width = max(column_width((name for name, _ in named), WIDEST_NAME), 16)
    for name, reading in named:
        notes = Styled(voice.text(reading.notes, ";"), "dim")
        pieces: list[Piece] = [voice.text(reading.value), "  ", notes]
        if reading.part and not is_secret(reading.part.owner.id):
            pieces += entry_marks(reading.part.id, None, voice)
        if cells(name) <= width:
            yield Line(*pieces, lead=padded(name, width) + "  ")
        else:
            yield Line(name.strip(), "  ", *pieces, lead=name[: len(name) - len(name.lstrip())])
