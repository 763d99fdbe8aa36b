"""`do`: one line, from the words that a shell has left of it."""

from functools import partial
from typing import Annotated

from typer import Argument

from genesys_journal import JournalError, Voice
from genesys_journal_cli.terminal.invocation import Invocation, WrongUsage
from genesys_journal_cli.terminal.placeholders import WithPlaceholders
from genesys_journal_cli.terminal.quoting import as_meant
from genesys_journal_cli.terminal.render.telling import balances_json, entry_json, receipt_lines
from genesys_journal_projections.changes import balances
from genesys_journal_projections.telling import tell


def do(
    call: Invocation, words: Annotated[list[str], Argument(metavar="LINE", help="cli.argument.line")]
) -> None:
    if not "".join(words).strip():
        raise WrongUsage("cli.usage.missing", name=WithPlaceholders("LINE"), command="do")
    try:
        receipt = as_meant(words, partial(call.journal(to_write=True).record, view=call.view or "mesa"))
    except JournalError as error:
        if error.message.key == "refusal.for_the_mesa":
            raise WrongUsage("cli.do.for_the_mesa") from None
        raise
    if receipt is None:
        if call.json:
            call.out.show_json({"entry": None})
        else:
            call.out.show([call.voice().say("cli.do.holds")])
        return
    # The journal is not read again: a failure now would say that nothing was recorded.
    state = receipt.step.after
    call.contract_language = state.contract.get("language")
    voice = Voice(call.language, state)
    if call.json:
        notices = [voice.text(notice) for notice in receipt.notices]
        held = balances_json(balances(state), state.currencies, voice)
        told = entry_json(tell(receipt.step), voice)
        call.out.show_json(told | held | {"notices": notices, "seal": receipt.seal})
    else:
        call.out.show(receipt_lines(receipt, voice))
