from datetime import timedelta
from random import Random

import pytest

from commish import DrawSchedule, ForfeitMatch, NextSeason, ShowTeam, StartPlayoffs
from house_rules_2001.challenges import (
    Accept,
    Expire,
    Extend,
    Forfeit,
    Issue,
    ListChallenges,
    Substitute,
    Withdraw,
)
from house_rules_2001.simulation.challenges import coach_move
from house_support import (
    BASES,
    NOON,
    at,
    fans,
    house,
    issue,
    play,
    rate,
    rating,
    record,
    retire,
    statuses,
)
from support import adjust, refused


def test_a_challenger_may_be_19_ahead_but_not_20(on_any_base):
    league = on_any_base
    level = rating(league, "B")
    rate(league, "A", level + 19)
    rate(league, "C", level + 20)
    assert issue(league, "A", "B") == 1
    with refused("rating_gap"):
        issue(league, "C", "B")
    assert issue(league, "B", "C") == 2


def test_the_gap_does_not_bind_a_challenger_on_200(on_any_base):
    rate(on_any_base, "A", 199)
    with refused("rating_gap"):
        issue(on_any_base)
    rate(on_any_base, "A", 200)
    assert issue(on_any_base) == 1


def test_or_by_option_when_the_challenged_team_is_on_200():
    league = house(gap_waived_for="challenged")
    rate(league, "A", 250)
    rate(league, "B", 199)
    with refused("rating_gap"):
        issue(league)
    rate(league, "B", 200)
    assert issue(league) == 1


def test_one_challenge_each_way_in_a_season(on_any_base):
    league = on_any_base
    issue(league)
    with refused("already_challenged"):
        issue(league)
    play(league, "AB", "AC", "BD")
    for name in "AB":
        rate(league, name, 180)
    with refused("already_challenged"):
        issue(league)
    issue(league, "B", "A")
    play(league, "AB")
    assert statuses(league) == ["played", "played"]
    league.auto(NextSeason())
    for name in "AB":
        rate(league, name, 300)
    issue(league)
    assert statuses(league) == ["open"]


def test_the_return_challenge_waits_for_other_games(league):
    play(league, "AB")
    with refused("twice_running"):
        issue(league, "B", "A")


def test_whom_nobody_can_challenge(league):
    adjust(league, "B", "coach=Coach of A")
    retire(league, "C")
    for opponent, code in (("A", "bad_teams"), ("B", "same_coach"), ("C", "team_retired")):
        with refused(code):
            issue(league, "A", opponent)
    league.auto(StartPlayoffs(2))
    with refused("season_closed"):
        issue(league, "A", "D")


def test_under_a_schedule_only_an_open_fixture_can_be_challenged_for(league):
    league.auto(DrawSchedule(1))
    play(league, "AB", "AC", "BD")
    with refused("not_scheduled"):
        issue(league, "B", "A")
    assert issue(league, "D", "A") == 1


@pytest.mark.parametrize(
    ("answer", "status"), [(Accept(1), "accepted"), (Substitute(1, "C"), "substituted")]
)
def test_an_answer_is_in_time_at_24_hours_and_not_a_second_later(league, answer, status):
    issue(league)
    with refused("too_late"):
        at(league, answer, hours=24, seconds=1)
    at(league, answer, hours=24)
    assert at(league, Expire(), days=9).data == {"forfeited": []}
    assert statuses(league, days=9) == [status]


def test_silence_is_a_forfeit_only_after_24_hours(on_any_base):
    league = on_any_base
    issue(league)
    assert at(league, Expire(), hours=24).data == {"forfeited": []}
    assert statuses(league, hours=24) == ["open"]
    assert statuses(league, hours=24, seconds=1) == ["overdue"]
    assert at(league, Expire(), hours=24, seconds=1).data == {"forfeited": [1]}
    assert (record(league, "A"), record(league, "B")) == ((1, 1, 0), (1, 0, 2))
    assert at(league, Expire(), days=3).data == {"forfeited": []}


def test_an_answer_entered_late_counts_from_when_it_was_given(league):
    issue(league)
    for answered, code in (
        ("2001-10-02T12:01", "too_late"),
        ("2001-10-02T12:00-01:00", "too_late"),
        ("2001-10-01T11:59", "bad_value"),
        ("2001-10-09T12:00", "bad_value"),
        ("yesterday", "bad_value"),
    ):
        with refused(code):
            at(league, Accept(1, answered=answered), days=3)
    at(league, Accept(1, answered="2001-10-02T12:00"), days=3)
    assert statuses(league, days=3) == ["accepted"]


def test_it_may_have_come_in_the_minute_of_the_challenge(league):
    at(league, Issue("A", "B"), seconds=40)
    at(league, Accept(1, answered="2001-10-01T12:00"), days=3)
    assert statuses(league) == ["accepted"]


@pytest.mark.parametrize(("asked", "deadline"), [(1, 34), (30, 40)])
def test_an_extension_runs_from_the_deadline_or_else_from_now(league, asked, deadline):
    issue(league)
    at(league, Extend(1, 10), hours=asked)
    assert statuses(league, hours=deadline) == ["open"]
    assert statuses(league, hours=deadline, seconds=1) == ["overdue"]


