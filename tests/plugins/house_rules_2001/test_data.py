"""What a program reads in place of the prose."""

import pytest

from commish import DrawSchedule, Refused
from house_rules_2001.challenges import Issue, ListChallenges
from house_rules_2001.market import ListMarket, Release
from house_support import at


def test_the_advice_on_legs_is_a_fix(league):
    with pytest.raises(Refused) as caught:
        league.do(DrawSchedule(3))
    [reason] = caught.value.reasons
    assert (reason.cause, reason.fix) == ("Two teams may meet 2 times a season.", "Pass --legs 2.")


def test_a_challenge_suggests_its_three_answers(league):
    suggested = at(league, Issue("A", "B")).next
    assert suggested == ["challenge accept 1", "challenge forfeit 1", "challenge substitute 1 TEAM"]
    assert [one.fields["id"] for one in suggested] == [1, 1, 1]


def test_the_list_of_challenges_knows_its_teams(league):
    at(league, Issue("A", "B"))
    [row] = league.show(ListChallenges()).blocks[0].rows
    assert row[1] == "A v B"
    assert [part.value for part in row[1].value] == [league.team(name).id for name in "AB"]


def test_the_list_of_free_agents_knows_its_players(league):
    player = league.team("A").player(11)
    [suggested] = league.auto(Release("A", 11)).next
    assert (suggested.command, suggested) == ("market sign", "market sign TEAM 1")
    [row] = league.show(ListMarket()).blocks[0].rows
    assert (row[1].kind, row[1].value) == ("player", player.id)
