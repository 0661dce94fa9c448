import pytest

from commish import NextSeason
from house_rules_2001.market import ListMarket, Release, Sell, Sign
from house_support import CARDS, JADED, MINIATURES, cash, house, retire
from invariants import check_books
from jaded_pbbl.market.trades import MakeTrade
from jaded_support import make_star, market
from support import adjust, refused

LINEMAN = 11  # 50,000 on either base


def sizes(league, teams="AB"):
    return [len(league.team(name).players) for name in teams]


def agents(league):
    return [(one["id"], one["minimum"]) for one in league.show(ListMarket()).data]


@pytest.mark.parametrize(
    ("spps", "injuries", "least"),
    [
        (0, "", 50_000),
        (1, "", 60_000),
        (5, "", 60_000),
        (6, "", 70_000),
        (13, "", 80_000),
        (13, "Smashed Knee", 60_000),
        (13, "Broken Neck", 60_000),
        (13, "Broken Ribs", 80_000),
        (13, "Smashed Knee,Smashed Knee,Smashed Hip", 20_000),
        (0, "Smashed Knee,Smashed Hip", 10_000),
        (0, "Smashed Knee,Smashed Hip,Broken Neck", 10_000),
        # The third leaves AG at 1, so it takes nothing off.
        (50, "Broken Neck,Broken Neck,Broken Neck", 110_000),
    ],
)
def test_the_least_price(league, spps, injuries, least):
    adjust(league, "A", f"experience={spps}", "rolls=9", f"injuries={injuries}", player=LINEMAN)
    with refused("price_too_low"):
        league.auto(Sell("A", LINEMAN, "B", least - 1))
    assert league.auto(Sell("A", LINEMAN, "B")).data["price"] == least
    assert cash(league) == [300_000 + least - 10_000, 300_000 - least]


def test_a_sale_moves_the_player_as_he_is_and_the_seller_pays_the_fee(on_miniatures):
    league, [start, _] = on_miniatures, cash(on_miniatures)
    adjust(league, "A", "experience=3", "name=Hob", "misses=1", "skills=+Block", player=LINEMAN)
    league.auto(Sell("A", LINEMAN, "B", 90_000))
    hob = league.team("B").player("Hob")
    assert (hob.number, hob.experience, hob.misses, hob.skills) == (12, 3, 1, ["Block"])
    assert (cash(league), sizes(league)) == ([start + 80_000, start - 90_000], [10, 12])
    check_books(league)


def test_sales_that_cannot_be(league):
    league.add_team("O", "Orc")
    adjust(league, "O", "treasury=100k")
    adjust(league, "C", "coach=Coach of A")
    retire(league, "D")
    before = league.documents()
    for sale, code in (
        (Sell("A", 1, "A"), "bad_teams"),
        (Sell("A", 1, "B", 300_001), "cannot_afford"),
        (Sell("A", 1, "C"), "same_coach"),
        (Sell("A", 1, "D"), "team_retired"),
        (Sell("A", 1, "O"), "not_on_list"),
        (Sell("A", 40, "B"), "unknown_player"),
    ):
        with refused(code):
            league.auto(sale)
    assert league.documents() == before


def test_nobody_moves_during_a_match(league):
    league.auto(Release("C", 1))
    league.start("A", "B")
    for move in (Sell("A", 1, "C"), Sell("C", 2, "A"), Release("A", 1), Sign("A", "1")):
        with refused("team_busy"):
            league.auto(move)


def test_the_buyer_needs_room():
    league = house(base_options={"max_players": 11})
    league.auto(Release("A", 1))
    for move in (Sell("A", 2, "B"), Sign("B", "1")):
        with refused("roster_full"):
            league.auto(move)