def test_forfeiting_a_challenge_has_the_usual_penalties(on_miniatures):
    league = on_miniatures
    issue(league)
    issue(league, "B", "A")
    at(league, Forfeit(1))
    assert (record(league, "B"), fans(league)) == ((1, 0, 2), [5, 4])
    assert statuses(league) == ["forfeited", "open"]
    league.undo()
    assert (statuses(league), fans(league)) == (["open", "open"], [5, 5])


def test_a_substitute_plays_whatever_his_rating_and_uses_the_challenge_up(league):
    rate(league, "A", 150)
    rate(league, "B", 150)
    issue(league)
    at(league, Substitute(1, "C"))
    play(league, "CA")
    assert statuses(league) == ["played"]
    rate(league, "B", 190)
    with refused("already_challenged"):
        issue(league)


def test_who_cannot_be_a_substitute():
    league = house(teams="ABCDEF")
    adjust(league, "C", "coach=Coach of B")
    adjust(league, "D", "coach=Coach of A")
    play(league, "EA")
    retire(league, "F")
    issue(league)
    codes = {"A": "bad_teams", "E": "twice_running", "F": "team_retired"}
    for team in "ABCDEF":
        with refused(codes.get(team, "same_coach")):
            at(league, Substitute(1, team))


def test_a_substitute_who_backs_out_pays_for_it(league):
    issue(league)
    at(league, Substitute(1, "C"))
    at(league, Forfeit(1))
    assert [record(league, name) for name in "BC"] == [(0, 0, 0), (1, 0, 2)]


def test_withdrawing_gives_it_back_unless_a_substitute_was_found(league):
    issue(league)
    at(league, Withdraw(1))
    with refused("challenge_closed"):
        at(league, Accept(1))
    with refused("unknown_challenge"):
        at(league, Accept(2))
    at(league, Substitute(issue(league), "C"))
    at(league, Withdraw(2))
    with refused("already_challenged"):
        issue(league)


def test_a_match_settles_the_accepted_challenge_and_a_friendly_settles_none(league):
    issue(league)
    at(league, Accept(issue(league, "B", "A")))
    play(league, "AB", friendly=True)
    assert statuses(league) == ["open", "accepted"]
    play(league, "AC", "BD")
    league.auto(ForfeitMatch("B", "A"))
    assert statuses(league) == ["open", "forfeited"]


def test_one_that_has_become_illegal_cannot_be_answered_and_lapses(league):
    issue(league)
    issue(league, "B", "A")
    play(league, "AB")
    for answer in (Accept(2), Forfeit(2)):
        with refused("twice_running"):
            at(league, answer)
    with league.view(NOON) as view:
        assert not isinstance(coach_move(view, view.league.team("A"), Random(0)), Accept)
    at(league, Expire(), days=2)
    assert (statuses(league), record(league, "A")) == (["played", "lapsed"], (1, 1, 0))


def test_a_left_over_challenge_cannot_settle_a_play_off_tie(league):
    issue(league)
    at(league, StartPlayoffs(2))
    for answer in (Accept(1), Forfeit(1)):
        with refused("season_closed"):
            at(league, answer)
    assert "Must answer" not in str(league.show(ShowTeam("B")).data)
    assert "Expires: challenge 1" in league.auto(NextSeason(drop_unplayed=True)).text


def test_a_retirement_ends_the_teams_challenges(league):
    at(league, Accept(issue(league)))
    issue(league, "B", "C")
    issue(league, "C", "D")
    retire(league, "B")
    assert statuses(league) == ["lapsed", "lapsed", "open"]


def test_expiry_passes_over_a_team_that_is_playing(league):
    issue(league)
    issue(league, "A", "C")
    league.start("B", "D")
    assert at(league, Expire(), days=2).data == {"forfeited": [2]}
    assert statuses(league, days=2) == ["overdue", "forfeited"]


def test_the_list_says_who_may_challenge_whom_and_why_not(league):
    issue(league)
    rate(league, "A", 120)
    rate(league, "D", 101)
    data = league.show(ListChallenges("A"), NOON).data
    assert data["challenges"][0]["deadline"] == NOON + timedelta(hours=24)
    found = {
        one["opponent"]: (one["allowed"], len(one["reasons"])) for one in data["may_challenge"]
    }
    assert found == {"B": (False, 2), "C": (False, 1), "D": (True, 0)}
    assert "Must answer challenge 1" in str(league.show(ShowTeam("B")).data)


def test_the_numbers_are_options():
    league = house(challenges_per_opponent=2, response_hours=48, rating_gap=30)
    rate(league, "A", 129)
    issue(league)
    issue(league)
    with refused("already_challenged"):
        issue(league)
    assert statuses(league, hours=48) == ["open", "open"]


@pytest.mark.parametrize("base", BASES)
def test_switched_off(base):
    league = house(base, "AB", off=["challenges"])
    for action in (Issue("A", "B"), Accept(1), Forfeit(1), Withdraw(1), Expire()):
        with refused("section_off"):
            at(league, action)
    assert league.show(ListChallenges()).data["may_challenge"] == []
