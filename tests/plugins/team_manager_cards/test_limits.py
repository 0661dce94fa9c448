"""What a team may own, by every route."""

import pytest

from cards_support import cards, games, locker
from commish import Buy, Dismiss, TeamFile
from commish.teams.adoption import AdoptTeams
from commish.testing import broken_invariants
from support import adjust, refused, shown
from team_manager_cards.locker import Locker


@pytest.mark.parametrize("item", ["wizard", "dok", "reroll"])
def test_a_team_improvement_lasts_the_season(league, item):
    adjust(league, "A", "treasury=110")
    league.auto(Buy("A", item))
    with refused("cannot_dismiss"):
        league.auto(Dismiss("A", item))


def test_as_an_option_it_can_be_dismissed():
    league = cards(permanent_improvements=False)
    league.auto(Buy("A", "dok"))
    games(league, "AB")
    league.auto(Dismiss("A", "dok"))
    assert not league.team("A").has("dok")


def adopt(league, *more, race="Humans", **keys):
    players = [{"position": "Lineman", "count": 11}, *more]
    file = {"name": "T", "coach": "Tam", "list": race, "players": players, **keys}
    return league.auto(AdoptTeams([TeamFile.parse(file)]))


@pytest.mark.parametrize(
    ("code", "more", "keys"),
    [
        ("upgrade_limit", [], {"team_upgrades": list("abc")}),
        ("upgrade_limit", [], {"staff_upgrades": list("abcdefg")}),
        ("item_limit", [], {"buy": {"dok": 3}}),
        ("position_limit", [{"position": "Ogre", "count": 2}], {}),
        (
            "roster_full",
            [{"position": "Blitzer", "count": 4}, {"position": "Catcher", "count": 2}],
            {},
        ),
        ("not_on_list", [{"position": "Ripper"}], {}),
        ("level_limit", [{"position": "Ogre", "advances": list("abcdefg")}], {}),
    ],
)
def test_a_team_with_a_past_meets_the_same_limits(league, code, more, keys):
    with refused(code):
        adopt(league, *more, **keys)


def test_a_dungeonbowl_winner_brings_its_third_upgrade(league):
    adopt(league, team_upgrades=list("abc"), extra_team_upgrades=1)
    assert locker(league, "T").team_upgrades == list("abc") and not broken_invariants(league)
    with refused("upgrade_limit"):
        adjust(league, "T", "extra_team_upgrades=0")


def test_a_team_with_a_past_needs_a_free_race():
    league = cards(teams="A", one_team_each=True)
    with refused("race_taken"):
        adopt(league)
    adopt(league, race="Orcs")


def test_a_stars_printed_skills_add_nothing_to_his_value(league):
    adopt(league, {"position": "Mighty Zug", "skills": ["Tackle"]})
    assert shown(league, "T")["players"][-1]["value"] == 160


def slip_in(ctx, position, *teams, from_list=None):
    for team in map(ctx.league.team, teams):
        player = ctx.recruit(ctx.position(team, position, from_list))
        player.number = len(team.players) + 1
        team.players.append(player)


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("position_limit", lambda ctx: slip_in(ctx, "Ogre", "A")),
        ("roster_full", lambda ctx: slip_in(ctx, "Lineman", *"AAAAA")),
        ("not_on_list", lambda ctx: slip_in(ctx, "Ripper", "A")),
        ("not_on_list", lambda ctx: slip_in(ctx, "Lineman", "A", from_list="Orcs")),
        ("star_taken", lambda ctx: slip_in(ctx, "Mighty Zug", "A", "B")),
        ("item_limit", lambda ctx: ctx.league.team("A").gain("wizard", 2)),
        (
            "upgrade_limit",
            lambda ctx: ctx.league.team("A").state(Locker).team_upgrades.extend("abc"),
        ),
        ("level_limit", lambda ctx: ctx.league.team("A").player(1).advances.extend("abcdefg")),
    ],
)
def test_rules_check_names_a_broken_limit(league, code, rule):
    league.apply(rule)
    assert [one["code"] for one in league.command("rules check").data["broken"]] == [code]
