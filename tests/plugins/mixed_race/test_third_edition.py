"""Allies who are hired off a list."""

import pytest

from commish import Fire, Hire
from commish.matches.actions import HalfTime
from commish.matches.pages import ShowMatch
from commish.teams.pages import ShowPrices
from commish.testing import Sandbox, side
from support import adjust, refused

# The rulebook's table, with its Chaos rows joined and "Orc+Goblin" split.
BIG = {"Minotaur", "Ogre", "Troll"}
GREEN = {"Orc", "Goblin"}
GOOD = {"Dwarf", "Halfling", "High Elf", "Norse", "Wood Elf", "Ogre"}
EVIL = {"Chaos", "Skaven", "Ogre"} | GREEN
TABLE = {
    "Chaos": {"Human", "Chaos Dwarf", "Dark Elf", "Skaven", "Vampire", "Daemon"} | GREEN | BIG,
    "Dark Elf": {"Chaos", "Vampire"} | GREEN | BIG,
    "Chaos Dwarf": {"Chaos"} | GREEN | BIG,
    "Orc": {"Chaos", "Chaos Dwarf", "Dark Elf", "Skaven", "Goblin"} | BIG,
    "Goblin": {"Chaos", "Chaos Dwarf", "Dark Elf", "Skaven", "Orc"} | BIG,
    "Skaven": {"Chaos", "Dark Elf"} | GREEN | BIG,
    "Undead": {"Chaos", "Dark Elf", "Skaven", "Vampire", "Human"} | BIG,
    "Dwarf": {"Human", "Norse", "Ogre"},
    "Halfling": {"Human", "Wood Elf", "Treeman"},
    "High Elf": {"Human", "Wood Elf"},
    "Human": GOOD | EVIL,
    "Norse": {"Dwarf", "Human", "Ogre"},
    "Wood Elf": {"High Elf", "Halfling", "Human", "Treeman"},
    **{name: set() for name in ("Amazon", "Lizardmen", "Treeman", "Rat Ogre", *sorted(BIG))},
}


def club(team_list, fans=5, rerolls=1, rival="Human", config=None, **options):
    """A and B, each rich, with eleven of its list's first position (or eight Big Guys)."""
    config = {"mixed_race": options, **(config or {})}
    league = Sandbox.in_memory(["third_edition", "mixed_race"], 0, config)
    for name, on in (("A", team_list), ("B", rival)):
        on = league.rules.team_list(on)
        players = {on.positions[0].name: 8 if "big guys" in on.tags else 11}
        league.add_team(name, on.name, players, buy={"fan_factor": fans, "rerolls": rerolls})
        adjust(league, name, "treasury=2000k")
    return league


def hire(league, position, on=None, times=1, team="A"):
    return [league.auto(Hire(team, position, on)) for _ in range(times)][-1]


def fans(league):
    return league.team("A").has("fan_factor")


def open_lists(league):
    with league.view() as view:
        team = view.league.team("A")
        return {
            name
            for name, on in view.rules.team_lists.items()
            if name not in (team.team_list, "Star Players")
            and any(not view.objections_to_signing(team, p.rookie(), "hired") for p in on.positions)
        }


def found_with_two_ogres(league, fans):
    return league.add_team("C", "Norse", {"Lineman": 11, "Ogre": 2}, buy={"fan_factor": fans})


def sheet(league):
    return "\n".join(map(str, league.show(ShowMatch(1)).blocks))


@pytest.mark.parametrize("team_list", TABLE)
def test_the_ally_table(team_list):
    assert open_lists(club(team_list)) == TABLE[team_list]


def test_a_refusal_names_the_overlay_and_the_allies():
    with refused("not_an_ally") as caught:
        hire(club("Dwarf"), "Lineman", "Orc")
    assert caught.value.reasons[0].plugin == "mixed_race"
    assert "Human, Norse, Ogre" in str(caught.value)


