"""Tournament Games that do not go to plan, and the calendar."""

import shlex

import pytest

from cards_support import cards, cash, kick_off, locker
from commish import CancelMatch, DrawSchedule, StartMatch, StartPlayoffs
from commish.testing import side
from support import refused
from team_manager_cards.tournaments import ListTournaments

CUP, BOWL = "Chaos Cup", "Dungeonbowl"


def hold(league, name, teams="AB", absent=""):
    """The first team wins, on one fan."""
    sides = [side(teams[0], 1), *map(side, teams[1:])]
    return league.finish(*sides, tournament=name, absent=list(absent))


def statuses(league):
    listing = league.show(ListTournaments()).data["tournaments"]
    return [(one["name"], one["status"]) for one in listing]


@pytest.mark.parametrize(
    ("named", "absent", "earned", "prizes"),
    [
        ("EFG", "FG", [0, 50, 50], [1, 0, 0]),
        ("E", "FG", [0, 50, 50], [1, 0, 0]),
        ("EFG", "EFG", [50, 50, 50], [0, 0, 0]),
    ],
)
def test_a_division_with_no_game_to_play_is_settled_at_once(named, absent, earned, prizes):
    league = cards(teams="ABCDEFG")
    hold(league, BOWL, "ABCD")
    league.start(*named, tournament=BOWL, absent=list(absent))
    assert [money - 60 for money in cash(league, "EFG")] == earned
    assert [locker(league, name).extra_team_upgrades for name in "EFG"] == prizes
    assert statuses(league) == [(BOWL, "held")]
    assert {row.played for row in league.standings()} == {0}
    league.auto(StartPlayoffs())


def test_a_league_of_two_with_one_absent():
    league = cards(calendar=[BOWL])
    with refused("team_count") as caught:
        hold(league, BOWL, "A", absent="B")
    assert "match start A --tournament Dungeonbowl --absent B" in str(caught.value)
    with refused("bad_teams"):
        league.start("A", tournament=BOWL)
    assert "B forfeit, and A win" in league.start("A", tournament=BOWL, absent=["B"]).text
    league.auto(StartPlayoffs())


def test_a_lone_team_needs_ten_fit_players_to_win():
    league = cards()
    league.finish(side("A", 0, {n: {"injury": "Concussion"} for n in (1, 2, 3)}), side("B"))
    with refused("cannot_field"):
        league.start("A", "B", tournament=BOWL, absent=["B"])


def test_everyone_forfeits_a_tournament_game():
    league = cards(teams="ABC")
    quitters = [side(name, 12, conceded=True, rounds_played=2) for name in "ABC"]
    assert league.finish(*quitters, tournament=BOWL).data["winner"] is None
    assert (cash(league, "ABC"), statuses(league)) == ([110] * 3, [(BOWL, "held")])


def test_a_blood_bowl_game_cannot_be_conceded_by_both(league):
    league.auto(StartPlayoffs())
    with refused("needs_winner") as caught:
        league.finish(*(side(name, conceded=True) for name in "AB"))
    assert "not every team can concede" in str(caught.value)


def test_the_rematch_limit_restarts_for_the_absent():
    league = cards(teams="ABCD")
    for home, away in ("AB", "AC", "BD", "AB"):
        league.finish(side(home, 1), side(away))
    hold(league, BOWL, "CD", absent="AB")
    league.finish(side("A", 1), side("B"))


def test_the_commissioner_decides_only_when_cards_are_level_too():
    league = cards(teams="ABC")
    sides = [side("A", 3, stars=2), side("B", 3, staff_upgrades=2), side("C", 3, stars=1)]
    with refused("wrong_winner"):
        league.finish(*sides, tournament=BOWL, winner="C")
    assert league.finish(*sides, tournament=BOWL, winner="B").data["winner"] == "B"


