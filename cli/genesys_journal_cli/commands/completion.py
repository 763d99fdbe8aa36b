"""`completion`: the script that gives a shell its Tab, and the line that installs it."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument

from genesys_journal_cli.invocation import Invocation, WrongUsage
from genesys_journal_cli.lines import Line, Styled

INSTALLING = {
    "bash": "gj completion bash >> ~/.bashrc",
    "zsh": "gj completion zsh >> ~/.zshrc",
    "fish": "mkdir -p ~/.config/fish/conf.d; gj completion fish > ~/.config/fish/conf.d/gj.fish",
    "powershell": "New-Item -Force -Type Directory (Split-Path $PROFILE); "
    "gj completion powershell | Add-Content $PROFILE",
}


def completion(
    call: Invocation,
    shell: Annotated[str | None, Argument(metavar="SHELL", help="cli.argument.shell")] = None,
) -> None:
    name = Path(shell or _running_shell()).stem.lower().replace("pwsh", "powershell")
    if name not in INSTALLING:
        raise WrongUsage("cli.completion.which", typed=shell, choices=tuple(INSTALLING))
    if call.out.is_screen:
        voice = call.voice()
        line = Line(lead=Styled(f"  {INSTALLING[name]}", "bold"))
        call.out.show([voice.say("cli.completion.install", shell=name), line])
    else:
        call.out.show_bytes((Path(__file__).parents[1] / "shell" / f"completion.{name}").read_bytes())


def _running_shell() -> str:
    import shellingham  # type: ignore[import-untyped]

    with suppress(OSError, RuntimeError):
        return str(shellingham.detect_shell()[0])
    return os.environ.get("SHELL", "")
