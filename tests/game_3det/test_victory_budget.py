"""What disadvantages add to a character's points."""

from game_3det.bridge import at_table


def test_a_disadvantage_allowed_beyond_the_limit_adds_no_points():
    at_table("""
        expect refused disadvantage Luna: Fome -3
        ruling disadvantage Luna: Fome -3
        attribute Luna: P7
        expect points Luna 12
        expect refused attribute Luna: P8
    """)
