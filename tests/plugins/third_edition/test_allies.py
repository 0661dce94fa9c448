"""With mixed races, High Elves can take a Human Catcher by every route that names a position."""

import pytest

from commish import PlayCard
from commish.testing import broken_invariants, side
from support import adjust, refused, third_edition
from third_edition.signings import name_of, position_called, positions_by_name

SPELLINGS = [{"position": "Catcher", "from": "Human"}, "Human Catcher", "catcher from human"]


def with_elves(*overlays):
    league = third_edition(*overlays, teams="B")
    league.add_team("E", "High Elf", {"Lineman": 11}, buy={"fan_factor": 3})
    adjust(league, "E", "treasury=200k")
    return league


@pytest.fixture
def league():
    return with_elves("mixed_race")


def newcomer(league):
    team = league.team("E")
    assert not broken_invariants(league)
    return team.player(12).team_list, team.player(12).position, 200_000 - team.treasury


def finish(league, lines=None, **keys):
    return league.finish(side("E", 0, lines, winnings=0, **keys), side("B"))


@pytest.mark.parametrize("name", SPELLINGS[1:])
def test_by_the_freebooter_option(league, name):
    league.start("E", "B", freebooter=[f"E={name}"])
    assert newcomer(league) == ("Human", "Catcher", 35_000)


def test_by_the_freebooter_prompt(league):
    with league.scripted(freebooter=["Human Catcher", "none", "none"]) as asked:
        league.start("E", "B")
    assert newcomer(league) == ("Human", "Catcher", 35_000)
    first, second = (set(question.options) for question in asked[:2])
    assert "Wood Elf Catcher" in first and "Skaven Lineman" not in first
    assert "Human Catcher" not in second  # a quarter of four


@pytest.mark.parametrize("entry", SPELLINGS)
def test_by_a_reports_freebooters(league, entry):
    finish(league, {12: {"completions": 1}}, freebooters=[entry])
    with league.view() as view:
        [gone] = view.league.former_players(view.league.team("E"))
    assert (gone.team_list, gone.position, league.team("E").treasury) == (
        "Human",
        "Catcher",
        165_000,
    )


@pytest.mark.parametrize("entry", SPELLINGS)
def test_by_a_reports_hire(league, entry):
    finish(league, hire=[entry])
    assert newcomer(league) == ("Human", "Catcher", 70_000)


@pytest.mark.parametrize(
    ("card", "cost"), [("Special Offer", 35_000), ("That Boy's Got Talent", 0)]
)
@pytest.mark.parametrize("route", ["match card", "report", "prompt"])
def test_by_a_card(league, card, cost, route):
    if route == "match card":
        league.start("E", "B")
        league.auto(PlayCard("E", card, {"choice": "Catcher", "from_list": "Human"}))
        finish(league)
    elif route == "report":
        finish(league, cards=[{"name": card, "choice": "Catcher", "from": "Human"}])
    else:
        with league.scripted(**{"special_offer" if cost else "card_choice": "Human Catcher"}):
            finish(league, cards=[card])
    assert newcomer(league) == ("Human", "Catcher", cost)


@pytest.mark.parametrize("key", ["hire", "freebooters"])
def test_each_meets_the_checks_on_signing(league, key):
    for entries, code in (
        (["Human Catcher"] * 2, "position_limit"),
        (["Skaven Lineman"], "not_an_ally"),
        ([{"position": "Catcher", "from": "Nowhere"}], "unknown_team_list"),
        ([{"position": "Catcher", "form": "Human"}], "unknown_key"),
    ):
        with refused(code):
            finish(league, **{key: entries})
    with refused("unknown_position") as caught:
        finish(league, **{key: ["Catcher"]})
    assert '"Human Catcher" or "Wood Elf Catcher"' in str(caught.value)
    with refused("not_on_list"):
        finish(with_elves(), **{key: ["Human Catcher"]})


def test_the_fields_list_their_legal_values(league):
    def legal(name):
        fields = league.command("rules fields", name=name.split(), team="E").data
        return {field["name"]: field["legal"] for field in fields}

    card, report = legal("match card"), legal("report.team")
    assert "Robbed" in card["card"] and "Robbed" in report["cards"] and "rerolls" in report["buy"]
    assert "Human Catcher" in set(card["choice"]) & set(report["hire"]) & set(report["freebooters"])
    assert "E=Human Catcher" in legal("match start")["freebooter"]
    assert {"Block", "+1 MA"} <= set(legal("report.player")["skill"])


def test_no_position_names_its_list_twice():
    league = third_edition("mixed_race", teams="A")
    with league.view() as view:
        team = league.team("A")
        names = positions_by_name(view, team)
        assert "Halfling" in names and "Halfling Halfling" not in names
        assert all(position_called(view, team, name) == names[name] for name in names)
        twice = position_called(view, team, "Halfling Halfling")
        assert twice == view.position(team, "Halfling", "Halfling")


def test_another_lists_position_is_told_from_the_teams_own(league):
    league.add_team("O", "Orc", {"Lineman": 11}, buy={"fan_factor": 3})
    with league.view() as view:
        team = league.team("O")
        goblin = view.position(team, "Goblin", "Goblin")
        assert name_of(view, team, goblin) == "Goblin from Goblin"
        assert position_called(view, team, "Goblin from Goblin") is goblin
