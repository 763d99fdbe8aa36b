"""Both orders, their ties, and what corrections and secrets do to them."""

import pytest

from genesys_journal import MESA, LineError, Voice, export_text
from genesys_journal.core.dice import no_dice
from genesys_journal.games.game import game_of
from genesys_journal.guidance.completion import complete
from playing import play

TABLE = """
contract game cthulhu
npc Ada: DEX 14
npc Bo: DEX 12, Pistol +2, Club -1, Knife
npc Cy: DEX 12
npc Di: DEX 12
"""
BY_DEX = TABLE + "contract initiative DEX\n"


def falling(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)


@pytest.mark.parametrize(
    ("line", "totals", "order"),
    [
        ("Cy dice 5, Ada dice 3", {"Ada": 17, "Cy": 17}, "Ada, Cy"),
        ("Cy dice 5, Bo with Pistol dice 3", {"Bo": 17, "Cy": 17}, "Bo, Cy"),
        ("Ada dice 1, Bo with Club dice 10", {"Ada": 15, "Bo": 21}, "Bo, Ada"),
        ("Bo with Pistol dice 3, Ada dice 3", {"Ada": 17, "Bo": 17}, "Ada, Bo"),
        ("Bo with Knife dice 4", {"Bo": 16}, "Bo"),
        ("Bo dice 4 with Pistol -3", {"Bo": 13}, "Bo"),
        ("Cy dice 5, Di dice 5 tiebreak Cy 2, Di 3", {"Cy": 17, "Di": 17}, "Di, Cy"),
        ("Bo dice 5, Cy dice 5, Di dice 5 tiebreak Bo 8, Cy 4, Di 4, Cy 9, Di 10", {}, "Bo, Di, Cy"),
    ],
)
def test_the_highest_total_acts_first_then_dex_then_the_modifier_then_a_fresh_die(line, totals, order):
    expectations = "".join(f"expect initiative {name} {total}\n" for name, total in totals.items())
    play(f"{TABLE}initiative {line}\n{expectations}expect order {order}", no_dice)


def test_every_die_that_the_program_rolls_is_pinned():
    journal = play(TABLE, falling(5, 7, 7, 1, 2))
    pinned = canonical(journal, "ini cy, di dice 5 -- a draw")
    assert pinned == (
        "ini Cy rolled 5, Di dice 5 tiebreak Cy rolled 7, Di rolled 7, Cy rolled 1, Di rolled 2 -- a draw"
    )
    play(f"{TABLE}{pinned}\nexpect order Di, Cy", no_dice)


def test_the_program_rolls_only_the_tiebreaks_that_are_missing():
    pinned = canonical(play(TABLE, falling(4)), "initiative Cy dice 5, Di dice 5 tiebreak Cy 3")
    assert pinned.endswith("tiebreak Cy 3, Di rolled 4")


def test_a_latecomer_rolls_off_against_dice_that_stand():
    play(
        TABLE
        + """
        initiative Cy dice 5, Di dice 5 tiebreak Cy 3, Di 8
        initiative Bo dice 5 tiebreak Bo 3, Bo 1, Cy 2
        expect order Di, Cy, Bo
        """,
        no_dice,
    )


def test_percentile_dex_adds_a_fifth_rounded_down_and_the_whole_of_it_breaks_ties():
    play(
        """
        contrato jogo cthulhu
        contrato des-percentual sim
        pnj Ana: DES 70
        pnj Bia: Destreza 74
        iniciativa Ana dados 3, Bia dados 3
        conferir iniciativa Ana 17
        conferir iniciativa Bia 17
        conferir ordem Bia, Ana
        """,
        no_dice,
    )


def test_without_a_roll_readied_firearms_go_first_and_the_keeper_breaks_ties():
    journal = play(BY_DEX, no_dice)
    notices = journal.record("initiative Di, Cy, Ada, Bo with Pistol ready").notices
    assert [Voice().text(notice) for notice in notices] == [
        "Di and Cy are tied, and act in that order. The Keeper may change it: reorder Cy before Di"
    ]
    journal.record_all(
        """
        expect order Bo, Ada, Di, Cy
        reordenar Cy antes de Di
        expect order Bo, Ada, Cy, Di
        initiative Ada ready
        expect order Ada, Bo, Cy, Di
        """
    )


@pytest.mark.parametrize("end", ["disengage all", "scene Later", "end", "disengage Ada, Cy"])
def test_the_order_lasts_one_combat(end):
    play(f"{TABLE}initiative Ada, Cy\n{end}\nexpect order nobody\ninitiative Ada dice 2\nexpect order Ada")


def test_a_ruling_rolls_again_and_a_removed_character_leaves_the_order():
    play(
        TABLE
        + """
        initiative Ada dice 1, Cy dice 9, Di dice 4
        ruling initiative Ada dice 10
        remove Cy
        expect order Ada, Di
        """
    )


