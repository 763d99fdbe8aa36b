"""What a case file says that a spend bought, and under which rule."""

import pytest

from genesys_journal import Journal, Voice
from genesys_journal_projections.ledger.cases import case_of

# Entries 1 to 9, so that the first line of each test is entry 10.
TABLE = """
contract starting-pcn 20
contract vitality Saúde
player Ana, Beto
character Iara of Ana
quale Iara existir: Saúde Good
skill Iara: Remo Fair, Força Good, Fôlego Great, Sono Poor
npc Ogro: Esquiva Fair, Saúde Good, Dano Good
element Portão: Resistência Great, Motor Good Extraordinary
scene The gate
"""


def opened(lines, entry):
    journal = Journal.in_memory()
    journal.record_all(TABLE + lines.replace(" / ", "\n"))
    moment = journal.read()
    return case_of(moment, entry), Voice("en", moment.state)


@pytest.mark.parametrize(
    ("lines", "verdicts"),
    [
        ("test Iara.Remo vs Good evoke Força dice 0000", [("10", True)]),
        ("test Iara.Remo vs Good evoke Força dice ++00", [("10", False)]),
        ("test Iara.Remo vs Good evoke Força dice -000", [("10", False)]),
        ("test Iara.Remo vs Fair compel Sono dice 0000", [("10", True)]),
        (
            "test Iara.Remo vs Decent evoke Força +1 evoke Fôlego +1 dice 0000",
            [("10", False), ("10", False), ("10", True)],
        ),
        (
            "e Iara.Remo with Força / t Iara.Remo Good 0000 / t Iara.Remo Fair 0000 / t Iara.Sono Fair 0000",
            [("11", True), ("12", False)],
        ),
        ("evoke Iara.Remo with Força / release Iara.Remo / t Iara.Remo Good 0000", []),
        ("evoke Iara.Remo with Força / scene Later / t Iara.Remo Good 0000", []),
        ("evoke Iara.Remo with Força / t Iara.Remo Good 0000 / undo", []),
        ("compel Ogro.Esquiva with Iara.Sono by Ana / t Iara.Remo vs Ogro.Esquiva -000", [("11", True)]),
        ("a Iara.Remo on Ogro Fair e Força +1 0000 / d Ogro.Esquiva 0000", [("10", False), ("11", True)]),
        ("test Iara.Remo vs Fair compel Sono dice 0000 / refuse", [("10", True)]),
        ("compel Iara.Remo with Sono / refuse / t Iara.Remo Good 0000", [("12", False)]),
        ("modify Beto Portão.Resistência Poor / t Iara.Força vs Portão.Resistência 0000", [("11", True)]),
        ("modify Beto Portão.Resistência Poor / veto / t Iara.Força vs Portão.Resistência 0000", []),
        ("e Iara.Força with Fôlego / a Iara.Remo on Ogro Fair direct 0000", [("11", True)]),
        ("e Iara.Força with Fôlego / a Iara.Remo on Ogro Fair direct damage Great 0000", []),
        (
            "e Iara.Força with Fôlego / a Iara.Remo on Ogro Fair 0000 / release Iara.Força / take Ogro",
            [("13", True)],
        ),
        ("e Iara.Força with Fôlego / release Iara.Força / damage Ogro Iara.Força", []),
        ("e Iara.Força with Sono -1 / damage Ogro Iara.Força", [("11", False)]),
        ("e Iara.Saúde with Fôlego / damage Iara Great", [("11", True)]),
        ("e Iara.Saúde with Fôlego / damage Iara Fair / damage Ogro Fair", [("11", False)]),
        ("compel Iara.Saúde with Sono / damage Iara Good", [("11", True)]),
        ("damage Iara Great / absorb Iara to Good", [("11", True)]),
        ("damage Iara Legendary / absorb Iara to Great", [("11", False)]),
        (
            't Iara.Remo Good e Força +1 0000 / consequence Iara: "Cãibra" 1 on Fôlego',
            [("10", True), ("11", True)],
        ),
    ],
)
def test_a_spend_is_decisive_only_if_things_would_have_gone_the_other_way(lines, verdicts):
    found, _ = opened(lines, "10")
    assert [
        (effect.entry, effect.decisive) for effect in found.effects if effect.decisive is not None
    ] == verdicts


def test_a_use_on_damage_is_told_by_what_the_hit_would_have_done():
    found, voice = opened("evoke Iara.Força with Fôlego / damage Ogro Iara.Força", "10")
    assert [voice.text(effect.text) for effect in found.effects] == [
        "Ogro takes Great damage, which defeats Ogro.",
        "Without Fôlego it would have been Good damage that marks Vitality at Good.",
    ]


def test_no_verdict_is_made_up_for_dice_that_were_never_rolled():
    found, voice = opened("test Iara.Remo vs Good evoke Portão.Motor", "10")
    assert (
        voice.text(found.effects[-1].text)
        == "Without Motor the dice would have decided, and none were rolled."
    )
    assert found.effects[-1].decisive is None


@pytest.mark.parametrize(
    ("lines", "arithmetic", "house"),
    [
        ("damage Iara Poor Extraordinary / absorb Iara to Fair", "8 + 1 = 9", [False]),
        (
            'damage Iara Poor Extraordinary / consequence Iara to Good: "Braço" 6 on Fôlego',
            "2 + 1 = 3",
            [False],
        ),
        (
            'damage Iara Insignificant Extraordinary / consequence Iara to Good: "Braço" 3 on Fôlego',
            "1 + 1 = 2",
            [False, True],
        ),
        (
            'create Ana event "Rain" / contest Beto / insist / overrule Beto 2',
            "1 + 1 = 2",
            [False, False, False, True],
        ),
        ("compel Iara.Remo with Sono / refuse", "pays 1 PCN instead", [False, False]),
    ],
)
def test_each_rule_comes_once_with_its_arithmetic_and_whose_it_is(lines, arithmetic, house):
    found, voice = opened(lines, "11")
    assert arithmetic in " ".join(voice.text(rule.text) for rule in found.rules)
    assert [rule.is_house for rule in found.rules] == house
