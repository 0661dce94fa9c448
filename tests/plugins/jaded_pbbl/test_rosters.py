"""Who may be on a roster, by whichever way he comes."""

import pytest

from commish import Advance, Fire, Hire, TeamFile, allowed_advances
from commish.teams.adoption import AdoptTeams
from commish.testing import Sandbox, broken_invariants
from jaded_pbbl.market.positions import _change_position
from jaded_support import (
    CALM,
    event,
    give,
    jaded,
    make_star,
    market,
    play,
    quirks,
    trade,
)
from support import adjust, refused

NO_BLITZERS = """
from commish import Objection, hookimpl

@hookimpl
def check_signing(team, player, why):
    if why == "retrained" and player.position == "Blitzer":
        assert player.id not in [other.id for other in team.players]
        yield Objection("no_blitzers", "No.")
"""


def may_learn(league, team, number, skill, category="Mutation"):
    with league.view() as view:
        club, advance = view.league.team(team), Advance(name=skill, category=category)
        return bool(allowed_advances(view, club, club.player(number), [advance]))


@pytest.fixture
def chaos():
    """#1 is a Chaos Warrior, and the rest are Beastmen, who are born with Horns."""
    league = jaded(teams="")
    for name in "AB":
        league.add_team(name, "Chaos", {"Chaos Warrior": 1, "Beastman": 10})
    return league


def test_only_gained_mutations_count(chaos):
    assert may_learn(chaos, "A", 1, "Horns")
    adjust(chaos, "A", "skills=+Claws", player=2)
    assert not may_learn(chaos, "A", 1, "Claws")
    trade(chaos, "B", "A", [2])
    assert broken_invariants(chaos) == []


@pytest.mark.parametrize("terms", [{}, {"matches": 1}])
def test_no_deal_brings_two_pros_with_the_same_mutations_together(chaos, terms):
    adjust(chaos, "A", "skills=+Claws", player=1)
    adjust(chaos, "B", "skills=+Claws", player=2)
    with refused("same_mutations"):
        trade(chaos, "B", "A", [2], **terms)
    make_star(chaos, "B", 2)
    trade(chaos, "B", "A", [2], **terms)


def test_pros_with_the_same_mutations_may_be_swapped(chaos):
    for team in "AB":
        adjust(chaos, team, "skills=+Claws", player=1)
    trade(chaos, "A", "B", [1], [1])


def test_a_lent_pro_learns_with_both_his_clubs_in_mind(chaos):
    adjust(chaos, "A", "skills=+Claws,+Leader", player=1)
    adjust(chaos, "A", "skills=+Big Hand", player=2)
    adjust(chaos, "A", "rank=3", player=3)
    trade(chaos, "A", "B", [2, 3], matches=1)
    assert not may_learn(chaos, "A", 4, "Big Hand")
    assert not may_learn(chaos, "B", 13, "Claws")
    assert not may_learn(chaos, "B", 13, "Leader", "Passing")


def test_a_mercenarys_skill_meets_the_same_ban(chaos):
    adjust(chaos, "A", "skills=+Claws", player=1)
    chaos.start("A", "B")
    with refused("skill_barred"):
        chaos.command("match induce", team="A", what="Mercenary Beastman + Claws")


@pytest.mark.parametrize(
    ("code", "players", "keys"),
    [
        ("same_mutations", [{"position": "Beastman", "count": 2, "skills": ["Claws"]}], {}),
        ("freebooters_only", [{"position": "Morg 'n' Thorg"}], {}),
        ("bank_full", [], {"bank": 110_000}),
        ("no_quirk", [{"position": "Beastman", "quirks": []}], {}),
        (
            "too_many_advances",
            [{"position": "Beastman", "quirks": ["Lucky"], "advances": list("abcdefgh")}],
            {},
        ),
    ],
)
def test_an_adopted_team_meets_the_same_rules(league, code, players, keys):
    file = {"name": "C", "coach": "Cy", "list": "Chaos", "players": players, **keys}
    with refused(code):
        league.auto(AdoptTeams([TeamFile.parse(file)]))


