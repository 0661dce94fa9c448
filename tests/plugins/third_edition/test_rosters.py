import csv

import pytest

from commish import Buy, ExplainTeam, Fire, Hire
from commish.testing import side
from support import ROOT, adjust, refused, shown, third_edition

LISTS = """Amazon, Chaos, Chaos Dwarf, Dark Elf, Dwarf, Goblin, Halfling, High Elf, Human, Lizardmen,
Norse, Orc, Skaven, Undead, Wood Elf""".replace("\n", " ").split(", ")
BIG_GUYS = ["Ogre", "Minotaur", "Troll", "Treeman", "Rat Ogre"]
FANS = {"fan_factor": 1}
FACTS = ROOT.parent / "shared" / "facts" / "third_edition"


@pytest.mark.parametrize("team_list", LISTS + BIG_GUYS)
def test_every_list_gives_a_legal_new_team(league, team_list):
    team = league.add_team("New", team_list)
    big = team_list in BIG_GUYS
    assert shown(league, "New")["rating"] == (150 if big else 100)
    assert len(team.players) >= (8 if big else 11) and team.has("rerolls") >= 2


@pytest.mark.skipif(
    not FACTS.is_dir(), reason="the transcribed team lists are not beside the project"
)
@pytest.mark.parametrize("file", ["rosters.csv", "big_guys.csv", "stars.csv"])
def test_every_profile_agrees_with_its_source(league, file):
    for row in csv.DictReader((FACTS / file).read_text("utf-8").splitlines()):
        team_list = league.rules.team_list(row.get("team", "Star Players"))
        [found] = [p for p in team_list.positions if p.name == row.get("name", row["position"])]
        assert (found.cost, found.limit) == (int(row["cost"]), int(row.get("max", 1)))
        assert found.stats == {key: int(row[key]) for key in ("ma", "st", "ag", "av")}
        assert ";".join(found.skills) == row["skills"]


@pytest.mark.parametrize(
    ("team_list", "players", "buy", "code"),
    [
        ("Human", {"Lineman": 10}, FANS, "too_few_players"),
        ("Halfling", {"Halfling": 16}, {"fan_factor": 10}, "starting_fan_factor"),
        ("Halfling", {"Halfling": 16}, {}, "starting_fan_factor"),
        ("Human", {"Lineman": 13}, FANS, "position_limit"),
        ("Undead", {"Zombie": 12, "Skeleton": 5}, FANS, "roster_full"),
        ("Human", {"Lineman": 12}, {"rerolls": 8, "fan_factor": 1}, "over_budget"),
        ("Undead", {"Zombie": 11}, FANS | {"apothecary": 1}, "item_limit"),
        ("Undead", {"Zombie": 11}, FANS | {"wizard": 1}, "item_limit"),
        ("Dwarf", {"Longbeard": 11}, FANS | {"wizard": 1}, "item_limit"),
        ("Human", {"Lineman": 11}, FANS | {"apothecary": 2}, "item_limit"),
        ("Human", {"Lineman": 11}, FANS | {"wizard": 2}, "item_limit"),
        ("Human", {"Lineman": 11}, FANS | {"alchemist": 1}, "unknown_item"),
        ("Ogre", {"Ogre": 7}, FANS, "too_few_players"),
        ("Vampire", {"Vampire": 8}, FANS, "list_not_playable"),
        ("Human", {"Lineman": 10, "Grim Ironjaw": 1}, FANS, "star_unwilling"),
    ],
)
def test_limits_of_a_new_team(league, team_list, players, buy, code):
    with refused(code):
        league.add_team("New", team_list, players, buy=buy)


def test_the_whole_million_can_be_spent(league):
    buy = {"rerolls": 2, "fan_factor": 9, "apothecary": 1, "wizard": 1, "cheerleaders": 1}
    assert league.add_team("New", "Human", {"Lineman": 12}, buy=buy).treasury == 0


def test_a_big_guy_team_stops_at_twelve(league):
    league.add_team("T", "Troll", {"Troll": 12}, buy=FANS)
    with refused("roster_full", "position_limit"):
        league.auto(Hire("T", "Troll"))


def test_stand_ins_for_the_wizard(league):
    assert (
        league.add_team("D", "Dwarf", {"Longbeard": 11}, buy=FANS | {"alchemist": 1}).treasury
        == 70_000
    )
    assert (
        league.add_team("H", "Halfling", {"Halfling": 11}, buy=FANS | {"master chef": 1}).treasury
        == 510_000
    )
    undead = league.add_team("U", "Undead", {"Zombie": 11}, buy=FANS)
    assert (undead.has("necromancer"), undead.treasury) == (1, 660_000)


def test_four_stars_and_one_of_each(league):
    stars = dict.fromkeys(["Scrappa Sorehead", "Nobbla Blackwart", "Bomber Dribblesnot"], 1)
    league.add_team("G", "Goblin", {"Goblin": 8} | stars, buy=FANS)
    with refused("position_limit"):
        league.auto(Hire("G", "Nobbla Blackwart"))
    assert "[unverified]" in league.auto(Hire("G", "fungus the loon")).text
    with refused("star_limit"):
        league.auto(Hire("G", "Ripper Bolgrot"))


def test_no_other_list_can_be_hired_from(league):
    with refused("not_on_list"):
        league.auto(Hire("A", "Ogre", from_list="Ogre"))


def test_a_later_reroll_costs_double_and_counts_at_list_price(league):
    league.auto(Buy("A", "re-roll"))
    team = shown(league, "A")
    assert (team["treasury"], team["rating"]) == (200_000, 95)


def test_fan_factor_is_not_for_sale_later_and_every_reason_is_given(league):
    adjust(league, "A", "treasury=0")
    with refused("fan_factor_not_for_sale", "cannot_afford"):
        league.auto(Buy("A", "fan_factor"))


def test_sacking_refunds_nothing_and_he_may_coach(league):
    league.auto(Fire("A", 1))
    league.auto(Fire("A", 2, extra={"as_coach": True}))
    team = shown(league, "A")
    assert (team["treasury"], team["assets"]["assistant_coaches"], team["rating"]) == (
        300_000,
        1,
        91,
    )


def test_both_parts_of_the_rating_round_down_and_the_injured_count(league):
    league.finish(
        side(
            "A",
            0,
            {1: {"completions": 4, "injury": "Broken Jaw"}},
            mvp=1,
            winnings=9_999,
            fan_factor_change=0,
        ),
        side("B"),
    )
    explained = league.show(ExplainTeam("A")).data
    assert [line.amount for line in explained["rating"]["lines"]] == [100, 1]
    assert sum(line.amount for line in explained["value"]["lines"]) == 1_009_999


def test_case_12_an_option_holds_everywhere():
    league = third_edition(teams="", third_edition={"fan_factor_price": "20k"})
    team = league.add_team("A", "Human", {"Lineman": 11}, buy={"fan_factor": 3})
    assert team.treasury == 1_000_000 - 550_000 - 60_000
    with league.view() as view:
        assert view.team_value(team).amount("fan_factor") == 60_000