def test_the_undead_need_their_necromancer():
    with refused("not_an_ally") as caught:
        hire(club("Chaos"), "Mummy", "Undead")
    assert "Necromancer" in str(caught.value)


def test_a_league_can_give_a_list_allies(tmp_path):
    table = tmp_path / "allies.toml"
    table.write_text('rows = [{ team = "Amazon", allies = ["Lizardmen"] }]')
    league = club("Amazon", config={"tables": {"allies": {"file": str(table)}}})
    assert open_lists(league) == {"Lizardmen"}


@pytest.mark.parametrize(
    ("position", "on", "most"),
    [
        ("Thrower", "Orc", 1),
        ("Black Orc Blocker", "Orc", 1),
        ("Chaos Dwarf Blocker", "Chaos Dwarf", 2),
        ("Lineman", "Orc", 3),
        ("Ogre", "Ogre", 3),
        ("Goblin", "Goblin", 4),
    ],
)
def test_limits_are_quartered_and_rounded_up(position, on, most):
    league = club("Chaos")
    hire(league, position, on, most)
    with refused("position_limit"):
        hire(league, position, on)


def test_each_list_has_its_own_limit():
    league = club("Chaos")
    hire(league, "Blitzer", "Orc")
    hire(league, "Blitzer", "Human")
    assert [p.team_list for p in league.team("A").players[11:]] == ["Orc", "Human"]


def test_allies_take_roster_places():
    league = club("Chaos")
    hire(league, "Goblin", "Goblin", 4)
    hire(league, "Ogre")
    with refused("roster_full"):
        hire(league, "Troll")


def test_an_ally_needs_no_list_if_his_name_is_enough():
    league = club("Dark Elf")
    for name in ("Ogre", "Goblin", "Black Orc Blocker", "Blitzer"):
        hire(league, name)
    lists = [player.team_list for player in league.team("A").players[11:]]
    assert lists == ["Ogre", "Goblin", "Orc", "Dark Elf"]
    with refused("unknown_position"):
        hire(club("Halfling"), "Lineman")


def test_the_price_list_has_allies_with_their_quartered_limit():
    [grid] = club("Dwarf").show(ShowPrices("A")).blocks
    [ogre] = [row for row in grid.rows if row[0].startswith("Ogre")]
    assert ogre[1:4] == ["120,000", "0 of 3", "yes"]


def test_an_orc_teams_goblins_are_its_own():
    league = club("Orc")
    hire(league, "Goblin", times=2)
    hire(league, "Goblin", "Goblin", 2)
    with refused("position_limit"):
        hire(league, "Goblin", "Goblin")
    hire(league, "Troll")
    assert fans(league) == 5


def test_griff_is_one_of_a_human_teams_four_blitzers():
    league = club("Human")
    hire(league, "Blitzer", times=4)
    with refused("position_limit"):
        hire(league, "Griff Oberwald")
    league.auto(Fire("A", 15))
    hire(league, "Griff Oberwald")
    with refused("position_limit"):
        hire(league, "Blitzer")
    hire(league, "Ogre")
    assert fans(league) == 5


def test_griff_is_a_high_elf_teams_one_human_blitzer():
    league = club("High Elf")
    hire(league, "Griff Oberwald")
    with refused("position_limit"):
        hire(league, "Blitzer", "Human")
    hire(league, "Lineman", "Human")
    assert fans(league) == 4


def test_a_star_whose_position_is_on_no_list_takes_only_a_roster_place():
    league = club("Human")
    hire(league, "Blitzer", times=4)
    hire(league, "The Mighty Zug")
    assert len(league.team("A").players) == 16


def test_a_star_whom_the_base_allows_is_still_an_ally():
    league = club("Orc")
    hire(league, "Morg'th N'hthrog")
    hire(league, "Ogre", times=2)
    assert fans(league) == 3
    with refused("position_limit"):
        hire(league, "Ogre")


