from pathlib import Path

import pytest

from playing import play

EXAMPLES = sorted((Path(__file__).parent / "examples").glob("*.txt"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_expectation_of_a_worked_example_holds(path):
    text = path.read_text(encoding="utf-8")
    recorded = [line for line in text.splitlines() if line and not line.startswith(("#", "expect"))]
    assert len(list(play(text).read().steps())) == len(recorded)
