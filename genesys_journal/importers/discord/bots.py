"""Dice bots' answers as rolls and text. Their shapes decide, since home-made bots copy them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from genesys_journal.core import FUDGE
from ..common.log import ChatRoll
from ..common.rolls import adds_up
from . import avrae, maiden
from .dice import DICE, TERM, Answer, NotUnderstood, fallen, sides_of, stated_roll, tidy
from .markdown import plain

_ARROW = re.compile(r"⟵|←(?= ?\[)")
_LABEL = re.compile(r"\s*+'(.*)',")
_GROUP = re.compile(rf"\[(?P<faces>[^\[\]]*+)\]\s*+(?={DICE})")
# With ++ or --, the faces are first listed with the modifier added to each.
_ADJUSTED = re.compile(r"\[[^\[\]]*+\]\s*+⟵")
_COMPARED = re.compile(r"\s*+(\S++) [<=>]{1,2} \S++ ⟵")
_VERDICTS = ("Success!", "Failure!")
_SIDEKICK = re.compile(r":? *+`(?P<formula>[^`]++)`([^=]*+)= ([^=]*+)= (\S++) *")
_BRACKETED = re.compile(r"\(([^()]*+)\)")


def _read_lines(read_line: Callable[[str], tuple[list[ChatRoll], str]], text: str) -> Answer:
    """For a bot that gives each roll a line. `read_line` gives a line's rolls, and what else it says."""
    answer = Answer()
    for line in text.split("\n"):
        with answer.reading(line):
            rolls, rest = read_line(line)
            answer.rolls += rolls
            answer.lines.append(rest)
    return answer


def _rollem(line: str) -> tuple[list[ChatRoll], str]:
    if not _ARROW.search(line):
        return [], line
    label = _LABEL.match(line[: max(line.rfind("⟵"), line.rfind("←"))])
    parts = _ARROW.split(line[label.end() if label else 0 :], maxsplit=1)
    if len(parts) < 2:
        raise NotUnderstood
    stated, working = parts
    verdict = stated.strip("`* ")
    if verdict in _VERDICTS and (compared := _COMPARED.match(working)):
        stated, working = compared[1], working[compared.end() :]
    working = _ADJUSTED.sub("", working)
    groups = [fallen(group["faces"], sides_of(group)) for group in _GROUP.finditer(working)]
    formula = tidy(_GROUP.sub("", working))
    if not formula or "⟵" in formula or ("[" in formula and not groups):
        raise NotUnderstood
    roll = stated_roll(formula, stated, groups, plain(label[1]) if label else "")
    return [roll], verdict if verdict in _VERDICTS else ""


def _sidekick(line: str) -> tuple[list[ChatRoll], str]:
    found = _SIDEKICK.fullmatch(line)
    if not (found and TERM.search(found["formula"])):
        return [], line
    formula, purpose, working, total = found.groups()
    sizes = [sides_of(term) for term in TERM.finditer(formula)]
    listed = _BRACKETED.findall(working)
    if len(sizes) != len(listed):
        raise NotUnderstood
    groups = [fallen(_with_commas(faces, sides), sides) for sides, faces in zip(sizes, listed, strict=True)]
    return [stated_roll(formula, total, groups, plain(purpose))], ""


def _with_commas(faces: str, sides: int) -> str:
    """Faces are added up, or for a pool stand apart before its successes. Fudge's touch, with b for blank."""
    if sides == FUDGE:
        return ",".join("".join(faces.split()).replace("b", "0"))
    return ",".join(faces.partition(",")[0].replace("+", " ").split())


_UNKNOWN_ADDRESS = re.compile(r"@([^\n,`*]{1,40}?)(?=,|: `| {0,2}(?:🎲|:game_die:|\n))")
_AFTER_ADDRESS = re.compile(r",? *+(?:🎲|:game_die:)? *+\n?")
_ACTOR = re.compile(r"(.{1,80}?) (?:makes an?|attacks with|casts|uses) ")
_OTHER_ROLL = re.compile(rf"{DICE}[^\n]{{0,40}}?(?:[=:→\[(]|->)[ *`]{{0,4}}[+-]?[0-9]")


class Embed(NamedTuple):
    author: str
    sections: list[tuple[str, str]]
    """Each heading with its text: the title and the description, and then the fields."""
    footer: str


def read(content: str, embeds: Iterable[Embed], mentioned: Iterable[str]) -> Answer:
    # The name that a message opens with, and the rest.
    name = max((name for name in mentioned if content.startswith(f"@{name}")), key=len, default="")
    if not name and (unknown := _UNKNOWN_ADDRESS.match(content)):
        name = unknown[1]
    after = _AFTER_ADDRESS.match(content, len(name) + 1) if name else None
    answer = _in_any_shape(content[after.end() :] if after else content)
    if answer.is_roll:
        answer.roller = answer.roller or name
    else:
        answer.lines = [content]
    for embed in embeds:
        answer.lines.append(embed.author)
        for heading, text in embed.sections:
            part = _in_any_shape(text)
            if all(roll.purpose for roll in part.rolls):
                answer.lines.append(heading)
            purpose = plain(heading)
            answer.rolls += [replace(roll, purpose=roll.purpose or purpose) for roll in part.rolls]
            answer.lines += part.lines
            answer.unread += part.unread
        answer.lines.append(embed.footer)
        if not answer.roller and (actor := _ACTOR.match(embed.sections[0][0])):
            answer.roller = plain(actor[1])
    if not answer.is_roll and any(_OTHER_ROLL.search(line) for line in answer.lines):
        answer.unread = 1
    return answer


def _in_any_shape(text: str) -> Answer:
    for read_shape in (
        maiden.read,
        partial(_read_lines, _rollem),
        avrae.read,
        partial(_read_lines, _sidekick),
    ):
        answer = read_shape(text)
        if not all(map(adds_up, answer.rolls)):
            return Answer(lines=[text], unread=len(answer.rolls) + answer.unread, roller=answer.roller)
        if answer.is_roll:
            return answer
    return Answer(lines=[text])
