"""A `settle` that carries a correction makes two entries at once: the correction, and the settlement."""

from dataclasses import replace

from genesys_journal.core import Dice, Message, Refused, no_dice
from genesys_journal.games import Context, Turn, Typist
from genesys_journal.games.common.disputes import Settle, disputed_entry
from genesys_journal.notation.tokens import BY, verbatim
from ..timeline import Timeline, at_the_end
from .corrections import correct, with_entry
from .deciding import Decision, decide
from .grammar import ParsedLine, Undo, parse
from .trial import Trial


def remedy_of(line: ParsedLine, timeline: Timeline) -> tuple[ParsedLine, str]:
    """The correction, and the settlement that would name it. A bare `undo` means the disputed entry."""
    settle, remedy, state = line.command, line.remedy, timeline.state("players")
    assert isinstance(settle, Settle)
    assert remedy
    number = timeline.index.next_number(secret=False)
    turn = Turn(state, Context(number, at_the_end(timeline), no_dice))
    disputes, decision = settle.disputes(turn), settle.decision
    if isinstance(undo := remedy.command, Undo):
        decision = " ".join(filter(None, (decision, remedy.remark)))
        words = remedy.text[remedy.start : remedy.text_start].rstrip(" -—–")
        remedy = parse(words if undo.entry.number else f"{words} {disputed_entry(disputes)}", state)
    named = replace(line, text=line.text[: settle.named.start]).canonical(turn.edits)
    said = f" -- {verbatim(decision)}" if decision else ""
    remedy = replace(remedy, ruling=remedy.ruling or line.ruling, public=line.public)
    return remedy, f"{named} {BY.in_language(line.language)} {number}{said}"


def settle_with_remedy(line: ParsedLine, timeline: Timeline, dice: Dice, typist: Typist | None) -> Decision:
    remedy, settlement = remedy_of(line, timeline)
    corrected = correct(remedy, Trial(timeline, dice), typist)
    if line.secret or remedy.secret or corrected.correction:
        raise Refused("refusal.secret_remedy")
    draft = with_entry(timeline, corrected.version)
    context = Context(draft.index.next_number(secret=False), at_the_end(draft), dice)
    settled = decide(parse(settlement, draft.state("players")), draft.state, context)
    version = replace(settled.version, line=line.typed)
    number, told = timeline.index.next_number(secret=False), corrected.version.events[0].sentence()
    notices = (Message("replay.remedy", entry=number, told=told), *corrected.notices)
    return replace(settled, version=version, notices=notices, correction=corrected.version)
