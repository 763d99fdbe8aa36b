"""What a PCN creates, and the contest over it."""

import pytest

from answers import balances, key_of
from genesys.quay import at_the_quay, topics

CREATE = 'create Ana event "A maré sobe"\n'
PATHS = {
    "standing": "",
    "contested": "contest Beto, Caio",
    "withdrawn": "contest Beto, Caio\nwithdraw",
    "upheld": "contest Beto, Caio\ninsist",
    "overruled": "contest Beto, Caio\ninsist\noverrule Beto 2, Caio 1",
    "vetoed": "veto",
}
STEPS = {
    "contest Duda": {"standing", "contested"},
    "withdraw": {"contested"},
    "insist": {"contested"},
    "overrule Beto 3": {"upheld"},
    "veto": {"standing", "contested", "upheld"},
}


@pytest.mark.parametrize(
    ("lines", "status", "ana_beto_caio"),
    [
        ("", "standing", (2, 3, 3)),
        (PATHS["contested"], "contested", (2, 3, 3)),
        (PATHS["withdrawn"], "withdrawn", (3, 3, 3)),
        (PATHS["upheld"], "upheld", (0, 3, 3)),
        (PATHS["overruled"], "overruled", (0, 1, 2)),
        ("contest Beto\ninsist", "upheld", (1, 3, 3)),
        ("contest Beto\ncontest Caio\ninsist\noverrule Caio 3", "overruled", (0, 3, 0)),
        ("veto", "vetoed", (3, 3, 3)),
        ("contest Beto\nveto", "vetoed", (3, 3, 3)),
        ("contest Beto, Caio\ninsist\nveto", "vetoed", (3, 3, 3)),
        ("contest Beto\nscene A ponte\nend", "contested", (2, 3, 3)),
    ],
)
def test_each_way_a_contest_goes(lines, status, ana_beto_caio):
    journal = at_the_quay(f"{CREATE}{lines}\nexpect creation {status}")
    assert tuple(balances(journal).values()) == ana_beto_caio


@pytest.mark.parametrize("status", PATHS)
def test_any_other_step_is_refused(status):
    journal = at_the_quay(f"player Duda\n{CREATE}{PATHS[status]}")
    for step, follows in STEPS.items():
        if status in follows:
            journal.record_all(f"{step}\nundo")
        else:
            assert key_of(journal, step) == "genesys.refusal.wrong_step"


@pytest.mark.parametrize("status", PATHS)
@pytest.mark.parametrize(
    ("creation", "made", "gone"),
    [
        ("create Ana element Corda", "give Corda to Iara", "element Corda"),
        ('create Ana predicate Téo: "Deve favor" 2', "remove Téo.favor", "expect refused remove Téo.favor"),
        ("modify Ana Guarda.Luta Ruim", "expect level Guarda.Luta Ruim", "expect level Guarda.Luta Razoável"),
    ],
)
def test_a_creation_takes_effect_at_once_and_goes_if_it_falls(creation, made, gone, status):
    fallen = status in ("withdrawn", "overruled", "vetoed")
    at_the_quay(f"{creation}\n{PATHS[status]}\n{gone if fallen else made}")


def test_a_created_element_is_the_mesas():
    at_the_quay("""
        create Ana element Corda: Firmeza Ruim
        evoke Corda.Firmeza with Iara.Força
        expect pcn Ana 2
    """)


def test_an_earlier_creation_is_named_by_its_entry():
    at_the_quay("""
        modify Ana Guarda.Luta Ruim
        modify Beto Guarda.Luta Pequena
        contest Caio on 16
        withdraw on 16
        expect creation standing
        expect level Guarda.Luta Pequena
        veto
        expect level Guarda.Luta Razoável
    """)


def test_an_accepted_event_earns_one_and_is_no_creation():
    journal = at_the_quay('accept Ana event "O barco fura"\nexpect pcn Ana 4\nexpect refused contest Beto')
    assert topics(journal) == ["event_accepted", "pcn_transferred"]


def test_the_events_of_an_overruling():
    journal = at_the_quay(f"create Ana element Corda\n{PATHS['overruled']}")
    assert topics(journal) == ["creation_overruled", "pcn_transferred", "pcn_transferred", "owner_removed"]


def test_a_use_goes_with_its_fallen_source_and_its_roll_and_pcn_stay():
    at_the_quay("""
        create Beto element Corda: Firmeza Boa
        test Iara.Luta vs Boa evoke Corda.Firmeza dice 0000
        veto
        expect level Iara.Luta Razoável
        expect success
        expect pcn Ana 2
    """)
