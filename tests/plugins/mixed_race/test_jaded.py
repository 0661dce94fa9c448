"""Allies who come by auction, transfer and inducement."""

import pytest

from commish import Fire, Hire, NewTeam, Refused
from commish.matches.actions import HalfTime
from commish.matches.pages import ShowMatch
from jaded_pbbl.inducements import Induce
from jaded_pbbl.market import lots
from jaded_pbbl.market.auctions import Bid, CloseAuction, OpenAuction
from jaded_pbbl.market.trades import MakeTrade
from jaded_support import fans, jaded, make_star, market
from support import adjust, refused


def clubs(buyer, seller, players, fan_factor=5, **options):
    """A has eleven Linemen and one re-roll. B has these players first, and then Linemen."""
    league = jaded("mixed_race", teams="", **options)
    for name, on, first in (("A", buyer, {}), ("B", seller, players)):
        squad = dict(first)
        lineman = league.rules.team_list(on).positions[0].name
        squad[lineman] = squad.get(lineman, 0) + 11 - sum(first.values())
        league.add_team(name, on, squad, buy={"fan_factor": fan_factor, "rerolls": 1})
        adjust(league, name, "treasury=1000k")
    return league


def buy(league, *numbers, seller="B", **terms):
    return league.auto(MakeTrade("A", seller, ["100k"], [str(n) for n in numbers], **terms))


def size(league, team="A"):
    return len(league.team(team).players)


def sheet(league):
    return "\n".join(map(str, league.show(ShowMatch(1)).blocks))


@pytest.mark.parametrize(("buyer", "seller"), [("Undead", "Human"), ("Skaven", "Orc")])
def test_the_ally_table_admits_whom_jadeds_list_would_not(buyer, seller):
    league = clubs(buyer, seller, {})
    buy(league, 1)
    assert league.team("A").player(12).team_list == seller


@pytest.mark.parametrize(
    ("buyer", "seller"),
    [("Lizardmen", "Amazon"), ("Chaos", "Norse"), ("Khemri", "Undead"), ("Ogre", "Goblin")],
)
def test_and_bars_whom_it_would_admit(buyer, seller):
    league = clubs(buyer, seller, {"Ghoul": 1} if seller == "Undead" else {}, multi_race=True)
    make_star(league, "B", 1)
    with refused("not_an_ally"):
        buy(league, 1)


def test_a_rookie_can_be_won_at_auction_by_an_allied_team():
    league = jaded("mixed_race", teams="", starting_rookies=1)
    with league.scripted(starting_rookie=["none"] * 3):
        for name, on in (("A", "Dwarf"), ("B", "Human"), ("C", "Lizardmen")):
            league.auto(NewTeam(name, on, name))
            adjust(league, name, "treasury=500k")
    league.auto(OpenAuction())
    with pytest.raises(Refused):
        league.auto(Bid(2, "C", 200_000))
    league.auto(Bid(2, "A", 200_000))
    league.auto(CloseAuction())
    assert [player.team_list for player in league.team("A").players].count("Human") == 1


def test_no_ally_is_hired_off_a_list():
    with refused("auction_only"):
        clubs("Dwarf", "Human", {}).auto(Hire("A", "Lineman", "Human"))


@pytest.mark.parametrize(
    ("seller", "position", "most"),
    [
        ("Orc", "Black Orc Blocker", 1),
        ("Chaos Dwarf", "Chaos Dwarf Blocker", 2),
        ("Orc", "Lineman", 4),
    ],
)
def test_limits_are_quartered_and_chaos_pays_nothing(seller, position, most):
    league = clubs("Chaos", seller, {position: most + 1})
    buy(league, *range(1, most + 1))
    with refused("position_limit"):
        buy(league, most + 1)
    assert fans(league) == 5


def test_the_fourth_goblin_is_free_and_the_fifth_is_not():
    league = clubs("Skaven", "Goblin", {"Pogoer": 1})
    buy(league, 2, 3, 4, 5)
    assert fans(league) == 5
    buy(league, 1)
    assert fans(league) == 4


def test_a_player_who_is_on_the_teams_own_list_is_no_ally():
    league = clubs("Orc", "Goblin", {"Troll": 1})
    buy(league, 1, 2, 3, 4, 5)
    assert fans(league) == 5
    with league.scripted(ally=[]):
        assert "Allies of" not in league.start("A", "B").text


def test_a_big_guy_goes_by_his_species_and_not_his_list():
    league = clubs("Skaven", "Human", {"Ogre": 1})
    buy(league, 1)
    assert size(league) == 12
    with refused("not_an_ally"):
        buy(clubs("High Elf", "Human", {"Ogre": 1}), 1)


