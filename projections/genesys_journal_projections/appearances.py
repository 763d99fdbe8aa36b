"""Where each character and Element appears. It is the smallest stored projection, and the one to copy."""

from collections.abc import Iterator

from genesys_journal import Handle, Moment, Step
from genesys_journal.core import Frozen
from .stored import Projection
from .telling import owners_mentioned


class Appearance(Frozen):
    owner: Handle
    entry: str


class Appearances(Projection[Appearance]):
    name = "appearances"
    version = 1

    def policy(self, step: Step) -> Iterator[Appearance]:
        if not step.is_correction:
            for owner in owners_mentioned(step.events, step.before, step.after):
                yield Appearance(owner, step.number)

    def words(self, row: Appearance) -> str:
        return f"<{row.owner.id}>"


def appearances_of(moment: Moment, owner: str) -> list[str]:
    """The numbers of the entries that name the owner with this id."""
    rows = Appearances(moment).rows(containing=[f"<{owner}>"])
    return [row.entry for row in rows if row.owner.id == owner]
