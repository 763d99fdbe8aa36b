"""The statistics: a chart for each set of 4dF, and a table for each of the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from genesys_journal import Message, Voice
from genesys_journal.core import Json
from genesys_journal_cli.terminal.layout import cells, column_width, padded
from genesys_journal_projections.common import CURVE, GLUE, OUTCOMES, Line, Style, Styled
from genesys_journal_projections.stats import Luck, Stats

DESCRIPTORS_SHOWN = 10
_LONGEST_BAR = 40


def stats_lines(stats: Stats, voice: Voice, width: int) -> Iterator[Line]:
    sections = [
        (voice.say("stats.heading.dice"), list(_dice(stats, voice, width))),
        *(
            (voice.say("stats.heading.flow", currency=currency), list(_flow(stats, currency, voice, width)))
            for currency in dict.fromkeys(flow.currency for flow in stats.flows.values())
        ),
        (voice.say("stats.heading.spotlight"), list(_spotlight(stats, voice, width))),
        (voice.say("stats.heading.descriptors"), list(_descriptors(stats, voice))),
    ]
    for index, (heading, lines) in enumerate(section for section in sections if section[1]):
        yield from [Line()] * bool(index)
        yield from (Line(Styled(heading, "title")), *lines)


def stats_json(stats: Stats, voice: Voice) -> Json:
    return {
        "dice": [
            {
                "who": voice.text(luck.who),
                "dice": luck.name,
                "physical": luck.physical,
                "throws": luck.throws,
                "average": luck.average,
                "expected": luck.expected,
                "chance": luck.chance,
                "verdict": luck.verdict(len(stats.dice)),
                "sums": {str(total): luck.sums[total] for total in CURVE} if luck.is_curve else None,
            }
            for luck in stats.luck
        ],
        "left_out": stats.left_out,
        "flow": [
            {key: getattr(flow, key) for key in ("currency", "cause", "gained", "spent", "passed")}
            for flow in stats.flows.values()
        ],
        "spotlight": [{"who": voice.text(who), **asdict(light)} for who, light in stats.spotlight.items()],
        "descriptors": [
            {"owner": voice.text(part.owner), "name": voice.text(part, "bare"), "uses": uses}
            for part, uses in stats.descriptors.most_common()
        ],
    }


def _dice(stats: Stats, voice: Voice, width: int) -> Iterator[Line]:
    if any(luck.is_curve for luck in stats.luck):
        yield Line(Styled(voice.say("stats.dice.legend"), "dim"))
    for luck in stats.luck:
        source = Message("stats.dice.physical" if luck.physical else "stats.dice.program")
        title = voice.say("stats.dice.title", who=luck.who, dice=luck.name, source=source, count=luck.throws)
        yield from (Line(), Line(Styled(title, "bold")))
        if luck.is_curve:
            yield from _chart(luck, voice, min(_LONGEST_BAR, max(width - 24, 1)))
        figures = {
            name: _decimal(getattr(luck, name), 2, voice) for name in ("average", "expected", "margin")
        }
        yield Line(voice.say("stats.dice.average", **figures), lead="  ")
        verdict, chance = luck.verdict(len(stats.dice)), luck.chance
        percent = Message("stats.dice.percent", number=_decimal(100 * chance, 1, voice))
        odds = percent if chance >= 0.001 else Message("stats.dice.hardly_ever")
        style: Style = "dim" if verdict in ("too_few", "ordinary") else "notice"
        yield Line(Styled(voice.say(f"stats.verdict.{verdict}", chance=odds), style), lead="  ")
    if stats.left_out:
        yield from (Line(), Line(voice.say("stats.dice.left_out", count=stats.left_out)))


def _chart(luck: Luck, voice: Voice, longest: int) -> Iterator[Line]:
    due = {total: luck.throws * ways / OUTCOMES for total, ways in CURVE.items()}
    scale = longest / max(*due.values(), *luck.sums.values())
    digits = len(str(luck.throws))
    for total in CURVE:
        seen, mark = luck.sums[total], round(due[total] * scale)
        bar = ("■" * max(round(seen * scale), seen > 0)).ljust(longest)
        figures = f"{seen:>{digits}}  {padded(f'({_decimal(due[total], 1, voice)})', digits + 4, right=True)}"
        yield Line(lead=f"  {voice.text(total, '+'):>2}  {figures}  {bar[:mark]}│{bar[mark:]}")


def _flow(stats: Stats, currency: str, voice: Voice, width: int) -> Iterator[Line]:
    flows = [flow for flow in stats.flows.values() if flow.currency == currency]
    flows.sort(key=lambda flow: (-flow.gained, -flow.spent, -flow.passed))
    rows = [(voice.text(flow.reason), flow.gained, flow.spent, flow.passed) for flow in flows]
    sums = (sum(getattr(flow, column) for flow in flows) for column in ("gained", "spent", "passed"))
    columns = ("cause", "gained", "spent", "passed")
    yield from _table(columns, [*rows, (voice.say("stats.sum"), *sums)], voice, width)


def _spotlight(stats: Stats, voice: Voice, width: int) -> Iterator[Line]:
    if whole := sum(light.entries for light in stats.spotlight.values()):
        rows = [
            (voice.text(who), f"{it.entries / whole:.0%}", it.entries, it.rolls, it.quotes, it.payments)
            for who, it in sorted(stats.spotlight.items(), key=lambda pair: -pair[1].entries)
        ]
        columns = ("who", "share", "entries", "rolls", "quotes", "payments")
        shown = None if voice.state and voice.state.currencies else -1
        yield from _table(columns[:shown], [row[:shown] for row in rows], voice, width)


def _descriptors(stats: Stats, voice: Voice) -> Iterator[Line]:
    for part, uses in stats.descriptors.most_common(DESCRIPTORS_SHOWN):
        yield Line(voice.say("stats.descriptor", part=part), lead=f"  {uses:>4}  ")


def _table(
    columns: Sequence[str], rows: Sequence[Sequence[object]], voice: Voice, room: int
) -> Iterator[Line]:
    """A name, then figures. A name that is too long for its column gets a row of its own."""
    texts = [[voice.say(f"stats.column.{column}") for column in columns], *([*map(str, row)] for row in rows)]
    names, *figures = zip(*texts, strict=True)
    widths = [max(map(cells, column)) for column in figures]
    left = min(room, 80) - 2 - sum(width + 2 for width in widths)
    if left < 6:  # No table fits, so each figure is named.
        for name, *row in texts[1:]:
            named = (f"{column}{GLUE}{text}" for column, text in zip(texts[0][1:], row, strict=True))
            yield from (Line(name, lead="  "), Line(", ".join(named), lead="    "))
        return
    first = column_width(names, most=left)
    for index, (name, *row) in enumerate(texts):
        if cells(name) > first:
            yield Line(name, lead="  ")
        rest = "".join(padded(text, width + 2, right=True) for text, width in zip(row, widths, strict=True))
        label = padded(name if cells(name) <= first else "", first)
        yield Line(lead=Styled(f"  {label}{rest}", "" if index else "dim"))


def _decimal(number: float, places: int, voice: Voice) -> str:
    return f"{number:z.{places}f}".replace(".", voice.say("stats.decimal_mark"))
