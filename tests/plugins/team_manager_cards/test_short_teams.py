"""Too few players: during a game, before one, and for a tournament."""

import pytest

from cards_support import cards, cash, games, kick_off, mvps
from commish import (
    CancelMatch,
    DrawSchedule,
    FinishMatch,
    ForfeitMatch,
    Hire,
    RecordCasualty,
    Retire,
    StartPlayoffs,
)
from commish.testing import broken_invariants, side
from support import adjust, refused
from team_manager_cards.tournaments import ListTournaments

BOWL = "Dungeonbowl"


def strains(numbers, injury="Groin Strain"):
    return {number: {"injury": injury} for number in numbers}


def first(number):
    return range(1, number + 1)


def hurt(league, numbers, team="A"):
    for number in numbers:
        league.auto(RecordCasualty(team, number, extra={"injury": "Groin Strain"}))


def with_bench(league, size):
    adjust(league, "A", f"treasury=+{50 * size}")
    for _ in range(size):
        league.auto(Hire("A", "Lineman"))


@pytest.mark.parametrize(("injured", "winner"), [(6, "A"), (7, "B"), (8, "B")])
@pytest.mark.parametrize("route", ["elsewhere", "started", "half by command", "prompts"])
def test_a_deck_under_six_forfeits_by_every_route(league, route, injured, winner):
    recorded = 4 if route == "half by command" else 0
    if route != "elsewhere":
        kick_off(league)
        hurt(league, first(recorded))
    numbers = first(injured)[recorded:]
    if route == "prompts":
        typed = " ".join(map(str, numbers))
        with league.scripted(hurt=[typed, "none"], injury=["Groin Strain"] * injured):
            outcome = league.auto(FinishMatch(score="40-10"))
    else:
        outcome = league.finish(side("A", 40, strains(numbers)), side("B", 10))
    earned = [80, 20] if winner == "A" else [50 + 80, 100 + 20]
    assert (outcome.data["winner"], [money - 60 for money in cash(league)]) == (winner, earned)


def test_a_forced_forfeit_brings_no_improvements(league):
    league.finish(side("A", 40, strains(first(7), "roll"), team_upgrades=1), side("B"))
    assert not any(mvps(league))


@pytest.mark.parametrize(
    ("bench", "injured", "keys", "winner"),
    [
        (2, first(8), {}, "A"),
        (2, first(9), {}, "B"),
        (2, [*first(7), 13, 14], {}, "B"),
        (0, first(8), {"stars": 2}, "A"),
        (0, first(8), {"stars": 1}, "B"),
        (0, first(7), {"induced": {"stars": 1}}, "A"),
    ],
)
def test_substitutes_and_stars_count_in_a_report(league, bench, injured, keys, winner):
    with_bench(league, bench)
    adjust(league, "B", "treasury=+70")
    report = side("A", 40, strains(injured), **keys)
    assert league.finish(report, side("B", 10)).data["winner"] == winner


def test_those_who_miss_the_game_or_did_not_play_are_not_among_the_six(league):
    adjust(league, "A", "misses=1", player=12)
    lines = strains(first(5)) | {11: {"absent": True}}
    assert league.finish(side("A", 40, lines), side("B")).data["winner"] == "B"


def test_a_short_deck_wins_no_tournament():
    league = cards(teams="ABC")
    sides = side("A", 40, strains(first(7))), side("B", 20), side("C", 10)
    assert league.finish(*sides, tournament=BOWL).data["winner"] == "B"


def test_two_short_decks_in_the_blood_bowl_must_say_which_was_first(league):
    league.auto(StartPlayoffs())
    with refused("needs_winner") as caught:
        league.finish(*(side(name, 9, strains(first(7))) for name in "AB"))
    assert "conceded = true" in str(caught.value)
    sides = side("A", 9, strains(first(7)), conceded=True), side("B", 9, strains(first(7)))
    assert league.finish(*sides).data["winner"] == "B"


def test_cancelling_is_no_way_out_of_the_forfeit(league):
    kick_off(league)
    hurt(league, first(7))
    with refused("must_forfeit"):
        league.auto(CancelMatch(1))
    league.undo()
    league.auto(CancelMatch(1))


def test_a_report_cannot_start_with_nine(league):
    with refused("cannot_field"):
        league.finish(side("A", 1, {n: {"absent": True} for n in first(3)}), side("B"))
    league.finish(side("A", 1, {n: {"absent": True} for n in first(2)}), side("B"))