@pytest.mark.parametrize(
    ("before", "line", "says"),
    [
        (TABLE + "initiative Ada dice 2", "initiative Ada", "once a combat, and Ada has 16"),
        (TABLE + "npc Ed", "initiative Ed", "characteristic Ed: DEX 12"),
        (TABLE + "element Door", "initiative Door", "Door"),
        (TABLE, "initiative Ada, Ada", "Ada"),
        (TABLE, "initiative Ada dice 0", "write 10"),
        (TABLE, "initiative Ada dice 11", "from 1 to 10"),
        (TABLE, "initiative Bo with Pistl", "Pistol"),
        (TABLE, "initiative Ada ready", "counts by its modifier"),
        (TABLE + "initiative Cy, Di", "reorder Cy before Di", "a d10 breaks ties"),
        (TABLE + "initiative Cy", "contract percentile-dex yes", "during a combat"),
        (TABLE + "initiative Cy", "disengage Di", "Di is not in the combat"),
        (TABLE + "initiative Cy dice 1", "expect order nobody", "Cy"),
        (TABLE + "initiative Cy dice 1", "expect initiative Cy 14", "13"),
        (TABLE, "disengage all", "no combat"),
        (TABLE, "secret initiative Ada", "secret"),
        (BY_DEX, "initiative Ada dice 3", "no die"),
        (BY_DEX, "initiative Ada +1", "no die"),
        (BY_DEX + "initiative Ada, Cy", "reorder Cy before Ada", "Cy (DEX 12) is not tied with Ada (DEX 14)"),
        *(
            (TABLE + "player Ana, Ben", line, "no currency")
            for line in ("grant Ana 1", "charge all 1", "transfer Ana 1 to Ben", "tally Ana 0")
        ),
    ],
)
def test_a_refusal_says_why(before, line, says):
    with pytest.raises(LineError) as refusal:
        play(before).record(line)
    assert says in str(refusal.value)
    assert refusal.value.explain("pt-BR") != str(refusal.value)


def test_dice_that_never_differ_are_refused_rather_than_rolled_for_ever():
    with pytest.raises(LineError, match="after 20 dice"):
        play(TABLE, lambda sides: 1).record("initiative Cy, Di")


def test_an_amendment_keeps_each_characters_own_dice():
    journal = play(TABLE + "initiative Cy, Di", falling(5, 5, 2, 9, 1))
    journal.record("amend 6 initiative Di, Ada, Cy")
    journal.record_all("expect initiative Ada 15\nexpect order Di, Cy, Ada")


def test_a_corrected_dex_is_carried_into_the_totals_and_the_order_with_the_same_dice():
    journal = play(TABLE + "initiative Ada, Cy", falling(5, 5))
    journal.record_all("amend 2 npc Ada: DEX 13\nexpect initiative Ada 18\nexpect order Ada, Cy")
    journal.record_all("amend 2 npc Ada: DEX 9\nexpect initiative Ada 14\nexpect order Cy, Ada")


def canonical(journal, line):
    journal.record(line)
    return list(export_text(journal))[-1].splitlines()[-1]


def order(journal, view):
    return [one.owner.name for one in journal.read(view).state.order()]


def test_a_secret_combatant_is_in_the_keepers_order_alone_until_it_is_revealed():
    journal = play(
        TABLE
        + """
        initiative Cy dice 5, Ada dice 1
        secret npc Thing: DEX 12, Claw
        secret initiative Thing with Claw dice 5
        """,
        falling(2, 9),
    )
    assert (order(journal, "players"), order(journal, "mesa")) == (["Cy", "Ada"], ["Cy", "Thing", "Ada"])
    state = journal.read().state
    assert Voice().text(game_of(state).turn_order(state), ",") == "Cy 17, Thing 17 (secret), Ada 15"
    assert "Claw" not in canonical(journal, "reveal Thing")
    assert order(journal, "players") == order(journal, "mesa") == ["Thing", "Cy", "Ada"]


def test_a_revealed_combatant_keeps_its_total_though_its_dex_has_changed():
    play(
        TABLE
        + """
        secret npc Thing: DEX 12
        secret initiative Thing -1 dice 5
        secret characteristic Thing: DEX 3
        reveal Thing.DEX
        expect initiative Thing 16
        expect characteristic Thing.DEX 3
        """
    )


def test_a_secret_dex_must_be_revealed_before_it_is_rolled_in_public():
    journal = play(TABLE + "npc Ed\nsecret characteristic Ed: DEX 9")
    with pytest.raises(LineError) as refusal:
        journal.record("initiative Ed")
    assert "reveal Ed." in Voice().text(refusal.value.mesa_hint)


def test_completion_offers_each_entrants_own_weapons_and_those_who_have_not_rolled():
    state = play(TABLE + "initiative Di dice 1").read().state
    assert [it.display for it in complete("initiative Ada, Bo with ", state)] == ["Pistol", "Club", "Knife"]
    assert [it.display for it in complete("initiative ", state)][-1] == "Di"


def test_a_game_without_a_currency_has_balances_of_nothing():
    assert play("contract game cthulhu").read().state.balance(MESA) == 0
