"""Nothing lost, nothing forged: copies of a journal, and the checks on it. `__all__` is the public API."""

from genesys_journal.safety.chain import Damaged
from genesys_journal.safety.copies import backup, export_jsonl, restore
from genesys_journal.safety.text import export_text
from genesys_journal.safety.verifying import Verified, verify

__all__ = ["Damaged", "Verified", "backup", "export_jsonl", "export_text", "restore", "verify"]