@pytest.mark.parametrize(
    ("player", "change"), [(None, "apothecary=2"), (None, "bank=110k"), (2, "skills=+Claws")]
)
def test_an_invariant_names_what_adjust_has_broken(chaos, player, change):
    adjust(chaos, "A", "skills=+Claws", player=1)
    adjust(chaos, "A", change, player=player)
    assert len(broken_invariants(chaos)) == 1


@pytest.fixture
def greenskins():
    league = jaded(teams="")
    league.add_team("A", "Orc", {"Goblin": 3, "Lineman": 8})
    league.add_team("B", "Goblin", {"Goblin": 11})
    return league


def test_a_goblin_among_orcs_keeps_his_race_and_takes_a_goblins_place(greenskins):
    make_star(greenskins, "A", 4)
    give(greenskins, 4, "Hatred", hatred=1)
    trade(greenskins, "B", "A", [1])
    assert greenskins.team("A").player(12).team_list == "Goblin"
    assert "Disillusioned" in quirks(greenskins, "A", 4)
    with refused("position_limit"):
        trade(greenskins, "B", "A", [2])
    script = {"position": 4, "star_potential": 1, "take_rookie": "yes", "make_room": 12}
    event(greenskins, "That Boy's Got Talent!", **script)
    assert greenskins.team("A").player(12).team_list == "Orc"


def test_a_freebooter_keeps_his_race(greenskins):
    make_star(greenskins, "B", 1, "Mercenary")
    with greenskins.scripted(free_agent=6):
        greenskins.command("star release", team="B", number=1)
    greenskins.start("A", "B")
    greenskins.command("match induce", team="A", what="Goblin 1")
    play(greenskins)
    assert market(greenskins).freebooters[0].team_list == "Goblin"


def test_an_overlay_has_its_say_in_a_change_of_position(tmp_path):
    (tmp_path / "no_blitzers.py").write_text(NO_BLITZERS)
    league = jaded(str(tmp_path / "no_blitzers.py"))
    make_star(league, "A", 5)
    give(league, 5, "Versatile", position=6, versatile=4)
    assert league.team("A").player(5).position == "Lineman"


@pytest.mark.parametrize(("own", "at_last"), [("Frenzy", 1), ("Lucky", None)])
def test_a_troll_slayers_frenzy_adds_nothing_to_his_own(league, own, at_last):
    league.add_team("D", "Dwarf", {"Blocker": 11})
    make_star(league, "D", 1, own)
    give(league, 1, "Versatile", "D", position=6)
    assert league.team("D").player(1).position == "Troll Slayer"
    assert quirks(league, "D", 1)["Frenzy"] == 1
    give(league, 1, "Versatile", "D", position=4, retrain="Runner")
    assert quirks(league, "D", 1).get("Frenzy") == at_last


def test_retraining_takes_no_characteristic_past_ten(league):
    league.add_team("O", "Orc", {"Thrower": 1, "Lineman": 10})
    adjust(league, "O", "av=10", player=1)

    def retrain(ctx):
        team = ctx.league.team("O")
        _change_position(ctx, team, team.player(1), ctx.position(team, "Blitzer"))

    league.apply(retrain)
    assert league.team("O").player(1).stats["av"] == 10


@pytest.mark.parametrize("route", ["founding", "event"])
def test_a_choose_rookie_who_was_refused_is_still_no_big_guy(route):
    league = jaded(teams="", starting_rookies=int(route == "founding"), first_auction_rolls=0)
    with league.scripted(position=[8, 1] if route == "founding" else []):
        for name in "AB":
            league.add_team(name, "Orc", {"Lineman": 11})
    if route == "event":
        event(league, "That Boy's Got Talent!", position=8, star_potential=1, take_rookie="no")
    league.command("auction open")
    league.command("auction bid", lot=1, team="B", amount="100k")
    with league.scripted() as asked:
        league.command("auction close")
    [options] = [question.options for question in asked if question.label == "rookie position"]
    assert set(options) == {"Lineman", "Goblin", "Thrower", "Black Orc Blocker", "Blitzer"}


