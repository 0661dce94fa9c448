"""House rules from league.toml alone."""

import tomllib

import pytest

from commish import Fire, NewTeam
from commish.testing import Sandbox, refused, side
from support import HUMANS, shown, third_edition

BASES = ["third_edition", "jaded_pbbl", "team_manager_cards"]


def humans(**config):
    league = Sandbox.in_memory(["third_edition"], 0, config)
    for name in "AB":
        league.add_team(name, "Human", **HUMANS)
    return league


def checked(**config):
    Sandbox.in_memory(["third_edition"], 0, config).command("rules check")


@pytest.mark.parametrize("base", BASES)
def test_only_the_allowed_lists_can_be_chosen(new_league, base):
    league = new_league(base, teams={"allowed_lists": ["orc"]})
    assert league.team("A").team_list in ("Orc", "Orcs")
    with refused("list_not_playable") as reasons:
        league.auto(NewTeam("C", "Human", "Cas"))
    assert "Choose Orc" in reasons[0].message


def test_free_assets_cost_nothing_and_count_in_value():
    league = humans(teams={"free_assets": {"rerolls": 1, "apothecary": 1}})
    team = league.team("A")
    assert (team.has("rerolls"), team.has("apothecary"), team.treasury) == (3, 1, 300_000)
    assert shown(league, "A")["value"] == 1_100_000
    assert league.add_team("Bones", "Undead").has("apothecary") == 0


@pytest.mark.parametrize("base", BASES)
def test_a_limit_binds_the_suggested_roster_and_later_purchases(new_league, base):
    league = new_league(base, teams={"free_assets": {"rerolls": 1}, "limits": {"rerolls": 1}})
    assert league.team("A").has("rerolls") == 1
    league.adjust("A", "treasury=500000")
    with refused("item_limit"):
        league.command("team buy", team="A", item="rerolls")


def test_a_refund_is_for_the_fired_and_not_the_dead():
    league = humans(teams={"refund_percent": 50})
    league.auto(Fire("A", "1"))
    assert league.team("A").treasury == 325_000
    league.finish(side("A", winnings=0), side("B", 0, {1: {"injury": "dead"}}, winnings=0))
    assert league.team("B").treasury == 300_000


def test_how_much_treasury_counts_in_value_and_rating():
    team = shown(humans(teams={"treasury_allowance": "100k", "treasury_percent": 50}), "A")
    assert (team["value"], team["rating"]) == (700_000 + 100_000, 80)


@pytest.mark.parametrize(
    ("discount", "lost"), [("10k", 10_000), ({"ma": "30k"}, 30_000), ({"ma": "90k"}, 50_000)]
)
def test_value_lost_to_an_injury(discount, lost):
    league = third_edition(third_edition={"injury_discount": discount})
    league.adjust("A", "injuries=+Smashed Hip", player=1)
    assert shown(league, "A")["value"] == 1_000_000 - lost


def test_one_reroll_price_holds_in_cost_value_and_later():
    league = third_edition(third_edition={"reroll_price": "20k", "later_reroll_percent": 150})
    assert (league.team("A").treasury, shown(league, "A")["value"]) == (360_000, 1_000_000)
    league.command("team buy", team="A", item="rerolls")
    assert (league.team("A").treasury, shown(league, "A")["value"]) == (330_000, 990_000)


def test_fan_factor_stops_at_its_cap():
    league = third_edition(third_edition={"max_fan_factor": 5, "max_starting_fan_factor": 5})
    league.finish(side("A", 1, fan_factor_change=1), side("B"))
    assert league.team("A").has("fan_factor") == 5


def test_a_changed_position_holds_in_price_and_limit_and_is_printed():
    change = {"name": "human", "positions": [{"name": "Blitzer", "cost": "100k", "limit": 1}]}
    league = humans(tables={"team_lists": {"change": [change]}})
    league.command("team hire", team="A", position="Blitzer")
    assert (league.team("A").treasury, shown(league, "A")["value"]) == (200_000, 1_000_000)
    with refused("position_limit"):
        league.command("team hire", team="A", position="Blitzer")
    printed = tomllib.loads(
        league.command("rules table", name="team_lists", toml=True).data["toml"]
    )
    [row] = (row for row in printed["rows"] if row["name"] == "Human")
    assert [p["limit"] for p in row["positions"] if p["name"] == "Blitzer"] == [1]


def test_thresholds_and_a_new_skill():
    titles = [{"band": "0-1", "rolls": 0, "name": "New"}, {"band": "2+", "rolls": 1, "name": "Old"}]
    skills = {"add": [{"name": "Taunt", "category": "General"}]}
    league = humans(tables={"titles": {"rows": titles}, "skills": skills})
    league.finish(side("A", 0, {1: {"casualties": 1, "skill": "Taunt"}}), side("B"))
    assert league.team("A").player(1).skills == ["Taunt"]


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"teams": {"allowed_lists": ["Humn"]}}, 'Did you mean "Human"'),
        ({"teams": {"free_assets": {"rerols": 1}}}, 'Did you mean "rerolls"'),
        ({"third_edition": {"refund_percent": 1}}, "belongs under [teams]"),
        ({"teams": {"refund_percnt": 1}}, 'Did you mean "refund_percent"'),
        ({"third_edition": {"injury_discount": {"Smashed Kne": 1}}}, '"Smashed Knee"'),
        ({"tables": {"stars": {"remove": ["Grif Oberwald"]}}}, '"Griff Oberwald"'),
        ({"tables": {"skills": {"add": [{"name": "Block"}]}}}, "Write `change`"),
        ({"tables": {"skills": {"add": [{"name": "Taunt"}]}}}, "(Taunt), category"),
        ({"tables": {"titles": {"change": [{"name": "Star Player"}]}}}, "as `rows`"),
        ({"tables": {"team_lists": {"change": [{"name": "Orc", "reroll": 1}]}}}, '"reroll_cost"'),
    ],
)
def test_a_slip_is_named_with_its_fix(config, said):
    with pytest.raises(Exception, match=r"league\.toml") as caught:
        checked(**config)
    assert said in str(caught.value)
