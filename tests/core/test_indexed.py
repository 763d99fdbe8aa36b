from random import Random

import pytest

from genesys_journal.core import indexed
from genesys_journal.core.state import Owner, Owners

KEEPERS = ("ana", "beto", "caio")


def stored_and_read(owners):
    return indexed.adapter(Owners).validate_json(indexed.adapter(Owners).dump_json(owners))


@pytest.mark.parametrize("seed", range(5))
def test_an_indexed_dict_and_its_copies_behave_as_dictionaries_do(seed, monkeypatch):
    monkeypatch.setattr(indexed, "RECENT", 3)
    chance, pairs = Random(seed), [(Owners(), {})]
    for _ in range(400):
        owners, plain = chance.choice(pairs)
        key, luck = str(chance.randrange(12)), chance.random()
        if luck < 0.1:
            pairs.append((owners.copy() if luck < 0.05 else stored_and_read(owners), plain.copy()))
        elif luck < 0.25:
            assert owners.pop(key, None) == plain.pop(key, None)
        else:
            owners[key] = plain[key] = Owner(key, "Iara", True, chance.choice(KEEPERS))

    first, first_plain = pairs[0]
    for owners, plain in pairs:
        assert list(owners.items()) == list(plain.items())
        assert (owners.values(), len(owners)) == (list(plain.values()), len(plain))
        assert list(reversed(owners)) == list(reversed(plain))
        assert owners == stored_and_read(owners)
        assert owners.differences(first) == {key for key, _ in plain.items() ^ first_plain.items()}
        for keeper in KEEPERS:
            assert owners.kept_by(keeper) == [owner for owner in plain.values() if owner.keeper == keeper]


def test_two_whose_labels_differ_are_not_equal():
    owners = Owners()
    owners["1"] = Owner("1", "Iara", True, "ana")
    forged = indexed.adapter(Owners).dump_json(owners).replace(b"kept by ana", b"kept by beto")
    assert indexed.adapter(Owners).validate_json(forged) != owners
