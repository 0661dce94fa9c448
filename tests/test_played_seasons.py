"""Whole seasons of stand-in coaches. COMMISH_SEASONS=200 plays more of them."""

import os
from datetime import datetime
from random import Random

import pytest

from commish import NextSeason
from commish.autoplay.season import Autoplay
from commish.testing import Sandbox
from invariants import check_books, check_card_rosters, check_tabletop_rosters
from support import sized

SEASONS = int(os.environ.get("COMMISH_SEASONS", "4"))
TEAMS = 8 if SEASONS > 4 else sized(5, 8)


def play(rules, seasons, seed, teams=TEAMS, **config):
    league = Sandbox.in_memory(rules, seed, config)
    coaches = Autoplay(league, Random(seed), datetime(2001, 1, 1))
    coaches.found_teams(teams)
    for _ in range(seasons):
        coaches.play_season()
        assert coaches.do(NextSeason()).data["champion"]
        check_books(league)
        if league.rules.has("tabletop_common"):
            check_tabletop_rosters(league)
        else:
            check_card_rosters(league)
    return league


def story_of(league):
    return "\n".join(told.text for entry in league.log() for told in entry.story)


def test_jaded_seasons():
    """Leagues run four seasons each, so that their Stars grow old enough for every event."""
    story = ""
    for seed in range(max(1, SEASONS // 4)):
        options = {
            "multi_race": seed % 3 == 1,
            "catchment_areas": seed % 4 == 1,
            "draft_every": seed % 5,
        }
        league = play(["jaded_pbbl"], 4, seed, jaded_pbbl=options)
        story += story_of(league)
    for happening in ("a Star is born", "Rookie auction", "goes to", "Freebooter", "induce"):
        assert happening in story
    if SEASONS >= 200:
        lines = story.splitlines()
        for table, lead in (("quirks", "Quirk for"), ("random_events", "Random Event for")):
            rolled = "\n".join(line for line in lines if line.startswith(lead))
            names = [row.name for row in league.rules.rows(league.rules.tables[table][-1][1])]
            assert [name for name in names if f", {name}" not in rolled] == []


@pytest.mark.parametrize("seed", range(max(1, SEASONS // 4)))
def test_third_edition_seasons(seed):
    assert "Star Player roll" in story_of(play(["third_edition"], 2, seed))


def test_card_game_seasons():
    seeds = range(max(1, SEASONS // sized(4, 2)))
    story = "".join(story_of(play(["team_manager_cards"], 2, seed, teams=8)) for seed in seeds)
    for happening in (
        "win the Chaos Cup",
        "win the Goblin Tribal Leeg",
        "reaches Level 2",
        " keep ",
        "Expires",
    ):
        assert happening in story