def test_a_substitute_is_hurt_only_after_he_has_come_on(league):
    with_bench(league, 1)
    kick_off(league)
    with refused("not_in_deck"):
        hurt(league, [13])
    with refused("not_in_deck"):
        league.finish(side("A", 1, strains([13])), side("B"))
    league.finish(side("A", 1, strains([1, 13])), side("B"))


def test_a_line_for_nobody_is_still_a_plain_refusal(league):
    with refused("unknown_player"):
        league.finish(side("A", 1, strains([*first(7), 99])), side("B"))


def ruin(league, team="A"):
    """Nine players and $20."""

    def rule(ctx):
        ruined = ctx.league.team(team)
        for player in ruined.players[:3]:
            ctx.release(ruined, player, "dead")

    league.apply(rule)
    adjust(league, team, "treasury=20")


def can_start(league):
    with league.view() as view:
        return view.can_start(view.league.team("A"))


def test_ten_fit_players_can_start(league):
    for number in first(3):
        assert can_start(league)
        adjust(league, "A", "misses=1", player=number)
    assert not can_start(league)


def test_a_ruined_team_forfeits_its_way_back(league):
    ruin(league)
    assert not can_start(league) and not broken_invariants(league)
    assert "must hire before their next game" in league.auto(ForfeitMatch("A", "B")).text
    league.auto(Hire("A", "Lineman"))
    games(league, "AB")


def test_or_it_retires(league):
    ruin(league)
    league.auto(Retire("A"))


def test_ruined_teams_hold_up_neither_a_tournament_nor_the_blood_bowl():
    date = {"tournament": BOWL, "after_games": 1}
    league = cards(teams="ABCDEF", calendar=[date], max_tournament_teams=3)
    ruin(league, "A")
    ruin(league, "B")
    games(league, "CD", "EF")
    starts = [start.fields for start in league.show(ListTournaments()).next]
    assert sorted(name for start in starts for name in start.get("absent", [])) == ["A", "B"]
    league.finish(side("C", 1), side("D"), tournament=BOWL, absent=["A"])
    league.finish(side("E", 1), side("F"), tournament=BOWL, absent=["B"])
    league.auto(StartPlayoffs(teams=2, without=list("CDEF")))
    assert league.auto(ForfeitMatch("A", "B")).data["winner"] == "B"


@pytest.mark.parametrize("draw", [True, False])
def test_a_tournament_does_not_wait_for_games_that_cannot_be_played(draw):
    league = cards(teams="ABC", calendar=[{"tournament": BOWL, "after_games": 4}])
    if draw:
        league.auto(DrawSchedule(2))
    games(league, "AB")
    league.auto(Retire("C"))
    with refused("not_due"):
        games(league, "AB", tournament=BOWL)
    assert f"The {BOWL} is due" in league.finish(side("A"), side("B")).text
    games(league, "AB", tournament=BOWL)
    league.auto(StartPlayoffs())


@pytest.mark.parametrize(("overlays", "pay"), [((), 50), (("house_rules_2001",), 0)])
@pytest.mark.parametrize("came", ["", "A", "AB", "ABC"])
def test_an_absentee_is_paid_alike_however_many_came(overlays, pay, came):
    league = cards(*overlays, teams="ABCD")
    adjust(league, "D", "misses=1", player=1)
    league.start(*"ABCD", tournament=BOWL, absent=[name for name in "ABCD" if name not in came])
    if len(came) > 1:
        league.finish(*(side(name, fans) for fans, name in enumerate(came)))
    assert (cash(league, "D"), league.team("D").player(1).misses) == ([60 + pay], 0)


@pytest.mark.parametrize("came", ["", "AB"])
def test_an_absentee_with_two_fit_players_is_paid_under_the_2001_rules(came):
    league = cards("house_rules_2001", teams="ABCD")
    for number in range(3, 13):
        adjust(league, "D", "misses=1", player=number)
    league.start(*"ABCD", tournament=BOWL, absent=[name for name in "ABCD" if name not in came])
    if came:
        league.finish(side("A", 1), side("B", 2))
    assert cash(league, "D") == [60 + 50]


@pytest.mark.parametrize("injured", "AB")
def test_nothing_is_induced_once_the_game_is_under_way(league, injured):
    adjust(league, "B", "treasury=500")
    kick_off(league)
    league.auto(RecordCasualty(injured, 1, extra={"injury": "Groin Strain"}))
    with refused("too_late"):
        league.command("match induce", team="A", what="Star Player")


def test_a_pitch_invasion_comes_before_the_first_round(league):
    adjust(league, "B", "treasury=500")
    with league.scripted(kickoff="x x", roll_off=["blank", "blank"]):
        league.start("A", "B")
    assert league.command("match induce", team="A", what="Dok").data["left"] == 440 - 20
