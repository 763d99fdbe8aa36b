"""Records in the shapes that Foundry VTT stores."""

import json
from urllib.parse import quote

from genesys_journal.importers import foundry
from genesys_journal.importers.common.log import ChatDice, ChatRoll

USER = "u" * 16
NOON = 1_700_049_600_000


def record(key="a", **fields):
    usual = {"type": 2, "user": USER, "timestamp": NOON, "speaker": {"alias": "Iara"}, "whisper": []}
    return {"_id": key, **usual, "content": "Row!", "blind": False, **fields}


def lines(*records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def read(**fields):
    return foundry.read(lines(record(**fields)))


def message(**fields):
    (only,) = read(**fields).messages
    return only


def die(sides, *faces, dropped=(), kind="Die"):
    results = [{"result": face, "active": at not in dropped} for at, face in enumerate(faces)]
    return {"class": kind, "number": len(faces), "faces": sides, "results": results}


def roll(formula, total, *terms, **fields):
    return {"class": "Roll", "formula": formula, "total": total, "terms": list(terms), **fields}


def inline(data):
    return f'<a class="inline-roll" data-roll="{quote(json.dumps(data))}"><i></i> {data["total"]}</a>'


FUDGE = roll("4dF + 2", 3, die(3, 1, 0, -1, 1, kind="FateDie"), "+", 2)
D6 = roll("1d6", 4, die(6, 4))
DRAWN = (
    '<div class="dice-roll"><div class="dice-result"><div class="dice-formula">2d6kh</div>'
    '<div class="dice-tooltip"><ol class="dice-rolls"><li class="roll die d6">5</li>'
    '<li class="roll die d6 discarded">2</li></ol></div><h4 class="dice-total">5</h4></div></div>'
)
DRAWN_ROLL = ChatRoll("2d6kh", 5, (ChatDice(6, (5, 2)),), (2,))


POOL = {"class": "PoolTerm", "terms": ["1d8", "1d6"], "rolls": [roll("1d8", 7, die(8, 7)), D6]}
BEFORE_V07 = {"class": "Die", "faces": 20, "rolls": [{"roll": 3, "discarded": True}, {"roll": 9}]}
DAMAGE = {
    "class": "Grouping",
    "term": {"class": "ArithmeticExpression", "operands": [die(6, 4), {"number": 2}]},
}