def test_teams_that_join_during_a_tournament_wait_for_the_next():
    league = cards(teams="ABCDEFG")
    kick_off(league, *"ABCD", tournament=BOWL)
    for name in "XY":
        league.add_team(name, "Orcs")
    league.finish(side("A", 1), *map(side, "BCD"))
    with refused("joined_late"):
        hold(league, BOWL, "EFGXY")
    hold(league, BOWL, "EFG")
    assert statuses(league) == [(BOWL, "held")]
    assert sum(map(len, league.show(ListTournaments()).data["divisions"])) == 9


def test_a_tournament_waits_for_its_games():
    league = cards(teams="ABC", calendar=[{"tournament": CUP, "after_games": 1}, BOWL])
    league.finish(side("A", 1), side("B"))
    assert statuses(league) == [(CUP, "after 1 game each"), (BOWL, "after the Chaos Cup")]
    assert league.show(ListTournaments()).next == []
    with refused("not_due") as caught:
        hold(league, CUP, "ABC")
    assert "Still short: C (0)." in str(caught.value)
    assert hold(league, CUP, "AB", absent="C").next == ["tournament list"]
    assert statuses(league) == [(CUP, "held"), (BOWL, "due")]


def test_a_tournament_under_way_is_named_once():
    league = cards(calendar=[CUP, BOWL])
    kick_off(league, tournament=CUP)
    assert statuses(league) == [(CUP, "under way"), (BOWL, "after the Chaos Cup")]
    with refused("tournaments_first", "match_under_way") as caught:
        league.auto(StartPlayoffs())
    assert "Still to finish: Chaos Cup and Dungeonbowl." in str(caught.value)


def test_a_changed_calendar_goes_by_name(nowhere):
    nowhere.text("init", ".", "--rules", "team_manager_cards")
    for name in "AB":
        nowhere.text("team", "new", name, "--list", "Orcs", "--auto")
    nowhere.text("match", "start", "A", "--tournament", BOWL, "--absent", "B", "--auto")
    nowhere.configure(rules=["team_manager_cards"], team_manager_cards={"calendar": [CUP, BOWL]})
    listing = nowhere.data("tournament", "list")["tournaments"]
    assert [(one["name"], one["status"]) for one in listing] == [(BOWL, "held"), (CUP, "due")]


def test_the_restart_of_a_cancelled_match_keeps_its_kind():
    league = cards(teams="ABC")
    kick_off(league, tournament=CUP, absent=["C"])
    [command] = league.auto(CancelMatch(1)).next
    assert shlex.split(command)[2:] == ["A", "B", "--tournament", CUP, "--absent", "C"]
    league.auto(StartMatch(["A", "B"], friendly=True))
    assert league.auto(CancelMatch(2)).next == ["match start A B --friendly"]


def test_three_teams_in_a_drawn_season_are_pointed_to_a_tournament():
    league = cards(teams="ABC")
    league.auto(DrawSchedule())
    with refused("not_scheduled", "team_count") as caught:
        league.start(*"ABC")
    assert "--tournament" in str(caught.value) and "--redraw" not in str(caught.value)


def test_a_tournament_is_no_friendly_and_a_team_at_play_is_not_absent():
    league = cards(teams="ABCD")
    with refused("bad_request"):
        league.finish(*map(side, "ABCD"), tournament=CUP, friendly=True)
    league.start("C", "D")
    with refused("team_busy"):
        hold(league, CUP, "AB", absent="CD")


def test_the_tournament_list_gives_its_winners_and_what_is_next_as_data():
    league = cards(calendar=[CUP, BOWL])
    hold(league, CUP)
    page = league.show(ListTournaments())
    [winner] = page.blocks[0].rows[0][2].value
    assert (winner.kind, winner.value) == ("team", league.team("A").id)
    [start] = page.next
    assert (start.command, start.fields["tournament"]) == ("match start", BOWL)


def test_a_team_that_sits_the_season_out_is_not_wanted_for_a_tournament():
    league = cards(teams="ABC")
    league.command("team rest", team="C")
    with refused("team_resting"):
        hold(league, CUP, "ABC")
    hold(league, CUP, "AB")
    assert statuses(league)[0] == (CUP, "held")
