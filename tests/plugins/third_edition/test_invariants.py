import pytest

from commish import Hire, PlayCard, TeamFile
from commish.teams.adoption import AdoptTeams
from commish.testing import Sandbox, broken_invariants, side
from support import adjust, refused

STARS = ["Varag Ghoul-Chewer", "Scrappa Sorehead", "Nobbla Blackwart", "Fungus the Loon"]


def smuggle(league, team, names, from_list=None):
    """Put players on a roster past every check."""

    def rule(ctx):
        club = ctx.league.team(team)
        for name in names:
            player = ctx.recruit(ctx.position(club, name, from_list), name, club)
            player.number = club.free_number()
            club.players.append(player)

    league.apply(rule)


@pytest.mark.parametrize(
    ("names", "from_list", "fault"),
    [
        (["Thrower"] * 3, None, "2 Thrower at most"),
        (["Catcher"] * 4 + ["Thrower"] * 2, None, "16 players at most"),
        (["Griff Oberwald"] * 2, None, "1 Griff Oberwald at most"),
        (["Grim Ironjaw"], None, "plays for Dwarf teams"),
        (["Longbeard"], "Dwarf", "not the Dwarf list"),
    ],
)
def test_a_roster(league, names, from_list, fault):
    smuggle(league, "A", names, from_list)
    [broken] = broken_invariants(league)
    assert fault in broken


def test_four_stars(league):
    league.add_team("O", "Orc", {"Lineman": 11}, buy={"fan_factor": 1})
    smuggle(league, "O", STARS)
    assert not broken_invariants(league)
    smuggle(league, "O", ["Bomber Dribblesnot"])
    [broken] = broken_invariants(league)
    assert "4 star players" in broken


@pytest.mark.parametrize(
    ("change", "player", "sound"),
    [
        ("apothecary=1", None, True),
        ("apothecary=2", None, False),
        ("wizard=2", None, False),
        ("st=5", 1, True),
        ("st=6", 1, False),
        ("ag=1", 1, True),
        ("ag=0", 1, False),
        ("av=11", 1, False),
    ],
)
def test_staff_and_characteristics(league, change, player, sound):
    adjust(league, "A", change, player=player)
    assert bool(broken_invariants(league)) != sound


def test_a_helmet_passes_the_cap_and_a_stand_in_is_not_a_second_apothecary(league):
    league.auto(Hire("A", "Catcher"))
    adjust(league, "A", "av=9", player=12)
    adjust(league, "A", "apothecary=1")
    helmet = {"name": "Magic Helmet", "player": 12}
    league.finish(side("A", cards=[helmet]), side("B", cards=[{"name": "Sorry!", "roll": 3}]))
    league.start("A", "B", freebooter=["A=Apothecary"])
    assert league.team("A").player(12).stats["av"] == 10 and not broken_invariants(league)


def test_an_existing_team_meets_the_bounds_and_keeps_its_helmets_and_prisoners():
    league = Sandbox.in_memory(["third_edition"])

    def adopt(**keys):
        players = [{"position": "Catcher", "av": 10, **keys}]
        file = {"name": "Old", "coach": "Ann", "list": "Human", "players": players}
        league.auto(AdoptTeams([TeamFile.parse(file)]))

    with refused("characteristic_limit"):
        adopt()
    adopt(helmet=True, bail=50_000)
    league.add_team("B")
    assert "in jail, bail 50,000" in league.start("Old", "B").text
    with refused("bad_card"):
        league.auto(PlayCard("Old", "Magic Helmet"))


def test_an_existing_player_has_spikes_only_once():
    league = Sandbox.in_memory(["third_edition"])

    def adopt(*skills):
        players = [{"position": "Lineman", "skills": list(skills)}]
        file = {"name": "Old", "coach": "Ann", "list": "Skaven", "players": players}
        league.auto(AdoptTeams([TeamFile.parse(file)]))

    with refused("characteristic_limit"):
        adopt("Spikes", "Spikes")
    adopt("Spikes")
