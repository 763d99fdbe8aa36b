"""Sidekick's answers, one roll to a line: `4d6k3` vigor = (~~1~~+6+4+3) = 13"""

import re

from genesys_journal.importers.common.log import ChatDice, ChatRoll

from .dice import DICE, Answer, NotUnderstood, fallen, sides_of, tidy, total_of
from .markdown import plain

_ROLL = re.compile(r":? *+`(?P<formula>[^`]++)`(?P<purpose>[^=]*+)= (?P<working>[^=]*+)= (?P<total>\S++) *")
_GROUP = re.compile(r"\(([^()]*+)\)")
_TERM = re.compile(DICE)


def read(text: str) -> Answer:
    answer = Answer()
    for line in text.split("\n"):
        found = _ROLL.fullmatch(line)
        if not (found and _TERM.search(found["formula"])):
            answer.lines.append(line)
            continue
        try:
            answer.rolls.append(_roll(found))
        except NotUnderstood:
            answer.keep_unread(line)
    return answer


def _roll(found: re.Match[str]) -> ChatRoll:
    terms, listed = list(_TERM.finditer(found["formula"])), _GROUP.findall(found["working"])
    if len(terms) != len(listed):
        raise NotUnderstood
    groups = [_fallen(faces, sides_of(term)) for term, faces in zip(terms, listed, strict=True)]
    dice = tuple(dice for dice, _ in groups)
    dropped = tuple(face for _, faces in groups for face in faces)
    return ChatRoll(tidy(found["formula"]), total_of(found["total"]), dice, dropped, plain(found["purpose"]))


def _fallen(faces: str, sides: int) -> tuple[ChatDice, list[int]]:
    """Fudge faces stand side by side, with b for a blank."""
    return fallen(faces.replace("+", ",") if sides else ",".join(faces.replace("b", "0")), sides)
