"""Our tables against the collected facts, and our rules against real rosters and a real match."""

import csv
import json
from pathlib import Path

import pytest

from bb2025_support import adopt, bb2025, fans, paid, player, team_file
from commish import AddTeams
from commish.teams.adoption import AdoptTeams
from commish.testing import broken_invariants, side
from support import refused, shown

DATA = Path(__file__).parent / "data"
STATS = ("ma", "st", "ag", "pa", "av")
ITEMS = {
    "Re-roll": "rerolls",
    "Assistant Coach": "assistant_coaches",
    "Cheerleader": "cheerleaders",
}
ITEMS |= {"Dedicated Fan": "dedicated_fans"}


def facts(name):
    with (DATA / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def rosters(name):
    text = (DATA / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def listed(cell):
    return tuple(filter(None, cell.split(";")))


def figures(row):
    return {key: int(row[key]) for key in STATS if row[key]}


@pytest.fixture(scope="module")
def rules():
    return bb2025(teams="").rules


def table(rules, name):
    return {row.name: row for row in rules.rows(rules.tables[name][-1][1])}


def test_every_list(rules):
    rows = facts("teams")
    assert rules.open_lists == [row["team"] for row in rows] and len(rows) == 31
    for row in rows:
        ours = rules.team_list(row["team"])
        assert (ours.reroll_cost, ours.apothecary) == (
            int(row["reroll_cost"]),
            row["apothecary"] == "yes",
        )
        for key in ("leagues", "special_rules", "favoured_of"):
            assert getattr(ours, key) == listed(row[key])
        assert str(ours.group_limit or "") == row["big_guy_group_max"]
        assert str(table(rules, "team_lists")[ours.name].tier or "") == row["tier"]


def test_every_position(rules):
    rows = facts("rosters")
    assert (
        sum(len(rules.team_list(name).positions) for name in rules.open_lists) == len(rows) == 165
    )
    for row in rows:
        ours = rules.team_list(row["team"]).by_name[row["position"]]
        assert (ours.limit, ours.cost, ours.stats) == (
            int(row["max"]),
            int(row["cost"]),
            figures(row),
        )
        assert (ours.skills, ours.keywords) == (listed(row["skills"]), listed(row["keywords"]))
        letters = ["".join(name[0] for name in names) for names in (ours.access, ours.doubles)]
        assert letters == [row["primary"], row["secondary"]]
        assert ours.group == bool(row["big_guy_group"])


def test_every_star(rules):
    rows, stars = facts("stars"), rules.team_list("Star Players").by_name
    assert len(stars) == len(rows) == 66
    for row in rows:
        ours = stars[row["name"]]
        assert (ours.cost, ours.stats, ours.pair) == (
            int(row["cost"]),
            figures(row),
            row["pair_with"],
        )
        assert (ours.skills, ours.keywords) == (listed(row["skills"]), listed(row["keywords"]))
        assert ours.special_rule == row["special_rule"].strip('"')
        clubs = ";".join(ours.plays_for) or " except ".join(["Any", *ours.not_for])
        assert clubs == row["plays_for"]


def test_every_skill(rules):
    rows, skills = facts("skills"), table(rules, "skills")
    assert len(skills) == len(rows) == 72 + 38
    for row in rows:
        ours = skills[row["skill"]]
        dice = ({1: "1-3", 2: "4-6", None: ""}[ours.half], str(ours.place or ""))
        assert (ours.category, *dice) == (row["category"], row["first_d6"], row["second_d6"])
        assert (ours.elite, ours.excludes) == (bool(row["elite"]), listed(row["excludes"]))
        assert ours.requires == listed(row["requires"]) or "Special Action" in row["requires"]


def test_every_inducement_is_sold_as_the_facts_say():
    rows = [row for row in facts("inducements") if row["cost"]]
    league = bb2025(teams="", optional_inducements=[row["inducement"] for row in rows])
    lists = {
        "": "Human",
        "may hire an apothecary": "Human",
        "Masters of Undeath": "Tomb Kings",
        "Favoured of Nurgle": "Nurgle",
        "Low Cost Linemen": "Ogre",
        "Bribery and Corruption": "Goblin",
        "Halfling team": "Halfling",
    }
    offers = {}
    for name in set(lists.values()):
        league.add_team(name, name)
        found = league.command("team inducements", team=name).data
        offers[name] = {one["name"]: (one["price"], one["limit"]) for one in found}
    for row in rows:
        name = row["inducement"]
        assert offers[lists[row["only_for"]]][name] == (int(row["cost"]), int(row["max"]))
        if row["only_for"]:
            assert name not in offers["Nurgle" if "apothecary" in row["only_for"] else "Human"]
        if row["reduced_for"]:
            reduced = int(row["reduced_cost"]), int(row["reduced_max"])
            assert offers[lists[row["reduced_for"]]][name] == reduced


def as_file(roster, skills):
    players = [
        {"position": one["position"], "count": one["count"]}
        | ({"skills": one["added"]} if skills and one.get("added") else {})
        for one in roster["players"]
    ]
    buy = {ITEMS[name]: n for name, n in roster["extras"].items() if name in ITEMS}
    if not skills and roster.get("fit") == "exact with apothecary":
        buy["apothecary"] = 1
    return team_file(roster["id"], roster["team"], players, buy=buy)


def test_all_the_real_rosters_are_legal_as_existing_teams(empty):
    everyone = rosters("welsh_2026") + rosters("december_2025")
    assert len(empty.auto(AdoptTeams([as_file(one, True) for one in everyone])).data["ids"]) == 364
    with empty.view() as view:
        for roster in rosters("welsh_2026"):
            # That event gave 7 points: one for a primary skill, and two for a secondary.
            team = view.league.team(roster["id"])
            lines = (line for one in team.players for line in view.player_value(team, one))
            assert sum(line.amount // 20_000 for line in lines if line.code == "advancements") == 7


def test_the_welsh_rosters_cost_what_the_file_says():
    league, welsh = bb2025(teams="", starting_cash=1_150_000), rosters("welsh_2026")
    league.auto(AddTeams([as_file(roster, False) for roster in welsh]))
    assert len(welsh) == 98
    for roster in welsh:
        left = league.team(roster["id"]).treasury
        if induced := {name: n for name, n in roster["extras"].items() if name not in ITEMS}:
            offers = league.command("team inducements", team=roster["id"]).data
            left -= sum(one["price"] * induced.get(one["name"], 0) for one in offers)
        apothecary = 50_000 if roster["fit"] == "exact with apothecary" else 0
        assert 1_150_000 - left - apothecary == roster["listed_cost"], roster["id"]
        assert (left == 0) == (roster["fit"] != "under budget")


def test_rosters_that_reach_eleven_only_with_stars_are_no_league_draft():
    league = bb2025(teams="", starting_cash=2_000_000)
    short = [one for one in rosters("december_2025") if one["id"] in ("D061", "D065", "D072")]
    assert len(short) == 3
    for roster in short:
        with refused("too_few_players"):
            league.auto(AddTeams([as_file(roster, False)]))


def test_the_real_match(empty):
    case = json.loads((DATA / "match.json").read_text("utf-8"))
    teams = dict(zip("AB", case["teams"], strict=True))
    for name, team in teams.items():
        players = [
            {"position": one["position"], "number": one["number"], "unspent": one["spp_before"]}
            | {"skills": [n.replace("Hatred", "Hatred (Orc)") for n in one["added"] if n[0] != "+"]}
            | {"misses": int(one["missing_this_game"])}
            | dict(zip(STATS, one["profile"], strict=True))
            for one in team["players"]
        ]
        keys = (
            "rerolls",
            "apothecary",
            "assistant_coaches",
            "cheerleaders",
            "dedicated_fans",
            "treasury",
        )
        adopt(empty, name, team["team"], players, **{key: team[key] for key in keys})
        assert shown(empty, name)["current_value"] == team["recorded"]["ctv"]

    with empty.scripted(fan_factor=[team["fan_roll"] for team in teams.values()], weather=(6, 1)):
        started = empty.start("A", "B", induce=[f"A={one}" for one in teams["A"]["inducements"]])
    assert "Attendance: 9 + 8 = 17" in started.text and "Perfect Conditions" in started.text
    assert "A spend 170,000 of their petty cash." in started.text
    assert [empty.team(name).treasury for name in "AB"] == [0, 280_000]

    sides = []
    for name, team in teams.items():
        lines = {one["number"]: dict(one["events"]) for one in team["players"] if one["events"]}
        [mvp] = [number for number, line in lines.items() if line.pop("mvp", 0)]
        for hurt in case["casualties"] if name == "A" else ():
            by = {"hurt_by": int(hurt["by"].split()[1])} if hurt["by"] else {}
            line = {"injury": "roll", "apothecary": hurt.get("apothecary_used", False)} | by
            lines.setdefault(int(hurt["victim"].split()[1]), {}).update(line)
        sides.append(side(name, team["score"], lines, mvp=mvp))
    dice = {"casualty": [4, 9, 5, 13], "lasting_injury": 1, "getting_even": 1}
    with empty.scripted(dedicated_fans=[4, 3], **dice):
        finished = empty.finish(*sides)
    for name, team in teams.items():
        recorded = team["recorded"]
        assert paid(empty, name, "winnings") == recorded["winnings"]
        assert fans(empty, name) == team["dedicated_fans"] + recorded["dedicated_fans_change"]
    assert [player(empty, n)["injuries"] for n in (11, 8, 7)] == [
        ["Seriously Hurt"],
        [],
        ["Head Injury"],
    ]
    assert player(empty, 7)["stats"]["av"] == 8 and player(empty, 11)["skills"] == []
    assert "back to the reserves" in finished.text and broken_invariants(empty) == []