@pytest.mark.parametrize(
    ("team_list", "star"),
    [
        ("Halfling", "Morg'th N'hthrog"),
        ("Skaven", "Headsplitter"),
        ("Orc", "Griff Oberwald"),
        ("Amazon", "Griff Oberwald"),
        ("Ogre", "'Ripper' Bolgrot"),
    ],
)
def test_a_star_of_no_allied_race_is_refused(team_list, star):
    with refused("not_an_ally"):
        hire(club(team_list), star)


@pytest.mark.parametrize(
    ("team_list", "star"), [("Ogre", "Morg'th N'hthrog"), ("Orc", "Fungus the Loon")]
)
def test_a_star_of_the_teams_own_kind_rolls_no_ally_die(team_list, star):
    league = club(team_list)
    hire(league, star)
    with league.scripted(ally=[]):
        assert "Allies of" not in league.start("A", "B").text


@pytest.mark.parametrize(("first", "left"), [("Longbeard", GOOD), ("Beastman", EVIL)])
def test_a_human_teams_first_ally_settles_its_side_for_ever(first, left):
    league = club("Human")
    with league.scripted(allegiance=[]):
        hire(league, first)
    league.auto(Fire("A", 12))
    assert open_lists(league) == left


@pytest.mark.parametrize(("choice", "left"), [("good", GOOD), ("evil", EVIL)])
def test_with_an_ogre_the_coach_chooses(choice, left):
    league = club("Human")
    with league.scripted(allegiance=choice):
        hire(league, "Ogre", times=2)
    assert open_lists(league) == left


def test_the_commissioner_can_change_a_side():
    league = club("Human")
    hire(league, "Ogre")
    adjust(league, "A", "allegiance=evil")
    assert open_lists(league) == EVIL


@pytest.mark.parametrize(
    ("signings", "after_each"),
    [
        (["Ogre", "Ogre", "Troll"], [5, 4, 3]),
        (["Ogre", "Goblin", "Goblin", "Goblin", "Goblin"], [5, 4, 4, 4, 4]),
        (["Goblin", "Ogre"], [5, 4]),
    ],
)
def test_what_allies_cost_in_fan_factor(signings, after_each):
    league = club("Skaven")
    assert [hire(league, name) and fans(league) for name in signings] == after_each


def test_the_fourth_goblin_is_free_and_the_fifth_is_not():
    league = club("Skaven")
    hire(league, "Goblin", "Goblin", 4)
    assert fans(league) == 5
    hire(league, "Goblin", "Orc")
    assert fans(league) == 4


def test_a_replacement_is_free_and_a_lost_point_stays_lost():
    league = club("Dwarf")
    hire(league, "Ogre", times=2)
    league.auto(Fire("A", 12))
    league.auto(Fire("A", 13))
    assert fans(league) == 4
    hire(league, "Ogre")
    assert fans(league) == 4


@pytest.mark.parametrize("start", [1, 5])
def test_chaos_fans_do_not_mind(start):
    league = club("Chaos", fans=start)
    with league.scripted(True):
        hire(league, "Ogre", times=3)
    assert (fans(league), len(league.team("A").players)) == (start, 14)


def test_allies_cost_fans_at_founding():
    assert found_with_two_ogres(club("Human"), fans=9).has("fan_factor") == 8


def test_a_new_team_cannot_buy_past_the_limit_to_make_up_for_them():
    with refused("starting_fan_factor"):
        found_with_two_ogres(club("Human"), fans=10)


@pytest.mark.parametrize(("roll", "players"), [(3, 12), (4, 13)])
def test_hate_mail_at_fan_factor_one(roll, players):
    league = club("Dwarf", fans=1)
    with league.scripted(True, hate_mail=[4, roll]):
        hire(league, "Ogre", times=2)
    team = league.team("A")
    assert (len(team.players), team.treasury, fans(league)) == (players, 1_760_000, 1)


