"""Simple sheets for any game: named values on owners, in sections that the game names.

    VIGOR = GameWord("Vigor", "Vigor")
    TRAITS = Section("traits", "mygame.sheet.traits", GameWord("trait", "traço"), DIE, words=(VIGOR,))

    @dataclass
    class MyState(SheetState):
        game_name: ClassVar[str] = "mygame"
        sections: ClassVar[tuple[Section, ...]] = (TRAITS, COUNTERS)

    class Trait(Declare):               # trait Ana: Vigor d8, Rope Use d6
        section = TRAITS

    class Npc(NpcOf):                   # npc Thug x3: Vigor d6, Bullets 6
        sections = (TRAITS, COUNTERS)

    class HasTrait(HasStat):            # expect trait Ana.Vigor d8
        section = TRAITS

    GAME = SheetGame(
        name="mygame",
        state=MyState,
        subjects={"help.subject.sheets": (Trait, Npc, *VERBS)},     # and element, counter, count
        facts=(HasTrait, *FACTS),                                   # and expect count
    )

The game's catalogue holds each section's heading, and the `form` and `meaning` of the verbs that it
subclasses. `rename`, `remove`, secrets, `reveal`, sheets and completion then work.

A game with an order of turns subclasses `InOrder`, for `expect order`.

Rules read a sheet with `state.stat(owner, VIGOR)` and `state.stats(owner, TRAITS)`, find what a line
names with `find_stat(turn, owner, name, TRAITS)`, and write with `declare`. A verb that asks for
`line.name(TRAITS.slot, owner)` or `line.ref(TRAITS.slot)` is offered that section's names.

A game with more to say passes its own hook and calls the kit's from it: `readings`, `glances`, `role`,
`beats`, `disclose`, or a subclass of `SheetSuggestions`. If its state holds owners' ids, it extends
`remove_owner`, `unveil` and `owners_unlike`.
"""

from genesys_journal.sheetkit.counters import COUNTERS, FACTS, VERBS, Element
from genesys_journal.sheetkit.declaring import (
    Declare,
    HasStat,
    NpcOf,
    OfASection,
    StatDeclared,
    declare,
    declare_all,
    find_stat,
    part_for,
)
from genesys_journal.sheetkit.hooks import (
    SheetGame,
    SheetSuggestions,
    beats,
    disclose,
    glances,
    readings,
    role,
)
from genesys_journal.sheetkit.order import NOBODY, InOrder
from genesys_journal.sheetkit.sections import DIE, NUMBER, SHIFT, TAG, Section, read_stats
from genesys_journal.sheetkit.state import SheetState, Stat
from genesys_journal.sheetkit.wording import one_or_many

__all__ = [
    "COUNTERS", "DIE", "FACTS", "NOBODY", "NUMBER", "SHIFT", "TAG", "VERBS", "Declare", "Element", "HasStat",
    "InOrder", "NpcOf", "OfASection", "Section", "SheetGame", "SheetState", "SheetSuggestions", "Stat",
    "StatDeclared", "beats", "declare", "declare_all", "disclose", "find_stat", "glances", "one_or_many",
    "part_for", "read_stats", "readings", "role",
]  # fmt: skip
