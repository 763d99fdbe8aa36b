"""Pieces of a Roll20 archive, as data and as markup."""

import base64
import datetime as dt
import json
from html import escape

from genesys_journal.importers.common.log import ChatDice, ChatRoll
from genesys_journal.importers.roll20.reader import read

# Its first digits are 0, 23 and six zeros: 23 * 64 ** 6 milliseconds.
REAL_ID = "-M------abcdefghijkl"
ITS_TIME = dt.datetime.fromtimestamp(23 * 64**6 / 1000, dt.UTC)


def page(body):
    head = "<head><title>Chat Log for Rio &amp; Mar</title></head>"
    return f"<!DOCTYPE html><html>{head}<body>{body}</body></html>"


def div(content, by=None, kind="general", stamp=None, key="m1"):
    head = (f'<span class="tstamp">{stamp}</span>' if stamp else "") + (
        f'<span class="by">{by}:</span>' if by else ""
    )
    return f'<div class="message {kind}" data-messageid="{key}">{head}{content}</div>'


def inline(total, tooltip):
    return f'<span class="inlinerollresult showtip" original-title="{escape(tooltip)}">{total}</span>'


def spans(*faces):
    return "+".join(f'<span class="basicdiceroll">{face}</span>' for face in faces)


def block(typed, total, *faces, dropped=None):
    dice = "".join(
        f'<div class="diceroll d6 {"dropped" * (index == dropped)}"><div class="didroll">{face}</div>+</div>'
        for index, face in enumerate(faces)
    )
    return (
        f'<div class="formula">rolling {typed}</div><div class="formula formattedformula">'
        f'<div class="dicegrouping">({dice})</div></div><strong>=</strong><div class="rolled">{total}</div>'
    )


def script(value, encoding="utf-8"):
    data = base64.b64encode(json.dumps(value, ensure_ascii=False).encode(encoding)).decode()
    return f'<script type="text/javascript">var msgdata = "{data}";</script>'


def archive(*records):
    return page(script([{f"m{index}": record for index, record in enumerate(records)}]))


def record(content, kind="general", **more):
    return {"who": "Iara (GM)", "type": kind, "content": content, **more}


def throw(sides, *faces, dropped=None):
    results = [{"v": face, "d": index == dropped} for index, face in enumerate(faces)]
    return {"type": "R", "dice": len(faces), "sides": sides, "results": results}


def result(total, *terms):
    return {"type": "V", "rolls": terms, "total": total}


def rolled(typed, total, *terms, kind="rollresult"):
    return record(json.dumps(result(total, *terms)), kind, origRoll=typed)


def only(text):
    (message,) = read(text).messages
    return message


OAR = [{"expression": "2d6+1[Força]", "results": result(8, throw(6, 3, 4))}]
OAR_SHOWN = inline(8, f'<img src="q.png"> Rolling 2d6+1[Força] = ({spans(3, 4)})+1')
TWINS = {
    "fudge": (
        rolled("4dF + 2 vencer o rio", 3, throw(3, 1, -1, 0, 1)),
        div(block("4dF + 2 vencer o rio", 3, "+", "-", "0", "+"), "Iara (GM)", "rollresult", key=REAL_ID),
        ("speech", "", (ChatRoll("4dF + 2", 3, (ChatDice(0, (1, -1, 0, 1)),), (), "vencer o rio"),)),
    ),
    "dropped": (
        rolled("3d7d1", 12, throw(7, 7, 1, 5, dropped=1)),
        div(block("3d7d1", 12, 7, 1, 5, dropped=1), "Iara", "rollresult", key=REAL_ID),
        ("speech", "", (ChatRoll("3d7d1", 12, (ChatDice(7, (7, 1, 5)),), (1,)),)),
    ),
    "inline": (
        record("**Remo** $[[0]], é [isso](https://example.org) <ufa>", inlinerolls=OAR),
        div(f"<b>Remo</b> {OAR_SHOWN}, é <a>isso</a> &lt;ufa&gt;", "Iara", key=REAL_ID),
        ("speech", "Remo 8, é isso <ufa>", (ChatRoll("2d6+1", 8, (ChatDice(6, (3, 4)),), (), "Força"),)),
    ),
    "template": (
        record(" {{name=Remar}} {{Teste=$[[0]]}} {{nota=}}", rolltemplate="default", inlinerolls=OAR),
        div(
            '<div class="sheet-rolltemplate-default"><table><caption>Remar</caption>'
            f"<tr><td>Teste</td><td>{OAR_SHOWN}</td></tr></table></div>",
            "Iara",
            key=REAL_ID,
        ),
        ("card", "Remar — Teste: 8", (ChatRoll("2d6+1", 8, (ChatDice(6, (3, 4)),), (), "Remar, Força"),)),
    ),
}
