"""What four fair Fudge dice do, for the odds of a test and for judging a player's luck."""

CURVE = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
"""In how many of their ways they make each sum."""
OUTCOMES = sum(CURVE.values())
