"""`stats`: a chart for each set of 4dF, and a table for each of the rest."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice

from genesys_journal import Message, Voice
from genesys_journal.core import Json
from genesys_journal.core.dice import CURVE, OUTCOMES
from genesys_journal_projections.common import Line, Style, Styled, picked
from genesys_journal_projections.stats import Luck, Stats, stats_of
from .. import Figures, Invocation, padded, section, table

DESCRIPTORS_SHOWN = 10
_LONGEST_BAR = 40


def stats(call: Invocation) -> None:
    found = stats_of(call.read(), call.session)
    sections = _sections(found, call.voice(), min(call.out.width, 80))
    lines = islice(sections, 1, None)  # Without the first blank line.
    call.answer_on_sessions(stats_json(found), lines, "stats.nothing")


def _sections(stats: Stats, voice: Voice, width: int) -> Iterator[Line]:
    yield from section(voice.say("stats.heading.dice"), _dice(stats, voice, width), "title")
    for currency in dict.fromkeys(flow.currency for flow in stats.flows.values()):
        heading = voice.say("stats.heading.flow", currency=currency)
        yield from section(heading, _flow(stats, currency, voice, width), "title")
    yield from section(voice.say("stats.heading.spotlight"), _spotlight(stats, voice, width), "title")
    used = (
        Line(voice.say("stats.descriptor", part=part), lead=f"  {uses:>4}  ")
        for part, uses in stats.descriptors.most_common(DESCRIPTORS_SHOWN)
    )
    yield from section(voice.say("stats.heading.descriptors"), used, "title")


def stats_json(stats: Stats) -> Json:
    used, flows = stats.descriptors.most_common(), stats.flows.values()
    return {
        "dice": [
            {
                "who": luck.who,
                "dice": luck.name,
                **picked(luck, "physical", "throws", "average", "expected", "chance"),
                "verdict": luck.verdict(len(stats.dice)),
                "sums": {total: luck.sums[total] for total in CURVE} if luck.is_curve else None,
            }
            for luck in stats.luck
        ],
        "left_out": stats.left_out,
        "flow": [picked(flow, "currency", "cause", "gained", "spent", "passed") for flow in flows],
        "spotlight": [{"who": who, **asdict(light)} for who, light in stats.spotlight.items()],
        "descriptors": [{"owner": part.owner, "name": part, "uses": uses} for part, uses in used],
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
        figures = {it: _decimal(getattr(luck, it), 2, voice) for it in ("average", "expected", "margin")}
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
    columns = ("gained", "spent", "passed")
    rows: list[Figures] = [("", (voice.text(it.reason), it.gained, it.spent, it.passed)) for it in flows]
    sums = (sum(getattr(flow, column) for flow in flows) for column in columns)
    header = [voice.say(f"stats.column.{column}") for column in ("cause", *columns)]
    return table(header, [*rows, ("bold", (voice.say("stats.sum"), *sums))], width)


def _spotlight(stats: Stats, voice: Voice, width: int) -> Iterator[Line]:
    columns = ["entries", "rolls", "quotes"]
    if voice.state and voice.state.currencies:
        columns.append("payments")
    whole = sum(light.entries for light in stats.spotlight.values())
    if not whole:
        return
    rows: list[Figures] = []
    for who, light in sorted(stats.spotlight.items(), key=lambda pair: -pair[1].entries):
        figures = (getattr(light, column) for column in columns)
        rows.append(("", (voice.text(who), f"{light.entries / whole:.0%}", *figures)))
    header = [voice.say(f"stats.column.{column}") for column in ("who", "share", *columns)]
    yield from table(header, rows, width)


def _decimal(number: float, places: int, voice: Voice) -> str:
    return f"{number:z.{places}f}".replace(".", voice.say("stats.decimal_mark"))
