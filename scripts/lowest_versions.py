"""Prints pip constraints that hold each dependency in pyproject.toml to the lowest version it allows."""

from __future__ import annotations

import re
import sys
import tomllib
from itertools import chain
from pathlib import Path


def pin(requirement: str) -> str:
    found = re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", requirement)
    if not found:
        sys.exit(f"{requirement} has no lower bound. Write it as NAME>=VERSION.")
    return f"{found[1]}=={found[2]}"


if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = chain(project["dependencies"], *project["optional-dependencies"].values())
    print(*sorted(set(map(pin, requirements))), sep="\n")
