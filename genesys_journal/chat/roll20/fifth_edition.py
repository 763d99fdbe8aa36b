"""Roll20's D&D 5E sheet throws every die that it might need, and its template shows those that count."""

from __future__ import annotations

import re

from genesys_journal.chat.log import ChatRoll

_PLACE = re.compile(r"\s*+\$\[\[([0-9]{1,6})\]\]\s*+")
_CRITICAL_FROM = re.compile(r"cs>([0-9]{1,2})")


def settle(fields: dict[str, str], thrown: dict[int, ChatRoll]) -> None:
    """Takes out the throw that an advantage sets aside, and the critical damage of an ordinary hit."""
    places = {key: int(place[1]) for key, value in fields.items() if (place := _PLACE.fullmatch(value))}
    places = {key: index for key, index in places.items() if index in thrown}
    checks = [key for key in ("r1", "r2") if key in places]
    if len({places[key] for key in checks}) == 2 and ("advantage" in fields) != ("disadvantage" in fields):
        checks.sort(key=lambda key: thrown[places[key]].total, reverse="advantage" in fields)
        del fields[lost := checks.pop()]
        kept = places[checks[0]]
        thrown[kept] = thrown[kept].discarding(thrown.pop(places[lost]).dice[:1])
    if checks and not any(_may_be_critical(thrown[places[key]]) for key in checks):
        for key in places.keys() & {"crit1", "crit2"}:
            del fields[key]
            thrown.pop(places[key], None)


def _may_be_critical(roll: ChatRoll) -> bool:
    least = _CRITICAL_FROM.search(roll.formula)
    return not roll.dice or max(roll.dice[0].faces) >= (int(least[1]) if least else 20)
