"""GeneSys as the audit sees it: the rule behind each PCN."""

from __future__ import annotations

from genesys_journal.accounting import Accounting, Rule
from genesys_journal.language import Message
from genesys_journal.table.ledger import Transfer

_HOUSE_CAUSES = {"start", "grant", "charge", "transfer"}


def _rules(transfer: Transfer) -> list[Rule]:
    return [Rule(Message(f"genesys.books.rule.{transfer.cause}"), transfer.cause in _HOUSE_CAUSES)]


ACCOUNTING = Accounting(
    words=lambda transfer, events: transfer.reason(),
    rules=_rules,
    effects=lambda step, later: (),
    refusals=frozenset({"refusal"}),
)
