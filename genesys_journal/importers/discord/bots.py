"""A bot's message as rolls and text. Shapes decide, since home-made bots copy those of the known ones."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from genesys_journal.importers.common.rolls import adds_up
from genesys_journal.importers.discord import avrae, maiden
from .dice import DICE, Answer
from .markdown import plain
from .one_line import read_rollem, read_sidekick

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
    addressee, body = name, content[after.end() :] if after else content
    answer = _in_any_shape(body)
    if answer.is_roll:
        answer.roller = answer.roller or addressee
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
    for read_shape in (maiden.read, read_rollem, avrae.read, read_sidekick):
        answer = read_shape(text)
        if not all(map(adds_up, answer.rolls)):
            return Answer(lines=[text], unread=len(answer.rolls) + answer.unread, roller=answer.roller)
        if answer.is_roll:
            answer.lines = [line for line in answer.lines if line.strip()]
            return answer
    return Answer(lines=[text])
