"""What a game hands to the shared projections: the rows of a sheet."""

from dataclasses import dataclass, field

from genesys_journal import Message, Part, Voice


@dataclass(frozen=True, slots=True)
class Boxes:
    """A Track as it is drawn: for each Stage its name, its Steps and how many of them are marked."""

    stages: tuple[tuple[object, int, int], ...]

    def spoken(self, voice: Voice, style: str) -> str:
        return " ".join("■" * marked + "□" * (steps - marked) for _, steps, marked in self.stages)


@dataclass(frozen=True, slots=True)
class Reading:
    """One row of a sheet. A row without a part is about the owner itself, such as a defeat."""

    section: str
    """The catalogue key of its heading."""
    part: Part | None
    value: object
    notes: tuple[Message, ...] = ()
    under: str | None = None
    """The id of the row that it belongs to."""
    data: dict[str, object] = field(default_factory=dict)
    """The same in no language, for JSON."""
    is_calm: bool = False
    """A row about the owner itself is drawn as a warning, unless it is this."""
