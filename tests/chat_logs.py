"""Small fictional logs, as each tool would write them."""

import base64
import datetime as dt
import json

NIGHT = dt.datetime(2024, 3, 9, 20, 0, tzinfo=dt.UTC)
FUDGE_ROLL = {
    "formula": "4df + 2",
    "total": 3,
    "terms": [{"class": "FateDie", "number": 4, "results": [{"result": r} for r in (1, 0, -1, 1)]}],
}


def at(minutes):
    return NIGHT + dt.timedelta(minutes=minutes)


def record(minutes, alias, content, **more):
    """One of Foundry's. Its id comes from its time."""
    return {
        "_id": f"m{minutes:015}",
        "timestamp": int(at(minutes).timestamp() * 1000),
        "user": "u7Hq2mX0aa41Zk9c",
        "speaker": {"alias": alias},
        "content": content,
        "whisper": [],
        "blind": False,
    } | more


def foundry(records):
    return "".join(json.dumps(it, ensure_ascii=False) + "\n" for it in records)


def foundry_text(messages):
    blocks = (f"[{at(minutes):%m/%d/%Y, %I:%M:%S %p}] {alias}\n{text}\n" for minutes, alias, text in messages)
    return "".join(f"{block}{'-' * 27}\n" for block in blocks)


def discord(messages):
    records = [
        {"id": str(minutes), "type": "Default", "timestamp": at(minutes).isoformat(), "content": text}
        | {"author": {"id": name, "name": name, "isBot": False}}
        for minutes, name, text in messages
    ]
    export = {"guild": {"name": "Várzea"}, "channel": {"name": "mesa"}, "messages": records}
    return json.dumps(export, ensure_ascii=False, indent=2)


def roll20_page(messages):
    divs = (
        f'<div class="message general" data-messageid="m{minutes}">\n<span class="by">{name}:</span>\n'
        f'<span class="tstamp">{at(minutes):%B %d, %Y %I:%M%p}</span>{text}</div>\n'
        for minutes, name, text in messages
    )
    return f"<!doctype html>\n<html><body>\n{''.join(divs)}</body></html>\n"


def roll20_data(messages):
    records = {
        f"m{minutes}": {".priority": at(minutes).timestamp() * 1000, "type": "general"}
        | {"who": name, "content": text}
        for minutes, name, text in messages
    }
    data = base64.b64encode(json.dumps([records]).encode()).decode()
    return f'<html><body><script>\nvar msgdata = "{data}";\n</script></body></html>\n'
