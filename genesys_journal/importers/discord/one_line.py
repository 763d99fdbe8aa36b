"""The bots that answer with one roll to a line.

Rollem: 'Lutar', ` 4 ` ⟵ [+, +, 0, 0] 4dF + 2
Sidekick: `4d6k3` vigor = (~~1~~+6+4+3) = 13
"""

import re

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


def read_rollem(text: str) -> Answer:
    answer = Answer()
    for line in text.split("\n"):
        if _ARROW.search(line):
            with answer.reading(line):
                _add_rollems(line, answer)
        else:
            answer.lines.append(line)
    return answer


def _add_rollems(line: str, answer: Answer) -> None:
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
    answer.rolls.append(stated_roll(formula, stated, groups, plain(label[1]) if label else ""))
    if verdict in _VERDICTS:
        answer.lines.append(verdict)


def read_sidekick(text: str) -> Answer:
    answer = Answer()
    for line in text.split("\n"):
        if (found := _SIDEKICK.fullmatch(line)) and TERM.search(found["formula"]):
            with answer.reading(line):
                _add_sidekicks(found, answer)
        else:
            answer.lines.append(line)
    return answer


def _add_sidekicks(found: re.Match[str], answer: Answer) -> None:
    formula, purpose, working, total = found.groups()
    sizes = [sides_of(term) for term in TERM.finditer(formula)]
    listed = _BRACKETED.findall(working)
    if len(sizes) != len(listed):
        raise NotUnderstood
    # Fudge faces stand side by side, with b for a blank.
    groups = [
        fallen(faces.replace("+", ",") if sides else ",".join(faces.replace("b", "0")), sides)
        for sides, faces in zip(sizes, listed, strict=True)
    ]
    answer.rolls.append(stated_roll(formula, total, groups, plain(purpose)))
