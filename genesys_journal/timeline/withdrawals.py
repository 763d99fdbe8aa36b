"""An import that was taken back. It is kept as a stretch of positions, since it may hold years of entries."""

from __future__ import annotations

from typing import NamedTuple


class Withdrawal(NamedTuple):
    first: int
    last: int
    """The entry that ended the import, which the correction strikes by name."""
    is_secret: bool
    by: int
    reverted_by: int | None = None

    def holds_at(self, as_of: int) -> bool:
        return self.by <= as_of and (self.reverted_by is None or as_of < self.reverted_by)

    def takes(self, position: int, *, is_secret: bool) -> bool:
        """A secret import has public entries amid its own only if they were put there by hand."""
        return self.first <= position < self.last and (is_secret or not self.is_secret)
