import pytest

from cards_support import cards, cash, kick_off, locker, mvps, set_levels
from commish import NextSeason, StartPlayoffs, fixtures
from commish.testing import side
from support import adjust, refused, shown
from team_manager_cards.tournaments import ListTournaments


def game(league, winner, loser):
    league.finish(side(winner, 1), side(loser))


def tournament(league, name, teams="AB", absent=(), **keys):
    """The first team wins, on one fan."""
    sides = [side(teams[0], 1, **keys), *map(side, teams[1:])]
    return league.finish(*sides, tournament=name, absent=list(absent))


def test_two_games_between_tournaments_and_not_running():
    league = cards(teams="ABC")
    game(league, "A", "B")
    with refused("rematch_too_soon"):
        game(league, "B", "A")
    game(league, "B", "C")
    game(league, "A", "C")
    game(league, "A", "B")
    game(league, "B", "C")
    game(league, "A", "C")
    with refused("rematch_limit"):
        game(league, "A", "B")
    tournament(league, "Dungeonbowl", "ABC")
    game(league, "A", "B")


def test_a_tournament_has_everyone_pays_forfeits_and_stays_out_of_the_table():
    league = cards(teams="ABCDE")
    with refused("team_count"):
        league.start("A", "B", "C")
    with refused("everyone_plays"):
        league.start("A", "B", "C", tournament="Dungeonbowl")
    kick_off(league, *"ABCDE", tournament="Dungeonbowl", absent=["E"])
    quits = {"conceded": True, "team_upgrades": 1}
    league.finish(
        side("A", 30),
        side("B", 20, team_upgrades=1),
        side("C", 40, rounds_played=2, **quits),
        side("D", 5, rounds_played=0, **quits),
    )
    assert [money - 60 for money in cash(league, "ABCDE")] == [60, 40, 130, 50, 50]
    assert [sum(mvps(league, name)) for name in "BC"] == [1, 0]
    assert {row.played for row in league.standings()} == {0}


def test_seven_managers_play_in_two_divisions():
    league = cards(teams="ABCDEFG")
    assert list(map(len, league.show(ListTournaments()).data["divisions"])) == [4, 3]
    with refused("division_size"):
        tournament(league, "Dungeonbowl", "ABCDEF")
    tournament(league, "Dungeonbowl", "ABC")
    with refused("tournament_unfinished"):
        tournament(league, "Chaos Cup", "DEFG")
    with refused("already_played"):
        tournament(league, "Dungeonbowl", "ADEF")
    tournament(league, "Dungeonbowl", "DEF", absent="G")
    assert [locker(league, name).extra_team_upgrades for name in "ABD"] == [1, 0, 1]


def test_the_calendar():
    league = cards(calendar=["chaos cup", {"tournament": "Dungeonbowl", "after_games": 1}])
    with refused("not_in_calendar"):
        tournament(league, "Dungeonbowl")
    tournament(league, "Chaos Cup")
    with refused("tournaments_first"):
        league.auto(StartPlayoffs())
    assert "The Dungeonbowl is due" in league.finish(side("A"), side("B")).text
    tournament(league, "Dungeonbowl")
    league.auto(StartPlayoffs())


def test_the_spike_trophy_gives_an_all_star_for_the_season(league):
    for _ in range(2):
        tournament(league, "Spike! Magazine Trophy")
    assert "no prize" in tournament(league, "Spike", "BA").text
    assert [player.name for player in league.team("A").players[12:]] == [
        "Griff Oberwald",
        "Marcus Sibermann",
    ]
    league.auto(NextSeason())
    assert len(league.team("A").players) == 12


@pytest.mark.parametrize(("face", "players"), [("burst", 1), ("blank", 2), ("x", 3)])
def test_the_chaos_cup_gives_mutations_past_the_spread(league, face, players):
    set_levels(league, {1: 6, 2: 2})
    with league.scripted(chaos_gifts=face, skill=["Claw"] * players):
        tournament(league, "Chaos Cup")
    mutants = [player for player in league.team("A").players if "Claw" in player.skills]
    assert [(p.number, p.experience, len(p.advances)) for p in mutants] == [
        (2, 6, 3),
        (3, 1, 1),
        (4, 1, 1),
    ][:players]


def test_the_dungeonbowl_allows_a_third_team_upgrade_at_once(league):
    adjust(league, "A", "team_upgrades=a,b")
    tournament(league, "Dungeonbowl", team_upgrades=1, keep_team_upgrade="c")
    assert locker(league).team_upgrades == ["a", "b", "c"]
    league.auto(NextSeason())
    assert locker(league).team_upgrades == ["a", "b"]


@pytest.mark.parametrize(
    ("keys", "script", "prize"),
    [({"contract": 4}, {}, 40), ({}, {"contract_token": 6}, 20), ({}, {"contract_token": 15}, 50)],
)
def test_far_albion_pays_ten_times_a_contract(league, keys, script, prize):
    with league.scripted(**script):
        tournament(league, "Far Albion", **keys)
    assert cash(league)[0] == 62 + prize


def test_the_goblin_tribal_leeg_gives_skeezy(league):
    tournament(league, "Goblin Tribal Leeg")
    skeezy = shown(league, "A")["players"][-1]
    assert (skeezy["name"], skeezy["value"], cash(league)[0]) == ("Skeezy", 120, 62)


def test_the_bracket_is_seeded_by_share_of_games_won_and_a_tie_goes_to_the_commissioner():
    league = cards(teams="ABCDE")
    for winner, loser in ("AB", "AC", "DA", "BC", "EB"):
        game(league, winner, loser)
    league.finish(side("E", 9), side("C"))
    assert league.auto(StartPlayoffs()).data["seeds"] == list("EDABC")
    with league.view() as view:
        assert [len(tie.teams) for tie in fixtures(view)[:4]] == [1, 2, 1, 1]
    with league.scripted(winner="C"):
        assert league.finish(side("B", 30), side("C", 30)).data["winner"] == "C"
