"""How the campaign would have gone with a correction and the same dice. The answer comes first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

from genesys_journal import Event, Handle, Message, Moment, State, Step, Voice
from genesys_journal.core import Frozen, Json
from genesys_journal.games import game_of
from genesys_journal.journal.recording.supposing import Supposition, suppose
from .common import picked, section, view_of
from .common.lines import GLUE, GUTTER, Line, Styled, gutter, unbroken
from .telling import BalanceChange, SheetChange, balances_across, corrected_sheets, owners_mentioned

SHOWN = 12
"""Of a long list, in lines. JSON has them all."""


class Changed(Frozen):
    entry: str
    was: Sequence[str]
    would_be: Sequence[str]
    """Both leave out the sentences that they share."""
    turns_to: bool | None
    """Success or failure, if its roll would end the other way."""
    who: Handle | None


class Impossible(Frozen):
    entry: str
    line: str
    text: str
    why: str


class Fate(Frozen):
    entry: str
    who: Handle
    falls: bool


class WhatIf(Frozen):
    answer: str
    line: str = ""
    itself: Sequence[Changed] = ()
    """What the line would take out or put in."""
    changed: Sequence[Changed] = ()
    impossible: Sequence[Impossible] = ()
    fates: Sequence[Fate] = ()
    notes: Sequence[str] = ()
    balances: Sequence[BalanceChange] = ()
    """Each trail has the real balance, and then the supposed one."""
    sheets: Sequence[SheetChange] = ()


def what_if(moment: Moment, line: str, language: str = "en", *, until: int | None = None) -> WhatIf:
    """`line` is an `undo`, an `amend` or an `after`. With `until`, the story stops at that place."""
    it, voice = suppose(moment, line, until=until), Voice(language, moment.state)
    real, supposed = it.real, it.supposed
    itself, changed, impossible, fates = [], [], [], dict[Handle, Fate]()
    places = [moment.place_of(other.number) for other in it.steps if other.number != it.late_line]
    steps = {step.number: step for step in moment.steps_at(places)}
    for other in it.steps:
        step, events, refusal = steps.get(other.number), other.events, it.refusals.get(other.number)
        change = _changed(other.number, step.events if step else (), events, supposed, voice)
        if step and refusal:
            lacks_dice = refusal.message.key == "refusal.dice_not_given"
            why = Message("whatif.lacks_dice") if lacks_dice else refusal.message
            why_not = Voice(voice.language, refusal.state).text(why)
            main = next((it for it in step.events if it.verdict() is not None), step.events[0])
            impossible.append(Impossible(other.number, step.line, voice.text(main.sentence()), why_not))
        elif not (events and step and step.events):
            itself.append(change)
        elif change.was or change.would_be:
            changed.append(change)
        _note_fates(fates, other, step)
    holders = [*supposed.seated_holders(), *(it for it in supposed.account_holders() if it.id in real.owners)]
    balances = list(balances_across(real, supposed, list(dict.fromkeys(holders))))
    balances = [b for b in balances if b.trail[0] != b.trail[1] or b.holder in supposed.seated_holders()]
    sheets = list(corrected_sheets(real, supposed))
    notes = list(map(voice.text, _notes(it, changed, impossible)))
    found = WhatIf("", it.line, itself, changed, impossible, list(fates.values()), notes, balances, sheets)
    return replace(found, answer=voice.text(_answer(found)))


def _changed(entry: str, was: Sequence[Event], now: Sequence[Event], state: State, voice: Voice) -> Changed:
    old, new = ([voice.text(event.sentence()) for event in events] for events in (was, now))
    rolls = ([event for event in events if event.verdict() is not None] for events in (was, now))
    turned = next((b for a, b in zip(*rolls, strict=False) if a.verdict() != b.verdict()), None)
    who = next(turned.mentions(Handle), None) if turned else None
    users = (use.who for use in view_of(state).usage(turned) if use.throw) if turned else ()
    who = next((it for it in users if isinstance(it, Handle)), who)
    only_old, only_new = [it for it in old if it not in new], [it for it in new if it not in old]
    return Changed(entry, only_old, only_new, turned.verdict() if turned else None, who)


def _note_fates(fates: dict[Handle, Fate], other: Step, step: Step | None) -> None:
    """A fall that is at once bought off is none."""
    real = step.after if step else other.before
    was_out, is_out = (game_of(state).taps.fight(state).is_out for state in (real, other.after))
    for who in owners_mentioned((*other.events, *(step.events if step else ())), real):
        if who.id in other.after.owners and was_out(who) != is_out(who):
            fates.setdefault(who, Fate(other.number, who, is_out(who)))
        elif step and step.events and view_of(real).role(step) == "answers":
            fates.pop(who, None)


def _answer(found: WhatIf) -> Message:
    turned = [it for it in found.changed if it.turns_to is not None]
    clauses = [
        *(Message(f"whatif.{'succeeds' if it.turns_to else 'fails'}", it=it) for it in turned[:1]),
        *(Message(f"whatif.{'falls' if it.falls else 'stands'}", it=it) for it in found.fates[:2]),
    ]
    if found.impossible and not found.fates:
        clauses.append(Message("whatif.could_not_be", entry=found.impossible[0].entry))
    if clauses:
        return Message("whatif.so", clauses=clauses)
    moved = [b for b in found.balances if b.trail[0] != b.trail[1]]
    clauses = [Message("whatif.would_have", it=b, real=b.trail[0], supposed=b.trail[1]) for b in moved[:3]]
    owners = list(dict.fromkeys(change.owner for change in found.sheets))[:3]
    if owners:
        clauses.append(Message("whatif.sheets_differ", owners=owners))
    if found.changed and not clauses:
        return Message("whatif.only_details")
    return Message("whatif.no_outcome_turns", clauses=clauses) if clauses else Message("whatif.nothing")


def _notes(it: Supposition, changed: list[Changed], impossible: list[Impossible]) -> Iterator[Message]:
    if dice := it.unrolled:
        ways = prod(dice.sides)
        kind = {None: "unknown", 0: "never", ways: "always"}.get(dice.successes, "some")
        yield Message(f"whatif.unrolled.{kind}", count=len(dice.sides), successes=dice.successes, ways=ways)
    if impossible:
        yield Message("whatif.lost_from", entry=impossible[0].entry)
    elif turned := [change.entry for change in changed if change.turns_to is not None]:
        yield Message("whatif.same_choices", entry=turned[0])
    awaited, would_await = (game_of(state).awaiting(state) for state in (it.real, it.supposed))
    yield from (Message("whatif.awaits", it=answer) for answer in would_await if answer not in awaited)


def what_if_lines(it: WhatIf, voice: Voice, *, is_brief: bool = False) -> Iterator[Line]:
    """A brief one has no headings, and nothing that stays as it is."""
    compared = (row for row in _real_and_supposed(it, voice) if not is_brief or row[1] != row[2])
    lists = {
        "itself": [] if is_brief else [_versions(one, voice) for one in it.itself],
        "changed": [_versions(one, voice) for one in it.changed],
        "impossible": [_refused(one) for one in it.impossible],
        "today": [_compared(*row, voice) for row in compared],
    }
    yield Line(Styled(it.answer, "bold"))
    for name, items in lists.items():
        lines = [line for item in items[:SHOWN] for line in item]
        if len(items) > SHOWN:
            lines.append(Line(Styled(voice.say("whatif.more", count=len(items) - SHOWN), "dim"), lead=GUTTER))
        yield from lines if is_brief else section(voice.say(f"whatif.heading.{name}"), lines, "title")
    if it.notes and not is_brief:
        yield Line()
    yield from (Line(Styled(note, "dim")) for note in it.notes)


def _refused(it: Impossible) -> Iterator[Line]:
    yield Line(Styled(unbroken(it.text), "struck"), lead=gutter(it.entry))
    yield Line(Styled(it.why, "bad"), lead=GUTTER)


def _real_and_supposed(it: WhatIf, voice: Voice) -> Iterator[tuple[str, str, str]]:
    for balance in it.balances:
        real, supposed = map(str, balance.trail)
        yield f"{voice.text(balance.holder)} {voice.unit(balance.currency)}", real, supposed
    for change in it.sheets:
        real, supposed = (text.replace(" ", GLUE) for text in change.in_words(voice))
        yield voice.say("replay.changed", owner=change.owner, part=change.part), real, supposed


def _versions(change: Changed, voice: Voice) -> Iterator[Line]:
    lead: Styled | str = gutter(change.entry)
    for kind, sentences in (("was", change.was), ("would_be", change.would_be)):
        for text in sentences:
            label = Styled(voice.say(f"whatif.{kind}") + " ", "dim")
            yield Line(label, Styled(unbroken(text), "dim" if kind == "was" else ""), lead=lead)
            lead = GUTTER


def _compared(name: str, real: str, supposed: str, voice: Voice) -> Iterator[Line]:
    instead = voice.say("whatif.as_it_is" if real == supposed else "whatif.instead_of", real=real)
    value = Styled(supposed, "" if real == supposed else "bold")
    yield Line(f"{name}  ", value, Styled(f" {instead}", "dim"), lead=GUTTER)


def what_if_json(it: WhatIf, voice: Voice) -> Json:
    def change(one: Changed) -> Json:
        return picked(one, "entry", "was", "would_be") | {"turns": one.turns_to is not None}

    return {
        **picked(it, "answer", "line"),
        "itself": list(map(change, it.itself)),
        "changed": list(map(change, it.changed)),
        "impossible": it.impossible,
        "fates": [{"entry": one.entry, "name": one.who, "falls": one.falls} for one in it.fates],
        "balances": [data for one in it.balances for data in one.as_json("real", "supposed")],
        "sheets": [one.as_json("real", "supposed", voice) for one in it.sheets],
        "notes": it.notes,
    }