def test_a_free_agent_leaves_at_once_and_is_paid_for_when_signed(on_miniatures):
    league, [start, _] = on_miniatures, cash(on_miniatures)
    adjust(league, "A", "experience=1", player=LINEMAN)
    league.auto(Release("A", LINEMAN))
    assert (sizes(league), cash(league), agents(league)) == ([10, 11], [start] * 2, [(1, 60_000)])
    league.auto(NextSeason())
    with refused("price_too_low"):
        league.auto(Sign("B", "1", 59_999))
    league.auto(Sign("B", "1", 70_000))
    assert (sizes(league), agents(league)) == ([10, 12], [])
    assert cash(league) == [start + 60_000, start - 70_000]
    check_books(league)


def test_he_signs_for_a_new_team_under_another_coach(league):
    adjust(league, "B", "coach=Coach of A")
    league.auto(Release("A", 1))
    with refused("own_free_agent"):
        league.auto(Sign("A", "1"))
    with refused("same_coach"):
        league.auto(Sign("B", "1"))


def test_he_can_be_signed_after_his_old_team_retires(league):
    league.auto(Release("A", 1))
    retire(league, "A")
    with refused("price_too_low"):
        league.auto(Sign("B", "1", 49_999))
    league.auto(Sign("B", "1"))
    assert (cash(league, "B"), sizes(league, "B")) == ([250_000], [12])


def test_a_name_must_fit_just_one_free_agent(league):
    for team, number in (("A", 7), ("B", 7), ("B", 8)):
        league.auto(Release(team, number))
    for typed in ("Lineman 7", "7", "Nobody"):
        with refused("unknown_free_agent"):
            league.auto(Sign("C", typed))
    league.auto(Sign("C", "lineman 8"))
    assert [id for id, _ in agents(league)] == [1, 2]


def test_the_numbers_are_options():
    league = house(price_per_point=1000, price_step=5000, injury_discount=10_000, transaction_fee=0)
    adjust(league, "A", "experience=11", "rolls=9", "injuries=Smashed Knee", player=1)
    league.auto(Sell("A", 1, "B"))
    assert cash(league) == [355_000, 245_000]


def test_jadeds_trades_are_bound_too():
    league = house(JADED)  # A Journeyman Pro has 6 EPs, so a Lineman is 70,000 at least.
    with refused("no_swaps"):
        league.auto(MakeTrade("A", "B", ["11"], ["10"]))
    for give, get in ((["11"], ["69k"]), (["11", "20k"], ["89k"]), (["10", "11"], ["139k"])):
        with refused("price_too_low"):
            league.auto(MakeTrade("A", "B", give, get))
    league.auto(MakeTrade("B", "A", ["140k"], ["10", "11"]))
    assert (cash(league), sizes(league)) == ([300_000, 40_000], [9, 13])


def test_a_jaded_loan_is_no_sale():
    league = house(JADED)
    league.auto(MakeTrade("A", "B", ["11"], matches=2))
    assert (cash(league), sizes(league)) == ([180_000] * 2, [10, 12])
    for move in (Sell("B", 12, "C"), Release("B", 12)):
        with refused("on_loan"):
            league.auto(move)


def test_selling_a_jaded_star_moves_both_sets_of_fans():
    league = house(JADED)
    make_star(league, "A", LINEMAN, eps=6)
    with league.scripted() as asked:
        assert league.auto(Sell("A", LINEMAN, "B")).data["price"] == 70_000
    labels = [question.label for question in asked]
    assert labels.count("losing a star") == labels.count("signing a star") == 1


def test_a_released_jaded_star_goes_to_jadeds_own_market():
    league = house(JADED)
    make_star(league, "A", LINEMAN)
    empty = market(league)
    league.auto(Release("A", LINEMAN))
    assert agents(league) == [] and market(league) != empty


@pytest.mark.parametrize("base", MINIATURES)
def test_switched_off(base):
    league = house(base, "AB", off=["sales"])
    for move in (Sell("A", 1, "B"), Release("A", 1), Sign("A", "1")):
        with refused("section_off"):
            league.auto(move)
    if base == JADED:
        league.auto(MakeTrade("A", "B", ["11"], ["10"]))
        assert cash(league) == [180_000] * 2


def test_the_card_game_has_no_market():
    assert not [name for name in house(CARDS, "").rules.commands if name.startswith("market")]
