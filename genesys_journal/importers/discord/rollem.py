"""Rollem's answers, one roll to a line: 'Lutar', ` 4 ` ⟵ [+, +, 0, 0] 4dF + 2"""

import re

from genesys_journal.importers.common.log import ChatRoll

from .dice import DICE, Answer, NotUnderstood, fallen, sides_of, tidy, total_of
from .markdown import plain

_ARROW = re.compile(r"⟵|←(?= ?\[)")
_LABEL = re.compile(r"\s*+'(.*)',")
_GROUP = re.compile(rf"\[(?P<faces>[^\[\]]*+)\]\s*+(?={DICE})")
# With ++ or --, the faces are first listed with the modifier added to each.
_ADJUSTED = re.compile(r"\[[^\[\]]*+\]\s*+⟵")
_COMPARED = re.compile(r"\s*+(\S++) [<=>]{1,2} \S++ ⟵")
_VERDICTS = ("Success!", "Failure!")


def read(text: str) -> Answer:
    answer = Answer()
    for line in text.split("\n"):
        if not _ARROW.search(line):
            answer.lines.append(line)
            continue
        try:
            _read_line(line, answer)
        except NotUnderstood:
            answer.keep_unread(line)
    return answer


def _read_line(line: str, answer: Answer) -> None:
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
    dice = tuple(dice for dice, _ in groups)
    dropped = tuple(face for _, faces in groups for face in faces)
    answer.rolls.append(ChatRoll(formula, total_of(stated), dice, dropped, plain(label[1]) if label else ""))
    if verdict in _VERDICTS:
        answer.lines.append(verdict)
