import pytest

from properties.random_games import RANDOM_GAMES, play


@pytest.fixture(scope="session", params=RANDOM_GAMES)
def played(request):
    return play(*request.param)
