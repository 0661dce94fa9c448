"""Waiting questions survive a correction, and a late report counts at once."""

from datetime import date, datetime

import pytest

from commish import Buy, FinishMatch, NextSeason, StartMatch
from commish.testing import broken_invariants, side
from support import adjust, refused, report, third_edition

SIX_POINTS = side("A", 2, {1: {"touchdowns": 2}}, mvp=5)


@pytest.fixture
def league():
    return third_edition(teams="ABCD")


def finish(league, *sides, now=None, **keys):
    """With nothing taken by default."""
    return league.do(FinishMatch(report(*sides, **keys)), now=now)


def test_an_unpicked_skill_survives_amend_void_and_undo(league):
    other = finish(league, side("C", 1, mvp=5), side("D", mvp=5)).entry
    [job] = finish(league, SIX_POINTS, side("B", mvp=5)).waiting
    bought = league.auto(Buy("C", "cheerleader")).entry

    assert league.amend(other, report(side("C", 2, mvp=5), side("D", mvp=5))).waiting == []
    league.void(bought)
    for _ in range(3):
        [still] = league.pending()
        assert (still.id, still.question) == (job.id, job.question)
        league.undo()
    league.answer(job.id, job.question.options[-1])
    assert league.team("A").player(1).advances == job.question.options[-1:]
    assert league.pending() == broken_invariants(league) == []


def test_a_skill_that_is_no_longer_earned_is_no_longer_asked_for_until_that_is_undone(league):
    outcome = finish(league, SIX_POINTS, side("B", mvp=5))
    amended = league.amend(outcome.entry, report(side("A", 2, mvp=5), side("B", mvp=5)))
    assert league.pending() == [] and "No longer waiting" in amended.text
    league.undo()
    assert [job.id for job in league.pending()] == [outcome.waiting[0].id]


def test_an_unanswered_start_survives_and_is_put_as_it_now_arises(league):
    bought = league.auto(Buy("A", "apothecary")).entry
    [job] = league.do(StartMatch(["A", "B"])).waiting
    assert "250,000" in job.question.prompt
    league.void(bought)
    [still] = league.pending()
    assert still.id == job.id and "300,000" in still.question.prompt
    assert league.answer(job.id, auto=True).data["id"] == 1


def test_only_an_undo_that_a_waiting_command_depends_on_is_refused(league):
    league.auto(Buy("A", "cheerleader"))
    league.auto(Buy("C", "cheerleader"))
    league.do(StartMatch(["A", "B"]))
    league.undo()
    with refused("action_waiting"):
        league.undo()


def test_a_waiting_command_that_no_longer_holds_says_so_and_holds_nobody(league):
    league.do(StartMatch(["A", "D"]))
    league.void(4)
    [job] = league.pending()
    assert "As things now stand" in job.problem
    league.auto(Buy("A", "cheerleader"))


def test_a_late_report_is_in_the_table_before_its_skill_is_picked(league):
    for team in "ABC":
        adjust(league, team, "treasury=0")
    league.start("A", "C")  # with no money, A is offered no freebooter
    later = side("A", 2, {2: {"touchdowns": 2}}, mvp=6)
    with league.scripted(star_player_roll=(2, 3), skill="Tackle"):
        league.finish(later, side("C", mvp=5), played="2001-10-20")

    late = finish(league, SIX_POINTS | {"winnings": 90_000}, side("B", mvp=5), played="2001-10-10")
    [job] = late.waiting
    assert job.action == "team improve" and "#1" in job.question.prompt
    assert league.standings()[0].points == 6
    assert league.amend(match=2, auto=True).data["changes"] == []

    league.answer(job.id, pick := job.question.options[-1])
    assert [player.advances for player in league.team("A").players[:2]] == [[pick], ["Tackle"]]
    assert league.amend(match=2, auto=True).data["changes"] == []
    league.undo()
    league.undo()
    assert league.standings()[0].points == 6 and len(league.pending()) == 1


def test_a_late_match_can_be_told_without_a_file(league):
    league.finish(side("A"), side("C"), played="2001-10-20")
    league.auto(FinishMatch(teams=["A", "B"], score="1-0", played=date(2001, 10, 10)))
    with league.view() as view:
        assert [result.played.day for result in view.league.results()] == [10, 20]


@pytest.mark.parametrize("teams", ["AB", "CD"], ids=["who have played", "who have not"])
def test_a_date_months_before_the_first_match_is_refused_unless_waived(league, teams):
    league.finish(side("A"), side("B"), played="2001-10-20")
    slip = FinishMatch(report(*map(side, teams), played="2000-10-27"))
    with refused("early_date"):
        league.auto(slip)
    league.do(slip, auto=True, waive="early_date", why="it really was last year")
    assert league.amend(match=2, auto=True).data["changes"] == []


def test_an_amended_date_is_checked_too(league):
    league.finish(side("A"), side("B"), played="2001-10-20")
    league.finish(side("A"), side("B"), played="2001-10-27")
    with refused("early_date"):
        league.amend(match=2, report=report(side("A"), side("B"), played="2000-10-27"))


def seasons(league):
    with league.view() as view:
        return {str(result.played): result.season for result in view.league.results()}


def test_old_games_entered_in_order_stay_in_the_seasons_that_they_were_entered_in(league):
    league.finish(side("A"), side("B"), played="2001-10-20")
    league.auto(NextSeason())
    league.finish(side("C"), side("D"), played="2002-03-01")
    league.finish(side("C"), side("D"), played="2001-10-15")
    assert seasons(league) == {"2001-10-20": 1, "2001-10-15": 1, "2002-03-01": 2}


def test_a_report_from_before_the_season_turned_goes_in_that_season(league):
    finish(league, side("A", mvp=1), side("B", mvp=1), now=datetime(2001, 10, 20))
    league.do(NextSeason(), auto=True, now=datetime(2001, 12, 1))
    for played in ("2001-11-15", "2001-12-03"):
        league.do(
            FinishMatch(report(side("C"), side("D"), played=played)),
            auto=True,
            now=datetime(2001, 12, 5),
        )
    assert seasons(league) == {"2001-10-20": 1, "2001-11-15": 1, "2001-12-03": 2}
