from datetime import datetime
from random import Random
from statistics import mean

from commish.autoplay.season import Autoplay
from commish.testing import Sandbox


def test_game_model(example):
    league = Sandbox.in_memory(["team_manager_cards", example], 1)
    coaches = Autoplay(league, Random(1), datetime(2001, 1, 1))
    coaches.found_teams(4)
    coaches.play_season()
    with league.view() as view:
        sides = [side for one in view.league.results() if not one.forfeited for side in one.sides]
    # The usual mean is 39.2. Over twelve scores or more, chance moves it by little more than 1.
    assert len(sides) >= 12
    assert 16 < mean(side.score for side in sides) < 24
    assert all(side.outcome != "concession" for side in sides)
