"""What stand-in coaches do, and what the plugins measure."""

from random import Random

import pytest

from cards_support import cards
from commish import Buy, DrawSchedule, Fire, Hire
from commish.hooks import autoplay
from commish.testing import side
from house_rules_2001.challenges import Accept, Forfeit, Issue
from house_rules_2001.market import Release, Sign
from house_support import NOON, house
from jaded_pbbl import demand
from jaded_pbbl.inducements import Induce
from jaded_pbbl.market.auctions import Bid, OpenAuction
from jaded_pbbl.market.lots import Lot, market_of
from jaded_pbbl.stars import ForceDispute
from jaded_support import jaded, make_star
from support import adjust, third_edition


def move(league, team="A", seed=0):
    with league.view(NOON) as view:
        return view.decide(autoplay.coach_move, view.league.team(team), Random(seed))


def moves(league, team="A"):
    done = []
    while action := move(league, team):
        league.do(action, auto=True, now=NOON)
        done.append(action)
    return done


def measured(league):
    with league.view() as view:
        return {one.label: one.value for one in view.gather(autoplay.measures)}


def id_of(league, team):
    return league.team(team).id


def injure(league, team, number, *injuries):
    league.apply(lambda ctx: ctx.league.team(team).player(number).injuries.extend(injuries))


@pytest.mark.parametrize(("scene", "players"), [(third_edition, 11), (jaded, 11), (cards, 12)])
def test_a_full_roster(scene, players):
    with scene().view() as view:
        assert view.decide(autoplay.full_roster, view.league.team("A")) == players


def test_every_gap_is_filled_before_any_is_filled_well(league):
    for number in (1, 2, 3):
        league.auto(Fire("A", number))
    adjust(league, "A", "treasury=190k", "apothecary=1")
    assert [hire.position for hire in moves(league)] == ["Blitzer", "Lineman", "Lineman"]


def test_a_full_team_buys_an_apothecary_and_then_saves_for_a_blitzer(league):
    adjust(league, "A", "treasury=130k")
    assert moves(league) == [Buy(id_of(league, "A"), "apothecary")]
    adjust(league, "A", "treasury=90k")
    assert move(league) == Hire(id_of(league, "A"), "Blitzer")


def test_a_cripple_is_replaced(league):
    injure(league, "A", 4, "Smashed Knee")
    assert not any(isinstance(one, Fire) for one in moves(league))
    injure(league, "A", 4, "Damaged Back")
    adjust(league, "A", "treasury=50k")
    assert move(league) == Fire(id_of(league, "A"), league.team("A").player(4).id)


def auction(league, *positions):
    def stock(ctx):
        lots = [Lot(0, "Human", name, 0, 45_000, ctx.now.date()) for name in positions]
        market_of(ctx).carried = lots

    league.apply(stock)
    league.auto(OpenAuction())


def test_a_coach_bids_for_the_best_rookie_and_outbids_a_rival():
    league = jaded()
    auction(league, "Lineman", "Blitzer")
    for team in "AB":
        adjust(league, team, "treasury=50k", "apothecary=1")
    assert moves(league) == [Bid(2, id_of(league, "A"), 45_000)]
    assert moves(league, "B") == [Bid(2, id_of(league, "B"), 50_000)]


def test_money_is_kept_back_for_a_stars_demands():
    league = jaded(first_auction_rolls=0)
    auction(league, "Blitzer")
    make_star(league, "A", 5)
    adjust(league, "A", "treasury=60k", "apothecary=1")
    assert move(league) is None
    adjust(league, "A", "treasury=65k")
    assert isinstance(move(league), Bid)


@pytest.mark.parametrize(
    ("quirks", "fate"),
    [(["Unlucky"], None), (["Unlucky", "Top Dog"], Fire), (["Disillusioned"], ForceDispute)],
)
def test_only_a_star_who_is_worse_than_a_new_player_is_given_up(quirks, fate):
    league = jaded()
    make_star(league, "A", 5, *quirks)
    adjust(league, "A", "treasury=50k")
    assert type(move(league)) is (fate or type(None))
    league.apply(lambda ctx: ctx.league.team("A").player(5).advances.extend(["Block", "Guard"]))
    assert move(league) is None


def test_the_underdog_spends_his_allowance_and_none_of_his_own():
    league = jaded()
    adjust(league, "B", "treasury=+500k")
    league.start("A", "B")
    assert {type(one) for one in moves(league)} == {Induce}
    assert any(player.temporary for player in league.team("A").players)
    assert (league.team("A").treasury, move(league, "B")) == (180_000, None)


def test_jadeds_measures_count_what_happened():
    league = jaded()
    for number in (5, 6, 7):
        make_star(league, "A", number)
    league.apply(lambda ctx: ctx.league.team("A").player(7).rule_out("hurt"))
    league.finish(side("A", 1, winnings=60_000), side("B", 0, winnings=40_000))

    def ask(ctx):
        team = ctx.league.team("A")
        demand(ctx, team, team.player(6), 20_000, "Wage Demand")

    league.apply(ask)
    adjust(league, "A", "treasury=0")
    with league.scripted(contract_dispute=5, bonus=3):  # Showdown Talks, for 30,000
        league.auto(ForceDispute("A", 5))
    expected = {
        "Winnings a team a match": 50_000,
        "Stars a team": 1,
        "Teams with no Star": 0.5,
        "Stars who walked out a team": 0.5,
        "Stars lost for want of money a team": 0.5,
        "Contract Disputes a team": 0.5,
        "Demands that the club could not afford": 0.5,
        "Stars' demands, as a share of winnings": 0.5,
        "Paid to Stars, as a share of winnings": 0.2,
        "Matches missed by Stars": 1 / 3,
        "Win share of the side with more Stars": 1,
        "Win share with no Star against some": 0,
        "Win share with over six Stars against fewer": None,
    }
    found = measured(league)
    assert {label: found[label] for label in expected} == expected
    assert list(found) == list(measured(jaded()))


def test_the_coming_opponent_is_challenged_and_mostly_accepts():
    league = house()
    for team in "ABCD":
        adjust(league, team, "treasury=0")
    league.auto(DrawSchedule())
    with league.view() as view:
        first, second = view.league.schedule(1).rounds[0][0]
    assert moves(league, first) == [Issue(first, second)]
    answers = [move(league, second, seed) for seed in range(300)]
    assert 2 <= answers.count(Forfeit(1)) == 300 - answers.count(Accept(1)) <= 20
    league.do(Forfeit(1), auto=True, now=NOON)
    assert move(league, first) is move(league, second) is None
    found = measured(league)
    assert (found["Challenges a team"], found["Matches forfeited"]) == (0.25, 1)


def test_an_injured_reserve_is_released_and_a_short_team_signs_him():
    league = house()
    for _ in range(2):
        league.auto(Hire("A", "Thrower"))
    injure(league, "A", 4, "Smashed Knee")
    release = move(league)
    assert isinstance(release, Release)
    league.auto(release)
    assert not isinstance(move(league, "B"), Sign)
    league.auto(Fire("B", 1))
    assert move(league, "B") == Sign(id_of(league, "B"), "1")


def test_an_ally_who_costs_fans_must_be_worth_them():
    league = third_edition("mixed_race")
    adjust(league, "A", "treasury=900k", "fan_factor=4")
    league.auto(move(league))
    assert measured(league)["Allies a team"] == 0.5
    assert not getattr(move(league), "from_list", None)
    adjust(league, "A", "fan_factor=5")
    league.auto(move(league))
    found = measured(league)
    assert (found["Allies a team"], found["Fan factor lost to allies a team"]) == (1, 0.5)