def first_lot(league, face):
    with league.scripted(rookies=2, position=face):
        league.command("auction open")
    return market(league).rookies[0].position


@pytest.mark.parametrize(
    ("team_list", "face", "position"),
    [
        ("Human", 7, "Ogre"),
        ("Chaos", 4, "Beastman"),
        ("Chaos", 5, "Minotaur"),
        ("Dwarf", 7, "Deathroller"),
        ("Goblin", 4, "Goblin"),
        ("Goblin", 5, "Bombardier"),
    ],
)
def test_big_guys_and_secret_weapons_come_to_auction(team_list, face, position):
    league = jaded(teams="")
    league.add_team("A", team_list)
    assert first_lot(league, face) == position


def test_unless_the_league_keeps_them_out():
    assert first_lot(jaded(teams="A", big_guy_rookies=False), 7) == "Lineman"


def test_each_team_has_one_roll_before_the_leagues_first_game():
    league = jaded()
    for rolls in ([2, 4], []):
        with league.scripted(rookies=rolls):
            assert league.command("auction open").data["lots"] == 3 * bool(rolls)
        league.command("auction close")
    play(league)
    league.add_team("C", "Human")
    with league.scripted(rookies=[1, 1]):
        league.command("auction open")


@pytest.mark.parametrize(
    ("face", "passers", "offered"),
    [(8, False, True), (5, False, False), (5, True, True), (6, True, False)],
)
def test_who_may_sign_as_a_kicker(face, passers, offered):
    kicker = {"name": "Kicker", "limit": 1, "cost": 60_000, "ma": 6, "st": 3, "ag": 3, "av": 8}
    config = {
        "jaded_pbbl": {"starting_rookies": 0, "kicking": True, "passers_may_kick": passers},
        "tables": {"team_lists": {"change": [{"name": "Human", "positions": [kicker]}]}},
    }
    league = Sandbox.in_memory(["jaded_pbbl", CALM], 0, config)
    league.add_team("A", "Human", {"Lineman": 11})
    first_lot(league, face)
    league.command("auction bid", lot=1, team="A", amount="100k")
    with league.scripted() as asked:
        league.command("auction close")
    assert any("Kicker" in question.options for question in asked) == offered


def test_one_who_is_retired_in_a_bankruptcy_or_to_make_room_may_coach(league):
    adjust(league, "A", "treasury=0")
    event(league, "Bankruptcy", event=5, wage_bill=5, keep_as_coach="yes")
    league.add_team("T", "Human", {"Thrower": 2, "Lineman": 9})
    script = {"position": 5, "star_potential": 1, "take_rookie": "yes", "make_room": 1}
    event(league, "That Boy's Got Talent!", "T", **script, keep_as_coach="yes")
    assert [league.team(name).has("assistant_coaches") for name in "AT"] == [1, 1]


def test_a_star_who_will_not_retire_is_not_asked_to_coach(league):
    make_star(league, "A", 1)
    adjust(league, "A", "treasury=0")
    script = {"retirement": 1, "losing_a_star": 1, "free_agent": 1, "keep_as_coach": []}
    event(league, "Bankruptcy", event=5, wage_bill=1, **script)


def test_a_retired_player_cannot_take_the_staff_over_the_leagues_limit():
    league = Sandbox.in_memory(["jaded_pbbl"], 0, {"teams": {"limits": {"assistant_coaches": 1}}})
    league.add_team("A", "Human", {"Lineman": 12}, buy={"assistant_coaches": 1})
    with refused("item_limit"):
        league.auto(Fire("A", 1, extra={"as_coach": True}))


def test_journeymen_count_as_players_who_can_be_fielded(league):
    for number in range(1, 11):
        league.auto(Fire("A", number))
    league.auto(Hire("B", "Lineman"))
    with league.view() as view:
        assert [view.fieldable(team) for team in view.league.teams()] == [11, 12]
