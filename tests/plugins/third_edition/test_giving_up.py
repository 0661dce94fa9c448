"""Every way of giving up meets the same terms. B always gives up, to A."""

import pytest

from commish import FinishMatch, ForfeitMatch, PlayCard, RecordCasualty, StartPlayoffs
from commish.engine.composition import Composition
from commish.testing import Sandbox, side
from support import HUMANS, adjust, third_edition

HOUSE = "house_rules_2001"


@pytest.fixture(params=[(), (HOUSE,)], ids=["alone", "with the 2001 rules"])
def league(request):
    return third_edition(*request.param)


def give_up(league, how, able):
    if how == "concession":
        rolled = {"winnings": 0}
        league.finish(side("A", 1, **rolled), side("B", conceded=True, able_players=able, **rolled))
        return
    for number in range(able + 1, 12):
        adjust(league, "B", "misses=1", player=number)
    league.auto(ForfeitMatch("B", "A"))


def medals(team):
    """The first player's SPPs, less those of any MVP."""
    player = team.player(1)
    return player.experience - 5 * player.career.get("mvps", 0)


@pytest.mark.parametrize("how", ["concession", "forfeit"])
@pytest.mark.parametrize(("able", "prize", "medal"), [(3, 0, 0), (2, 150_000, 5)])
def test_only_a_team_below_three_players_keeps_its_prize_and_medals(
    league, how, able, prize, medal
):
    league.auto(StartPlayoffs(trophy="Blood Bowl"))
    give_up(league, how, able)
    winner, loser = league.team("A"), league.team("B")
    assert (loser.treasury - 300_000, medals(loser)) == (prize, medal)
    assert (winner.treasury - 300_000, medals(winner)) == (350_000, 5)


@pytest.mark.parametrize("how", ["concession", "forfeit"])
@pytest.mark.parametrize(("able", "share"), [(3, 0), (2, 150_000)])
def test_and_its_share_of_a_pot(league, how, able, share):
    league.auto(StartPlayoffs(trophy="Chaos Cup"))
    with league.scripted(pot=35 + 20):
        give_up(league, how, able)
    assert [league.team(name).treasury - 300_000 for name in "AB"] == [200_000, share]


@pytest.fixture(params=["match card", "report"])
def concede(request, league):
    """B plays a card and concedes. Each side's own winnings are 30,000."""

    def concede(card, able=3, lines=None, script=None, **details):
        loser = side("B", 1, lines, conceded=True, able_players=able, fan_factor_change=0)
        if able < 3:
            loser["mvp"] = 11
        league.start("A", "B")
        with league.scripted(winnings=[3, 3], **(script or {})):
            if request.param == "match card":
                league.auto(PlayCard("B", card, details))
            else:
                loser["cards"] = [{"name": card, **details}]
            league.finish(side("A", fan_factor_change=0), loser, gate=15_000)
        return league.team("B")

    return concede


@pytest.mark.parametrize(
    ("card", "details"),
    [
        ("Robbed", {}),
        ("Will", {"roll": 6}),
        ("Merchandising", {}),
        ("Charity Match", {}),
        ("Hall of Fame", {}),
        ("A Large Donation", {"choice": "B"}),
        ("Inspiration", {"player": [1]}),
    ],
)
def test_no_card_brings_money_fans_or_an_mvp_to_a_team_that_concedes(
    league, concede, card, details
):
    team = concede(card, **details)
    assert (team.treasury, team.has("fan_factor")) == (300_000, 4)
    assert not any(player.experience or player.career.get("mvps") for player in team.players)
    assert league.team("A").treasury >= 340_000


def test_cards_still_work_for_a_team_that_concedes_freely(concede):
    assert concede("Robbed", able=2).treasury == 300_000 + 30_000 + 40_000


def test_an_improvement_goes_with_the_inspiration_that_earned_it(league):
    for number in (1, 2, 3):
        adjust(league, "B", "experience=3", player=number)
    league.start("A", "B")
    with league.scripted(star_player_roll=[(5, 6), (1, 2), (5, 6)], skill="Block"):
        for number in (1, 2, 3):
            league.auto(PlayCard("B", "Inspiration", {"player": [number]}))
    league.finish(side("A"), side("B", 1, {3: {"touchdowns": 1}}, conceded=True))
    found = [(p.experience, p.stats["ag"], p.skills) for p in league.team("B").players[:3]]
    assert found == [(3, 3, []), (3, 3, []), (6, 4, [])]  # his touchdown earns it anyway


@pytest.mark.parametrize("route", ["match casualty", "report", "rolled", "prompts"])
@pytest.mark.parametrize(("hurt", "treasury"), [(8, 300_000), (9, 330_000)])
def test_casualties_show_that_a_concession_was_free(league, route, hurt, treasury):
    numbers, script = range(1, hurt + 1), {"winnings": [3, 3]}
    lines = {n: {"injury": "roll" if route == "rolled" else "badly hurt"} for n in numbers}
    with league.scripted(gate=[5, 5]):
        league.start("A", "B")
    if route == "match casualty":
        for number in numbers:
            league.auto(RecordCasualty("B", number, lines.pop(number)))
    if route == "prompts":
        script |= {"conceded": ["no", "yes"], "hurt": ["none", tuple(numbers)]}
    with league.scripted(**script):
        if route == "prompts":
            league.auto(FinishMatch(match=1, score="0-0"))
        else:
            league.finish(side("A"), side("B", 0, lines, conceded=True))
    assert league.team("B").treasury == treasury


@pytest.mark.parametrize(("how", "able"), [("concession", 3), ("forfeit", 2)])
def test_a_final_from_an_earlier_release_replays_as_it_was(monkeypatch, tmp_path, how, able):
    with monkeypatch.context() as then:
        defaults = Composition.__init__.__defaults__
        then.setattr(Composition.__init__, "__defaults__", (*defaults[:-1], "0.2.0"))
        with Sandbox.create(tmp_path, ["third_edition"]) as league:
            for name in "AB":
                league.add_team(name, "Human", **HUMANS)
            slip = adjust(league, "A", "cheerleaders=1").entry
            league.auto(StartPlayoffs(trophy="Blood Bowl"))
            give_up(league, how, able)
    with Sandbox.open(tmp_path) as league:
        league.void(slip, auto=True)
        team = league.team("B")
        assert (team.treasury, medals(team)) == ((450_000, 5) if able == 3 else (300_000, 0))
