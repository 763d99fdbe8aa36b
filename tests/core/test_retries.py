"""Whose line a key stands for."""

from answers import balances
from genesys_journal import Retry
from playing import play


def test_two_authors_who_chance_on_one_key_each_get_their_own_entry():
    journal, retry = play("player Ana, Ben"), Retry("same-key", seen=1)
    for _ in range(2):
        ana = journal.record("charge Ana 1", author="Ana", retry=retry).step
        ben = journal.record("charge Ben 2", author="Ben", retry=retry).step
        assert [(step.number, step.author) for step in (ana, ben)] == [("2", "Ana"), ("3", "Ben")]
    assert balances(journal) == {"Ana": 2, "Ben": 1}
