"""The table of commands. A command's module is imported only when it is run.

A command is a function named as it is typed (`import_` for `import`). It takes an `Invocation`, then its
own Typer parameters, whose `help` is a catalogue key. Its summary is `cli.command.NAME`. To fail, it raises a
`JournalError`.
"""

from typing import NamedTuple
