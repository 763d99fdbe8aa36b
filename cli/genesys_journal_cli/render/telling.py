"""An entry as the answer to a line and the replay show it, and the balances that go with it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from genesys_journal import Voice
from genesys_journal.events import Json
from genesys_journal.language import Message
from genesys_journal.names import is_secret
from genesys_journal.readings import Boxes
from genesys_journal_cli.lines import GLUE, Line, Style, Styled
from genesys_journal_projections.changes import Balance, SheetChange
from genesys_journal_projections.telling import Fact, ToldEntry, Tone

GUTTER = " " * 6
_STYLES: dict[Tone, Style] = {"success": "good", "failure": "bad", "story": "italic", "remark": "dim"}


def gutter(number: str) -> Styled:
    return Styled(f"{number:>4}  ", "notice" if is_secret(number) else "dim")


def entry_lines(entry: ToldEntry, voice: Voice) -> Iterator[Line]:
    first = gutter(entry.number)
    indent = " " * len(first.text)
    said = [voice.text(fact.sentence) for fact in entry.facts]
    for index, (fact, text) in enumerate(zip(entry.facts, said, strict=True)):
        sentence = Styled(unbroken(text), _STYLES.get(fact.tone, ""))
        marks = () if index else entry_marks(entry.number, entry.corrected_by, voice)
        lead = indent + "  " * (fact.tone == "remark") if index else first
        yield Line(sentence, *marks, lead=lead, aside=Styled(_trails(fact, voice), "notice"))
    yield from change_lines(entry.changes, voice, indent, said)


def unbroken(sentence: str) -> str:
    """Keeps a throw's faces on one row."""
    return re.sub(r"\[[-+0-9 ]{1,20}\]", lambda faces: faces[0].replace(" ", GLUE), sentence)


def entry_marks(number: str, corrected_by: str | None, voice: Voice) -> Iterator[Styled]:
    if is_secret(number):
        yield Styled(f" {voice.say('replay.secret')}", "notice")
    if corrected_by:
        yield Styled(f" {voice.say('replay.corrected', by=corrected_by)}", "dim")


def change_lines(
    changes: Iterable[SheetChange], voice: Voice, indent: str = GUTTER, said: Sequence[str] = ()
) -> Iterator[Line]:
    for change in changes:
        before, after = (voice.text(row.value) if row else "—" for row in (change.before, change.after))
        if any(f"{voice.text(change.part)} {before} → {after}" in sentence for sentence in said):
            continue
        what = voice.say("replay.changed", owner=change.owner, part=change.part)
        was = "" if _gains_marks(change) else f"{before} → "
        yield Line(
            Styled(f"{what}  {was}", "dim"), Styled(after.replace(" ", GLUE), "bold"), lead=indent + "  "
        )


def balance_lines(balances: Sequence[Balance], voice: Voice, lead: str = GUTTER) -> Iterator[Line]:
    for currency, group in groupby(balances, key=lambda balance: balance.currency):
        held = " · ".join(f"{voice.text(balance.player)} {balance.amount}" for balance in group)
        yield Line(held, lead=Styled(f"{lead}{currency.upper()}  ", "bold"))


def entry_json(entry: ToldEntry, voice: Voice) -> Json:
    return {
        "entry": entry.number,
        "line": entry.line,
        "text": prose((fact.sentence for fact in entry.facts), voice),
        "corrected_by": entry.corrected_by,
        "balances": [
            {"player": voice.text(b.player), "currency": b.currency, "before": before, "after": after}
            for fact in entry.facts
            for b in fact.balances
            for before, after in pairwise(b.trail)
        ],
        "changes": [
            {
                "owner": voice.text(change.owner),
                "name": voice.text(change.part, "bare") or None,
                "before": voice.text(change.before.value) if change.before else None,
                "after": voice.text(change.after.value) if change.after else None,
            }
            for change in entry.changes
        ],
    }


def prose(sentences: Iterable[Message], voice: Voice) -> str:
    """Sentences as one text. They have no full stops of their own, unless somebody typed them."""
    *first, last = [*map(voice.text, sentences)] or [""]
    return " ".join([*(text if text.endswith(tuple(".?!…")) else f"{text}." for text in first), last])


def balances_json(balances: Iterable[Balance], currencies: Iterable[str], voice: Voice) -> Json:
    """A key for each currency, such as `pcn`, with what each player has of it."""
    found: Json = {currency.lower(): {} for currency in currencies}
    for balance in balances:
        found[balance.currency.lower()][voice.text(balance.player)] = balance.amount
    return found


def _gains_marks(change: SheetChange) -> bool:
    """Whether a Track is as it was but for new marks, so that one drawing of it is enough."""
    before, after = (row and row.value for row in (change.before, change.after))
    if not (
        isinstance(before, Boxes) and isinstance(after, Boxes) and len(before.stages) == len(after.stages)
    ):
        return False
    return all(
        old[:2] == new[:2] and old[2] <= new[2] for old, new in zip(before.stages, after.stages, strict=True)
    )


def _trails(fact: Fact, voice: Voice) -> str:
    return " · ".join(
        f"{voice.text(change.player)} {' → '.join(map(str, change.trail))}" for change in fact.balances
    )