def test_humans_keep_to_one_side():
    league = clubs("Human", "Orc", {})
    league.add_team("C", "Dwarf", {"Blocker": 11}, buy={"fan_factor": 1})
    buy(league, 1)
    league.auto(Fire("A", 12))
    with refused("not_an_ally"):
        buy(league, 1, seller="C")


@pytest.mark.parametrize("fan_factor", [0, 1])
@pytest.mark.parametrize(("roll", "players"), [(3, 12), (4, 13)])
def test_hate_mail_at_fan_factor_one_or_less(fan_factor, roll, players):
    league = clubs("Dwarf", "Human", {})
    adjust(league, "A", f"fan_factor={fan_factor}")
    with league.scripted(True, hate_mail=[4, roll]):
        buy(league, 1, 2)
    assert (size(league), size(league, "B"), fans(league)) == (players, 9, fan_factor)
    assert league.team("A").treasury == 900_000


def test_a_broad_minded_star_joins_anyone_as_an_ally():
    league = clubs("Amazon", "Orc", {})
    make_star(league, "B", 1, "Broad-minded")
    buy(league, 1)
    with league.scripted(ally=1):
        assert "first half: A 0, B 1" in league.start("A", "B").text


def test_but_not_if_he_is_undead_and_they_have_no_necromancer():
    leagues = [clubs(buyer, "Undead", {"Mummy": 1}) for buyer in ("Chaos", "Necromantic")]
    for league in leagues:
        make_star(league, "B", 1, "Broad-minded")
    with refused("not_an_ally"):
        buy(leagues[0], 1)
    buy(leagues[1], 1)
    assert size(leagues[1]) == 12


def test_allies_count_as_foreign():
    league = clubs("Dwarf", "Human", {}, foreigners_upset_team=True)
    with league.scripted(True, foreigner_and_team=4):
        buy(league, 1)
    assert league.team("A").has("rerolls") == 0


def test_a_borrowed_ally_is_a_signing():
    league = clubs("Dwarf", "Human", {})
    buy(league, 1, 2, matches=1)
    assert fans(league) == 4


def test_published_stars_are_left_to_the_base():
    league = clubs("Dwarf", "Human", {}, published_stars=True)
    league.start("A", "B")
    with league.scripted(ally=[]):
        league.auto(Induce("A", "Barik Farblast"))
    assert size(league) == 12
    with league.view() as view:
        barik = view.position(view.league.team("B"), "Barik Farblast").rookie()
        [objection] = view.objections_to_signing(view.league.team("B"), barik, "one match")
    assert "plays for Dwarf teams" in objection.message


def test_the_rulebooks_example_in_each_half():
    league = clubs("Skaven", "Goblin", {})
    buy(league, 1, 2, 3, 4)
    with league.scripted(ally=[1, 1, 1, 6]):
        assert "first half: A 0, B 3" in league.start("A", "B").text
    with league.scripted(ally=[2, 3, 4, 5]):
        assert "second half: A 1, B 1" in league.auto(HalfTime("A")).text


def test_a_reroll_induced_after_the_dice_makes_up_the_shortfall():
    league = clubs("Skaven", "Goblin", {})
    buy(league, 1, 2)
    with league.scripted(ally=[1, 1]):
        assert "first half: A 0, B 2" in league.start("A", "B").text
    league.auto(Induce("A", "Extra Team Training"))
    assert "after allies: 1" in sheet(league) and "after allies: 2" not in sheet(league)


def with_a_human_freebooter():
    league = clubs("Dwarf", "Human", {})
    make_star(league, "B", 1)
    name = league.team("B").player(1).name
    league.apply(become_freebooter)
    assert [star.name for star in market(league).freebooters] == [name]
    league.start("A", "B")
    return league, name


def become_freebooter(ctx):
    team = ctx.league.team("B")
    star = team.player(1)
    ctx.release(team, star, "sold")
    lots.become_freebooter(ctx, team, star)


def test_an_ally_induced_after_the_start_rolls_as_he_arrives():
    league, name = with_a_human_freebooter()
    with league.scripted(ally=1):
        assert "first half: A 0, B 1" in league.auto(Induce("A", name)).text
    assert fans(league) == 5


def test_his_die_goes_with_him_if_he_is_outbid():
    league, name = with_a_human_freebooter()
    with league.scripted(ally=1):
        league.auto(Induce("A", name))
    assert "after allies: 0" in sheet(league)
    league.auto(Induce("B", name))
    assert size(league) == 11 and "after allies: 0" not in sheet(league)
