"""What the journal asks of the game besides its verbs: advice, completion, and the lines of `reveal`."""

from genesys_journal.core import Message, Owner, Part, is_secret
from genesys_journal.games import LIKELY, UNLIKELY, Fight, Tapped, Taps, sheetkit
from genesys_journal.games.common.rolling import Roll
from genesys_journal.games.sheetkit import COUNTERS, SheetSuggestions
from genesys_journal.notation import quote
from .initiative import TIEBREAK, Disengage, as_clause
from .state import CHARACTERISTICS, DEX, INITIATIVE, WEAPONS, CthulhuState


def turn_order(state: CthulhuState) -> list[Message]:
    return [Message("cthulhu.sheet.place", it=it, secret=is_secret(it.owner.id)) for it in state.order()]


class CthulhuSuggestions(SheetSuggestions[CthulhuState]):
    def owner_ranks(self) -> dict[str, int]:
        has_rolled = self.verb is INITIATIVE and self.state.rolls_initiative and self.after is not TIEBREAK
        return dict.fromkeys(self.state.combatants, UNLIKELY if has_rolled else LIKELY)


def disclose(state: CthulhuState, owner: Owner, part: Part | None) -> list[str]:
    """A secret combatant comes into the open with its place, and so with its DEX."""
    one = state.combatants.get(owner.id)
    dex = state.stat(owner.handle, DEX)
    if one is None or not is_secret(owner.id):
        return sheetkit.disclose(state, owner, part)
    asked = [] if part and dex and dex.id == part.id else sheetkit.disclose(state, owner, part)
    name = quote(owner.name)
    line = ["initiative", name]
    if one.ready:
        line.append("ready")
    if one.modifier:
        line.append(f"{one.modifier:+}")
    if one.throw:
        line.append(as_clause(one.throw, state))
    if one.tiebreaks:
        line += ["tiebreak", ", ".join(f"{name} {as_clause(throw, state)}" for throw in one.tiebreaks)]
    since = []
    if dex is None:
        since.append(f"remove {name}.DEX")
    elif dex.number != one.dex:
        since.append(f"characteristic {name}: DEX {dex.number}")
    return [f"characteristic {name}: DEX {one.dex}", " ".join(line), *since, *asked]


def from_sheet(state: CthulhuState, owner: Owner, part: Part | None) -> Tapped:
    section = state.section_at(part)
    if section is COUNTERS:
        return sheetkit.from_sheet(state, owner, part)
    return [INITIATIVE, Disengage.verb], {"weapon": quote(part.name)} if part and section is WEAPONS else {}


TAPS = Taps(
    usual=(INITIATIVE, Roll.verb),
    players=(INITIATIVE, Disengage.verb),
    dice="d100",
    from_sheet=from_sheet,
    fight=lambda state: Fight([one.owner for one in state.order()]),
    sheet=sheetkit.builder(
        f"characteristic <=name> : (<characteristic:name|@{CHARACTERISTICS.slot}=DEX> <number>),…", WEAPONS
    ),
)
