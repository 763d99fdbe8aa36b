"""The version that is running. It is written once, in pyproject.toml."""

import tomllib
from contextlib import suppress
from importlib import metadata
from pathlib import Path

DISTRIBUTION = "genesys-journal"


def version() -> str:
    """A checkout comes first: it may not be installed, or have moved on since it was."""
    with suppress(OSError, LookupError, ValueError):
        project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
        if project["name"] == DISTRIBUTION:
            return str(project["version"])
    try:
        return metadata.version(DISTRIBUTION)
    except metadata.PackageNotFoundError:
        return "?"
