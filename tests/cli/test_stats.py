"""`stats` counts each throw once, for whoever made it, and claims no more than the numbers show."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from genesys_journal.core.dice import CURVE
from genesys_journal_projections.stats import Luck

TABLE = """
player Ana, Beto
character Iara of Ana
character Davi of Beto
skill Iara: Remo Fair, Força Good, Sono Poor
skill Davi: Remo Fair
element Barco of Iara: Leme Good, Âncora Good Inferior
npc Ogro: Remo Fair
session One
"""


@pytest.fixture
def stats(gj, folder):
    def of(lines, options="--json"):
        (folder / "game.txt").write_text(TABLE + lines.replace(" / ", "\n"), encoding="utf-8")
        answer = gj(f"stats -j game.txt {options}")
        assert (answer.status, answer.err) == (0, "")
        return answer.json if "--json" in options else answer.out

    return of


def dice(found):
    return [(it["who"], it["dice"], it["throws"], it["average"]) for it in found["dice"]]


@pytest.mark.parametrize(
    ("lines", "counted"),
    [
        ("t Iara.Remo Fair ++00 / t Barco.Leme Fair dice +1", [("Ana", "4dF", 2, 1.5)]),
        ("t Iara.Remo Fair c Sono +000 / refuse", [("Ana", "4dF", 1, 1)]),
        ('t Iara.Remo Good -000 / consequence Iara: "Cãibra" 1 on Força', [("Ana", "4dF", 1, -1)]),
        ("t Iara.Remo Fair +000 / amend 9 t Davi.Remo Fair", [("Beto", "4dF", 1, 1)]),
        ("t Iara.Remo Fair +000 / undo", []),
        ("oppose Iara.Remo dice +000 vs Ogro.Remo dice --00", [("Ana", "4dF", 1, 1), ("Mesa", "4dF", 1, -2)]),
        ("absent Ana by Beto / t Iara.Remo Fair +000", [("Beto", "4dF", 1, 1)]),
        ("secret roll Ana 4dF+3 dice +000 / reveal s1", [("Ana", "4dF", 1, 1)]),
        ("roll Iara 2d6+1 dice 7 / roll Ana 4d6kh3 dice 1 2 3 5", [("Ana", "d6", 6, 3)]),
        ("roll 1d6! dice 6 2 / roll 4d6kh3 dice 12", [("Mesa", "d6", 2, 4)]),
    ],
)
def test_whose_dice_count(stats, lines, counted):
    assert dice(stats(lines)) == counted


def test_the_programs_dice_are_kept_apart(gj):
    for line in ("init", "do player Ana", "do roll Ana 4dF", "do roll Ana 4dF", "do roll Ana 4dF dice +000"):
        gj(line)
    assert [(it["physical"], it["throws"]) for it in gj("stats --json").json["dice"]] == [
        (True, 1),
        (False, 2),
    ]


def test_it_narrows_to_a_session_a_moment_and_a_view(stats):
    lines = "roll d6 dice 1 / secret roll d6 dice 2 / session Two / roll d6 dice 6"
    averages = [
        dice(stats(lines, f"--json {o}"))[0][3] for o in ("", "--session 1", "--at 9", "--view players")
    ]
    assert averages == [3, 1.5, 1, 3.5]


def test_flow_spotlight_and_descriptors(stats):
    found = stats(
        "t Iara.Remo Fair e Força 0000 / t Iara.Remo Fair 0000 / say Davi: Oi / transfer Beto 2 to Ana"
        " / roll 2d6kh1 dice 4"
    )
    assert [(it["cause"], it["gained"], it["spent"], it["passed"]) for it in found["flow"]] == [
        ("start", 6, 0, 0),
        ("evocation", 0, 1, 0),
        ("transfer", 0, 0, 2),
    ]
    assert [tuple(it.values()) for it in found["spotlight"]] == [
        ("Ana", 2, 2, 0, 1),
        ("Beto", 2, 0, 1, 1),
        ("Mesa", 1, 1, 0, 0),
    ]
    assert [(it["name"], it["uses"]) for it in found["descriptors"]] == [("Remo", 2), ("Força", 1)]
    assert found["left_out"] == 1


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_chart_and_the_tables_fit_80_columns(stats, language):
    rolls = [f"roll Ana 4dF dice {total}" for total, ways in CURVE.items() for _ in range(ways)]
    shown = stats(" / ".join([*rolls, "compel Iara.Remo with Sono", "refuse"]), f"--lang {language}")
    bars = [line.split()[-1] for line in shown.splitlines() if line.endswith("■│")]
    assert [len(bar) - 1 for bar in bars] == [2, 8, 21, 34, 40, 34, 21, 8, 2]
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize(("sides", "faces"), [(0, (-1, 0, 1)), (6, range(1, 7))])
def test_the_chance_is_that_of_counting_every_way(sides, faces):
    totals = Counter(map(sum, product(faces, repeat=4)))
    middle = 2 * (faces[0] + faces[-1])
    assert sides or totals == CURVE
    for total in totals:
        as_far = sum(ways for other, ways in totals.items() if abs(other - middle) >= abs(total - middle))
        luck = Luck("Ana", True, sides, not sides, 4 if sides else 1, total)
        assert luck.chance == pytest.approx(as_far / totals.total())


def luck_of(sums):
    return Luck("Ana", True, 0, True, len(sums), sum(sums), Counter(sums))


def test_the_approximation_takes_over_without_a_jump():
    exact, approximate = (luck_of([1] * 33 + [0] * zeros).chance for zeros in (67, 68))
    assert approximate == pytest.approx(exact, rel=0.05)


@pytest.mark.parametrize(
    ("sums", "verdict"),
    [
        ([2, 1, 0], "too_few"),
        ([4], "unusual"),
        ([4, 3, 4], "high"),
        ([-1, -2, 0, -1] * 20, "low"),
        ([0] * 40, "misshapen"),
        (list(Counter(CURVE).elements()), "ordinary"),
    ],
)
def test_verdicts(sums, verdict):
    assert luck_of(sums).verdict(among=5) == verdict


def test_fair_dice_are_seldom_accused():
    chance = Random(1)
    tables = [
        [luck_of(chance.choices(list(CURVE), list(CURVE.values()), k=40)) for _ in range(5)]
        for _ in range(300)
    ]
    accused = [any(it.verdict(5) in ("high", "low", "misshapen") for it in table) for table in tables]
    assert sum(accused) <= 12
