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
        shown = (it.name for it in fields(self) if it.repr)  # type: ignore[arg-type]
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