def test_fan_factor_two_pays_and_does_not_roll():
    league = club("Dwarf", fans=2)
    with league.scripted(True):
        hire(league, "Ogre", times=2)
    assert fans(league) == 1


def test_hate_mail_at_founding():
    league = club("Human")
    with league.scripted(hate_mail=[6, 1]):
        team = found_with_two_ogres(league, fans=1)
    assert (len(team.players), team.treasury) == (12, 1_000_000 - 550_000 - 240_000 - 10_000)


def test_the_first_ally_takes_the_roll_too():
    league = club("Dwarf", fans=1)
    with league.scripted(True, hate_mail=3):
        hire(league, "Ogre")
    assert len(league.team("A").players) == 11


def test_as_an_option_only_one_who_would_cost_a_point_does():
    league = club("Dwarf", fans=1, always_roll_at_one=False)
    with league.scripted(True, hate_mail=3):
        hire(league, "Ogre", times=2)
    assert len(league.team("A").players) == 12


def test_the_numbers_are_options():
    league = club("Dwarf", limit_divisor=6, free_allies=2, reroll_lost_on=2)
    hire(league, "Ogre", times=2)
    assert fans(league) == 5
    with refused("position_limit"):
        hire(league, "Ogre")
    with league.scripted(ally=[2, 3]):
        assert "first half: A 0, B 1" in league.start("A", "B").text


@pytest.mark.parametrize("freebooter", ["Ogre", "Morg'th N'hthrog"])
def test_a_freebooter_counts_for_limits_and_rerolls_but_not_for_fans(freebooter):
    league = club("Dwarf")
    hire(league, "Ogre", times=2)
    with refused("position_limit"):
        league.start("A", "B", freebooter=["A=Ogre", f"A={freebooter}"])
    with league.scripted(ally=[6, 6, 1]):
        started = league.start("A", "B", freebooter=[f"A={freebooter}"])
    assert "first half: A 0, B 1" in started.text
    assert fans(league) == 4


def test_the_rulebooks_example():
    """Four allies, one re-roll and three 1s. Chaos is not spared this."""
    league = club("Chaos")
    hire(league, "Goblin", times=4)
    with league.scripted(ally=[1, 1, 2, 1]):
        assert "Re-rolls for the first half: A 0, B 3" in league.start("A", "B").text
    assert "first half, after allies: 3" in sheet(league)


def test_each_half_starts_afresh_and_overtime_with_what_is_left():
    league = club("Chaos", rerolls=2)
    hire(league, "Ogre", times=2)
    with league.scripted(ally=[1, 1]):
        assert "first half: A 0, B 2" in league.start("A", "B").text
    with league.scripted(True, ally=[1, 2]):
        assert "second half: A 1, B 2" in league.auto(HalfTime("B")).text
    with league.scripted(True, ally=[1, 1], rerolls_left=[0, 1]):
        assert "overtime: A 0, B 3" in league.auto(HalfTime("A")).text
    assert league.team("A").has("rerolls") == 2


def test_each_side_takes_its_own_losses_before_its_gains():
    league = club("Chaos", rival="Chaos")
    hire(league, "Ogre", times=3)
    hire(league, "Ogre", times=2, team="B")
    with league.scripted(ally=[1] * 5):
        assert "first half: A 1, B 2" in league.start("A", "B").text


def test_an_ally_who_misses_the_match_rolls_no_die():
    league = club("Chaos")
    hire(league, "Ogre", times=2)
    adjust(league, "A", "misses=1", player=12)
    with league.scripted(ally=[1]):
        assert "first half: A 0, B 1" in league.start("A", "B").text


def test_a_game_played_elsewhere_has_no_ally_dice():
    league = club("Chaos")
    hire(league, "Ogre")
    with league.scripted(ally=[]):
        assert league.finish(side("A", 1), side("B")).data["winner"] == "A"
