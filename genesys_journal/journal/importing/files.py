"""What a file holds, importing sheets or notes, and taking any import back."""

from pathlib import Path

from genesys_journal.core import Entry, JournalError, Message, is_secret, simple
from genesys_journal.games.common.story import Resolve
from genesys_journal.importers.files import read_log
from genesys_journal.importers.foundry.world import is_a_world
from genesys_journal.importers.notes import SUFFIXES, read_notes
from genesys_journal.importers.spreadsheets import FORMATS
from ..recording.handler import Sender
from ..timeline.timeline import Timeline
from .framing import MARKDOWN, FileImport, FilePlan, title_of
from .plan import held_logs, standing_imports
from .recording import take_back
from .sheets import plan_sheets


def format_of(path: Path) -> str | None:
    """None for what can only be a chat log."""
    if path.is_dir():
        return None if is_a_world(path) else MARKDOWN
    if path.suffix.lower() in SUFFIXES:
        return MARKDOWN
    return FORMATS.get(path.suffix.lower())


def import_file(path: Path, tool: str, draft: Timeline, sender: Sender, *, public: bool) -> FileImport:
    plan = FilePlan(path, tool, draft)
    if tool != MARKDOWN:
        plan_sheets(plan, public=public)
    elif public:
        raise JournalError("import.notes.never_public")
    else:
        _plan_notes(path, plan)
    return plan.carry_out(sender)


def _plan_notes(path: Path, plan: FilePlan) -> None:
    paragraphs = read_notes(path)
    plan.held |= {simple(thread.name): thread.id for thread in plan.state.threads.values()}
    for it in paragraphs:
        key = simple(it.whole)
        number = plan.held.get(key, "")
        if it.box != "ticked":
            plan.note(it.whole, is_a_thread=it.box == "open")
        elif is_secret(number) and number in plan.state.threads:
            plan.add(Resolve.verb, number)
            plan.held[key] = ""
            plan.changes.append(Message("import.notes.resolved", text=it.whole))
        elif key not in plan.held:
            plan.note(f"{it.whole} ✓")
    if path.is_dir() and (others := [it.name for it in path.rglob("*") if it.suffix.lower() in FORMATS]):
        plan.notify("import.notes.spreadsheets", names=others[:5])
    given = {simple(it.whole) for it in paragraphs}
    told = (told for it in plan.earlier if it.title == title_of(path) for told in plan.told_in(it))
    left = (number for number, text in told if simple(text).rstrip(" ✓") not in given)
    index = plan.timeline.index
    if entries := [number for number in left if index.stands(index.position(number))]:
        plan.notify("import.notes.left", entries=entries)


def undo_import(path: Path | None, draft: Timeline, sender: Sender) -> list[Entry]:
    """Sheets and notes are known by their file's name, and a log by any of its messages."""
    if path is None:
        found = list(standing_imports(draft))[-1:]
    elif format_of(path):
        found = [it for it in standing_imports(draft) if it.title == title_of(path)]
    else:
        log = read_log(path)
        ids = log.wholes(log.messages)
        found = [it.frame for it in held_logs(draft) if ids & log.wholes(it.messages.values())]
    if not found:
        raise JournalError("import.error.not_imported", name=path and path.name)
    return take_back(found, draft, sender)
