"""Who acts in which order."""

from __future__ import annotations

from genesys_journal.games.cthulhu.model.state import CthulhuState
from genesys_journal.language import Message
from genesys_journal.model.names import is_secret


def turn_order(state: CthulhuState) -> list[Message]:
    return [
        Message(
            "cthulhu.sheet.place",
            owner=one.owner,
            number=one.total if one.throw else one.dex,
            ready=one.ready,
            secret=is_secret(one.owner.id),
        )
        for one in state.order()
    ]
