"""Dice Maiden's answers, in today's shape and in the older one.

🎲 **Ana** Request: `4df + 2` Roll: `[+,  , -, +]` = **3** Reason: `Lutar`
Ana Request: `[4df+2]` Roll: `[+, +,  , -]` Result: `3`
"""

import re
from dataclasses import replace

from ..common.log import ChatDice, ChatRoll
from .dice import TERM, Answer, NotUnderstood, fallen, sides_of, tidy, total_of
from .markdown import plain

_OPENING = re.compile(r"\b(?:Request: `|Roll: `\[|Roll Result: `|Rolls:$)")
# Bounded, because each roll of a set reads the formula again.
_REQUEST = re.compile(r"Request: `([^`]{0,1000}+)`")
_REASON = re.compile(r"Reason: `(.*)")
_LABEL = re.compile(r"\*\*([^*]++)\*\*: ")
_TALLY = re.compile(r"(?:Roll: )?(`\[[^`]*+`(?>(?:[ +*/→-]*+(?:`\[[^`]*+`|~~\[[^~]*+~~))*))")
_TOTAL = re.compile(r"= \*\*([^*]*+)\*\*( [a-z])?|(?:Roll )?Result: `([^`]*+)`")
_GROUP = re.compile(r"(~~)?\[([^\[\]]*+)\]")
_SET_LABEL = re.compile(r"Set [0-9]+")
_SET_SIZE = re.compile(r"^[0-9]{1,2} (?=[\w(]|[+-]d)")


def read(text: str) -> Answer:
    lines = text.split("\n")
    if not _OPENING.search(lines[0]):
        return Answer(lines=lines)
    answer = Answer()
    formula = reason_for_all = ""
    for line in lines:
        rest, reason = _cut(_REASON, line)
        purpose = reason[1].strip("` ") if reason else ""
        opening = _OPENING.search(rest)
        if opening and (opening[0].startswith("Request") or not formula) and not _LABEL.match(rest):
            answer.roller = answer.roller or _name(rest[: opening.start()])
            rest = rest[opening.start() :]
        rest, request = _cut(_REQUEST, rest)
        if request:
            formula = _formula(request[1])
        if _TALLY.search(rest) or _TOTAL.search(rest):
            with answer.reading(line):
                _read_roll(rest, formula, purpose, answer)
        else:
            reason_for_all = purpose or reason_for_all
            answer.lines.append(rest.strip().removesuffix("Rolls:"))
    if not answer.rolls:
        return Answer(lines=lines, unread=answer.unread or 1, roller=answer.roller)
    answer.rolls = [replace(roll, purpose=roll.purpose or reason_for_all) for roll in answer.rolls]
    return answer


def _cut(pattern: re.Pattern[str], text: str) -> tuple[str, re.Match[str] | None]:
    found = pattern.search(text)
    return (text[: found.start()] + text[found.end() :], found) if found else (text, None)


def _name(shown: str) -> str:
    """The bot does not escape names, so only its own bold is taken off."""
    name = shown.strip().removeprefix("🎲").removeprefix(":game_die:").strip()
    return name.removeprefix("**").removesuffix("**")


def _formula(request: str) -> str:
    if request.startswith("["):
        request = request[1:].removesuffix("]")
    return _SET_SIZE.sub("", tidy(request.partition("!")[0]))


def _read_roll(text: str, formula: str, reason: str, answer: Answer) -> None:
    text, label = _cut(_LABEL, text)
    text, tally = _cut(_TALLY, text)
    stated = _TOTAL.search(text)
    if not stated:
        raise NotUnderstood
    total = total_of(stated[1] or stated[3] or "")
    dice, dropped = _dice(tally[1], formula) if tally else ((), ())
    name = plain(label[1]) if label and not _SET_LABEL.fullmatch(label[1]) else ""
    answer.rolls.append(ChatRoll(formula, total, dice, dropped, ": ".join(filter(None, (name, reason)))))
    if tally and not dice:
        answer.lines.append(tally[1])
    # A total with a unit, such as "3 successes", says more than the roll does.
    unit = f"{total}{stated[2]}" if stated[2] else ""
    answer.lines.append(" ".join(f"{text[: stated.start()]}{unit}{text[stated.end() :]}".split()))


def _dice(tally: str, formula: str) -> tuple[tuple[ChatDice, ...], tuple[int, ...]]:
    """Nothing if the formula does not say which dice fell, as with the shorthand for a game."""
    groups = _GROUP.findall(tally.partition("→")[0])
    listed = [faces for struck, faces in groups if not struck]
    terms = list(TERM.finditer(formula))
    sides = [sides_of(term) for term in terms]
    if len(set(sides)) == 1:
        sides = sides[:1] * len(listed)
    if not listed or len(sides) != len(listed):
        return (), ()
    dice = [fallen(faces, size).dice for faces, size in zip(listed, sides, strict=True)]
    # Each group may list its own dropped dice, and the last list has them all.
    last_struck = [faces for struck, faces in groups if struck][-1:]
    dropped = fallen(last_struck[0], max(sides)).dice.faces if last_struck else ()
    if len(terms) == len(dice) == 1 and len(dice[0].faces) + len(dropped) == int(terms[0]["count"] or 1):
        dice = [ChatDice(sides[0], dice[0].faces + dropped)]
    return tuple(dice), dropped
