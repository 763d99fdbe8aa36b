"""The commands. Each is a function named as it is typed (`import_` for `import`), with a row in `COMMANDS`.

It takes an `Invocation`, then its own Typer parameters, whose `help` is a catalogue key. Its summary is
`cli.command.NAME`. To fail, it raises a `JournalError`.
"""
