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
`remove_owner`, `merge_revealed` and `owners_unlike`.
"""

from .hooks import SheetGame, SheetSuggestions, disclose
from .state import DIE, SHIFT, TAG, Section, SheetState, Stat, read_stats
from .verbs import (
    COUNTERS,
    FACTS,
    NOBODY,
    VERBS,
    Counted,
    Declare,
    HasStat,
    InOrder,
    NpcOf,
    StatDeclared,
    declare,
    declare_all,
    find_stat,
)
