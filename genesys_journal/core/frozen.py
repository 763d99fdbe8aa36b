"""The base of every value that never changes, such as a throw of dice or a row of a sheet."""

from dataclasses import dataclass, field, fields
from typing import dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """Each subclass is a frozen dataclass. `dataclasses.replace` gives a changed copy."""

    def __init_subclass__(cls, **options: bool) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, repr=False, **options)(cls)

    def __repr__(self) -> str:
        """One for all, since compiling one for each class would slow every command's start."""
        shown = (f"{it.name}={getattr(self, it.name)!r}" for it in fields(self) if it.repr)
        return f"{type(self).__name__}({', '.join(shown)})"
