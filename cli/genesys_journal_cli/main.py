"""From the words of a command line to an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .terminal import INTERRUPTED, Invocation
from .terminal.app import execute


def main() -> NoReturn:
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would open every installed package for them.
    # Python leaves None for a closed stream. In this order, each gets its own descriptor back.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # Collecting at exit would only make the table wait.


def run(words: Sequence[str]) -> int:
    return execute(Invocation(), words)
