"""Avrae's answers: **To Hit**: 1d20 (11) + 7 = `18`, or with **Total**: 18 on the next line."""

import re

from ..common.log import ChatRoll
from .dice import DICE, Answer, NotUnderstood, fallen, sides_of, stated_roll
from .markdown import plain

_GROUP = re.compile(rf"(?P<term>{DICE}[a-z0-9<>]{{0,40}}+) \((?P<faces>[^()]*+)\)")
_LABEL = re.compile(r"\s*+\*\*(.{1,2000}?)(?:\*\*:|:\*\*) ")
_TOTAL_LINE = re.compile(r"\*\*Total(?:\*\*:|:\*\*) (.*)")
_TOTAL = re.compile(r" = `([^`]*+)`")
_ITERATIONS = re.compile(r"(?:(.*): )?Rolling [0-9]++ iterations(, DC -?[0-9]++)?\.\.\.")
_ARITHMETIC = " 0123456789+-*/(.~"


def read(text: str) -> Answer:
    answer = Answer()
    purpose = ""
    ahead = text.split("\n")[::-1]
    while ahead:
        line = ahead.pop()
        label = _LABEL.match(line)
        name, working = (plain(label[1]), line[label.end() :]) if label else (purpose, line)
        if heading := _ITERATIONS.fullmatch(line):
            purpose = plain(heading[1] or "")
            answer.lines.append((heading[2] or "").removeprefix(", "))
        elif label and ahead and (total := _TOTAL_LINE.fullmatch(ahead[-1])):
            line += f"\n{ahead.pop()}"
            if _GROUP.search(working) or working.endswith("..."):
                with answer.reading(line):
                    answer.rolls.append(_roll(_uncut(working), total[1], "" if name == "Result" else name))
            else:
                answer.lines.append(line)
        elif _GROUP.search(working) and _TOTAL.search(working):
            with answer.reading(line):
                _read_line(working, name, answer)
        else:
            answer.lines.append(line)
    return answer


def _uncut(working: str) -> str:
    """A long roll is cut short, usually among its faces, and a part of them would mislead."""
    if not working.endswith("..."):
        return working
    opening = working.rfind("(")
    return f"{working[:opening] if opening > working.rfind(')') else working[:-3]} …"


def _read_line(line: str, purpose: str, answer: Answer) -> None:
    *parts, after = _TOTAL.split(line)
    rolls, words = [], []
    for before, stated in zip(parts[::2], parts[1::2], strict=True):
        first = _GROUP.search(before)
        if not first:
            words.append(f"{before} = {stated}")
            continue
        # The arithmetic before the first dice is part of the formula, up to a bracket that it never closes.
        first_dice = first.start()
        start = len(before[:first_dice].rstrip(_ARITHMETIC))
        unclosed = before.count("(", start) - before.count(")", start)
        while unclosed > 0 and (bracket := before.find("(", start, first_dice)) >= 0:
            start, unclosed = bracket + 1, unclosed - 1
        start = len(before) - len(before[start:].lstrip())
        rolls.append(_roll(before[start:], stated, purpose))
        # An inline roll sits in a sentence, which keeps its total.
        words.append(f"{before[:start]}{stated}" if before[:start].strip() else "")
    if not rolls:
        raise NotUnderstood
    answer.rolls += rolls
    answer.lines.append("".join([*words, after]).lstrip("; "))


def _roll(working: str, stated: str, purpose: str) -> ChatRoll:
    dice = []
    strikes = position = 0
    for group in _GROUP.finditer(working):
        strikes += working.count("~~", position, group.start())
        position = group.start()
        dice.append(fallen(group["faces"], sides_of(group), struck=strikes % 2 == 1))
    return stated_roll(_GROUP.sub(r"\g<term>", working), stated, dice, purpose)
