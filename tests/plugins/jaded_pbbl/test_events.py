import pytest

from commish import Buy, CancelMatch, Hire
from commish.testing import side
from jaded_pbbl.charts import RANDOM_EVENTS
from jaded_pbbl.events.event import known_events
from jaded_pbbl.inducements import Induce
from jaded_pbbl.market.auctions import OpenAuction
from jaded_pbbl.market.trades import ExpireListing, MakeOffer
from jaded_support import (
    DESPISED,
    LUCKY,
    event,
    fans,
    jaded,
    make_rookie,
    make_star,
    market,
    numbers,
    quirks,
    record,
    spent,
)
from support import adjust, refused, shown

HARMLESS = 624  # Under Investigation
NEED_A_STAR = """Assassination Attempt!, Bad Influences, Extreme Behaviour, Hall of Fame,
Head-doctor, Itchy Feet,
Personality Clash, Press Coverage, Senior Star Contemplates Retirement, Sponsorship Deal,
Star Player Tapped Up, Wage Demand, Over-hyped Talent, Wunderkind!, Veteran Pro Contemplates Retirement"""


@pytest.fixture
def starred(league):
    make_star(league, "A", 1)
    return league


def sulks(league, number=1):
    return "Disillusioned" in quirks(league, "A", number)


def test_there_are_26_and_a_third_of_the_rolls_are_good(league):
    assert len(known_events(league.rules)) == 26
    assert (
        sum(n for row, n in league.rules.loaded(RANDOM_EVENTS).chances if row.kind == "good") == 72
    )


@pytest.mark.parametrize(
    ("held", "events"),
    [
        ([], 1),
        (["Low Profile"], 1),
        (["Lucky", "Lucky", "Low Profile"], 2),
        (["Lucky", "Lucky", "Troublemaker"], 4),
    ],
)
def test_how_many_events(held, events):
    league = jaded(calm=False)
    for number, quirk in enumerate(held, 1):
        make_star(league, "A", number, quirk)
    with league.scripted(random_events=[HARMLESS] * (events + 1)):
        story = league.start("A", "B").text
    assert (
        story.count("Random Event for A") == events
        and "no Secret Weapons" in story.split("Match sheet")[1]
    )


@pytest.mark.parametrize("name", [name.strip() for name in NEED_A_STAR.split(",")])
def test_an_event_with_nobody_to_fall_on_does_nothing(league, name):
    before = league.documents()
    event(league, name)
    assert league.documents() == before


@pytest.mark.parametrize(
    "name",
    ["Bad Influences", "Itchy Feet", "Wage Demand", "Star Player Tapped Up", "Personality Clash"],
)
def test_the_loyal_are_spared(league, name):
    for number in (1, 2):
        make_star(league, "A", number, "Loyal")
    adjust(league, "B", "treasury=900k")
    assert event(league, name) == ""


@pytest.mark.parametrize("quirk", ["Low Profile", "Troublemaker"])
@pytest.mark.parametrize(("picks", "victim"), [([2, 1], 1), ([2, 2], 2)])
def test_some_stars_are_picked_only_twice_running(starred, quirk, picks, victim):
    make_star(starred, "A", 2, quirk)
    event(starred, "Wage Demand", event_target=picks, bonus=1, pay="no")
    assert sulks(starred, victim)


@pytest.mark.parametrize(
    ("script", "misses", "note"),
    [
        ({"assassination": 3}, 0, False),
        ({"assassination": 4}, 0, True),
        ({"assassination": 6, "casualty": 11}, 1, False),
        ({"assassination": 6, "casualty": 41}, 2, False),
    ],
)
def test_assassination(starred, script, misses, note):
    assert (
        "#1 Blitzer 1 misses the first drive" in event(starred, "Assassination Attempt!", **script)
    ) == note
    assert starred.team("A").player(1).misses == misses


def test_an_assassin_can_kill_or_use_up_the_apothecary(starred):
    event(starred, "Assassination Attempt!", assassination=6, casualty=61)
    assert 1 not in numbers(starred)
    starred.undo()
    starred.auto(Buy("A", "apothecary"))
    event(starred, "Assassination Attempt!", assassination=6, casualty=[61, 11])
    assert starred.team("A").player(1).misses == 0
    assert "Apothecary" not in "".join(starred.start("A", "B").data["sheet"])


@pytest.mark.parametrize(
    ("script", "gains"),
    [
        ({"advise": "no", "quirks": LUCKY}, {"Lucky"}),
        ({"event": 3}, set()),
        ({"event": 4}, {"Disillusioned"}),
        ({"event": 6, "quirks": LUCKY}, {"Disillusioned", "Lucky"}),
    ],
)
def test_bad_influences(starred, script, gains):
    event(starred, "Bad Influences", **script)
    assert quirks(starred, "A", 1).keys() == {"Wise Guy"} | gains


@pytest.mark.parametrize(("roll", "change"), list(enumerate([-2, -1, -1, 0, 0, 1], 1)))
def test_bad_publicity(league, roll, change):
    event(league, "Bad Publicity", event=roll)
    assert fans(league) == 5 + change


@pytest.mark.parametrize(("bank", "left"), [(0, 10), (50_000, 11)])
def test_the_deadwood_bombs_go_bankrupt(league, bank, left):
    league.add_team("Bombs", "Wood Elf", {"Lineman": 11})
    adjust(league, "Bombs", "treasury=30k", f"bank={bank}")
    event(league, "Bankruptcy", "Bombs", event=8)
    assert (league.team("Bombs").treasury, len(numbers(league, "Bombs"))) == (0, left)
    assert "Bank 0" in shown(league, "Bombs")["notes"]


def test_bankruptcy_comes_last():
    league = jaded(calm=False)
    make_star(league, "A", 1, "Troublemaker")
    with league.scripted(random_events=[441, 354, HARMLESS], event=2):
        league.start("A", "B")
    assert league.team("A").treasury == 0 and "Despised" in quirks(league, "A", 1)


@pytest.mark.parametrize(
    ("script", "rerolls", "cost"), [({}, 2, 0), ({"buy_reroll": "yes"}, 3, 50_000)]
)
def test_extra_training(league, script, rerolls, cost):
    event(league, "Extra Training", **script)
    assert (league.team("A").has("rerolls"), spent(league)) == (rerolls, cost)


@pytest.mark.parametrize(
    ("held", "script", "after"),
    [("Lucky", {}, {"Lucky": 2}), ("Despised", {"quirks": LUCKY}, {"Despised": 1, "Lucky": 1})],
)
def test_extreme_behaviour(league, held, script, after):
    make_star(league, "A", 1, held)
    event(league, "Extreme Behaviour", **script)
    assert quirks(league, "A", 1) == after


@pytest.mark.parametrize(("has", "left"), [("180k", 160_000), ("7k", 0)])
def test_financial_irregularities(league, has, left):
    adjust(league, "A", f"treasury={has}")
    event(league, "Financial Irregularities", event=4)
    assert league.team("A").treasury == left


def test_the_hall_of_fame_takes_a_legend_once(league):
    for number, eps in ((1, 201), (2, 200), (3, 31)):
        make_star(league, "A", number, eps=eps)
    event(league, "Hall of Fame", event=[3, 4, 5])
    assert (
        fans(league),
        "Top Dog" in quirks(league, "A", 1),
        sulks(league, 2),
        sulks(league, 3),
    ) == (8, True, True, False)
    assert event(league, "Hall of Fame") == ""


@pytest.mark.parametrize(
    ("script", "after"),
    [
        ({"event": 1, "cure": "Loner 2"}, {"Loner": 1, "Wise Guy": 1}),
        ({"event": 3, "which_quirk": "Wise Guy"}, {"Loner": 2}),
        ({"event": 4, "which_quirk": "Wise Guy", "quirks": LUCKY}, {"Loner": 2, "Lucky": 1}),
        ({"event": 6, "quirks": LUCKY}, {"Loner": 2, "Wise Guy": 1, "Lucky": 1}),
    ],
)
def test_head_doctor(league, script, after):
    make_star(league, "A", 1, "Loner", "Loner", "Wise Guy")
    event(league, "Head-doctor")
    event(league, "Head-doctor", patient=1, **script)
    assert (quirks(league, "A", 1), spent(league)) == (after, 10_000)


BIRTH = {"new_star_advances": 2, "star_advance": 8, "double_skill": 1, "quirks": DESPISED}


@pytest.mark.parametrize(("roll", "birth"), [(8, {}), (9, BIRTH)])
def test_hidden_talent(league, roll, birth):
    event(league, "Hidden Talent", event_target=5, star_check=roll, **birth)
    assert record(league, "A", 5).star == bool(birth)


@pytest.mark.parametrize(("rolls", "misses"), [([38], 0), ([68, 41], 1)])
def test_injury_in_training(rolls, misses):
    league = jaded(calm=False)
    with league.scripted(random_events=[514, HARMLESS], event_target=5, casualty=rolls):
        assert "take on #12 Journeyman 12" in league.start("A", "B").text
    league.finish(side("A"), side("B"))
    assert (league.team("A").player(5).misses, league.team("A").player(5).career) == (misses, {})


@pytest.mark.parametrize(("roll", "upset"), [(3, False), (4, True)])
def test_itchy_feet_refused(starred, roll, upset):
    event(starred, "Itchy Feet", invite_bids="no", event=roll)
    assert sulks(starred) == upset


def test_itchy_feet_waits_for_bids(starred):
    event(starred, "Itchy Feet")
    starred.auto(ExpireListing("A", 1))
    assert market(starred).listings == [] and not sulks(starred)
    starred.undo()
    with starred.scripted(sell="no"):
        starred.auto(MakeOffer("A", 1, "B"))
    assert sulks(starred)
    starred.undo()
    starred.auto(MakeOffer("A", 1, "B"))
    assert (spent(starred), spent(starred, "B"), record(starred, "B", 12).star) == (
        -90_000,
        90_000,
        True,
    )


def test_a_star_who_leaves_over_itchy_feet_always_freeboots(league):
    make_star(league, "A", 1, "Disillusioned")
    event(league, "Itchy Feet", invite_bids="no", event=4, contract_dispute=6, losing_a_star=1)
    assert len(market(league).freebooters) == 1


def test_over_hyped_talent(league):
    make_rookie(league, "A", 1, +2)
    make_rookie(league, "A", 2, -1)
    for expected in (0, -1):
        event(league, "Over-hyped Talent")
        assert record(league, "A", 1).potential == expected


@pytest.mark.parametrize(
    ("script", "upset"),
    [
        ({}, [False, False]),
        ({"discipline": 2}, [False, True]),
        ({"discipline": "both", "event": [5, 4]}, [True, False]),
    ],
)
def test_personality_clash(starred, script, upset):
    make_star(starred, "A", 2)
    story = event(starred, "Personality Clash", event_target=1, **script)
    assert [sulks(starred, 1), sulks(starred, 2)] == upset
    assert ("will not take the field together" in story) == (not script)


@pytest.mark.parametrize(("pays", "rerolls", "cost"), [("yes", 2, 50_000), ("no", 1, 0)])
def test_poor_performance(league, pays, rerolls, cost):
    event(league, "Poor Performance in Training", keep_reroll=pays)
    assert (league.team("A").has("rerolls"), spent(league)) == (rerolls, cost)


def test_pre_contract_is_first_refusal_at_the_next_auction(league):
    event(league, "Pre-contract Agreement")
    league.finish(side("A", winnings=0), side("B"))
    with league.scripted(rookies=[1, 4], position=[6, 6], star_potential=[6, 6], first_refusal=1):
        league.auto(OpenAuction())
    assert (spent(league), record(league, "A", 12).potential, len(market(league).rookies)) == (
        75_000,
        3,
        1,
    )


@pytest.mark.parametrize(
    ("script", "gains"),
    [
        ({"press_coverage": 1}, "Top Dog"),
        ({"press_coverage": 2, "quirks": LUCKY}, "Lucky"),
        ({"press_coverage": 3}, "Wise Guy"),
        ({"press_coverage": 6}, "Fan's Favourite"),
    ],
)
def test_press_coverage(starred, script, gains):
    make_star(starred, "A", 2, "Top Dog")
    event(starred, "Press Coverage", interview=1, **script)
    assert (spent(starred), fans(starred), sulks(starred, 2)) == (-20_000, 6, True)
    assert quirks(starred, "A", 1).keys() == {"Wise Guy", gains}


@pytest.mark.parametrize(
    ("quirk", "script"), [("Low Profile", {}), ("Lucky", {"interview": "none"})]
)
def test_no_interview_costs_a_fan(league, quirk, script):
    make_star(league, "A", 1, quirk)
    make_star(league, "A", 2, "Low Profile")
    event(league, "Press Coverage", **script)
    assert (fans(league), spent(league)) == (4, 0)


RETIREMENTS = [
    ({"event": 2}, True, 0),
    ({"event": 3, "bonus": 4}, True, 4),
    ({"event": 4, "bonus": 4, "pay": "no"}, False, 0),
    ({"event": 5}, False, 0),
]


@pytest.mark.parametrize(("script", "stays", "pips"), RETIREMENTS)
def test_senior_star(league, script, stays, pips):
    make_star(league, "A", 1, eps=101)
    make_star(league, "A", 2, eps=100)
    event(league, "Senior Star Contemplates Retirement", **script)
    assert (1 in numbers(league), spent(league), fans(league)) == (stays, pips * 10_000, 5)


def test_a_very_intelligent_star_always_retires_and_may_coach():
    league = jaded(specialist_coaches=True)
    make_star(league, "A", 1, "Very Intelligent", eps=101)
    event(league, "Senior Star Contemplates Retirement", keep_as_coach="yes")
    assert league.team("A").has("assistant_coaches") == 1
    assert "Specialist coaches: Blitzer 1 (Blitzer)" in shown(league, "A")["notes"]


@pytest.mark.parametrize(("script", "stays", "pips"), RETIREMENTS)
def test_veteran_pro(league, script, stays, pips):
    adjust(league, "A", "experience=51", "rank=4", player=1)
    event(league, "Veteran Pro Contemplates Retirement", **script)
    assert (1 in numbers(league), spent(league)) == (stays, pips * 5_000)


def test_special_offer_halves_one_freebooter(league):
    event(league, "Special Offer")
    league.start("A", "B")
    league.auto(Induce("A", "Griff Oberwald"))
    assert spent(league) == 160_000
    with refused("cannot_afford"):
        league.auto(Induce("A", "Helmut Wulf"))


@pytest.mark.parametrize(
    ("script", "cost", "upset"),
    [
        ({"pay": ["yes", "yes"]}, 15_000, [False, False]),
        ({"pay": ["no", "no"], "event": [4, 5]}, 0, [False, True]),
        ({"pay": ["no", "yes"], "event": 3}, 10_000, [True, False]),
    ],
)
def test_sponsorship_agreed(league, script, cost, upset):
    for number, quirk, eps in (
        (1, "Fan's Favourite", 6),
        (2, "Lucky", 7),
        (3, "Lucky", 7),
        (4, "Loyal", 7),
        (5, "Lucky", 6),
    ):
        make_star(league, "A", number, quirk, eps=eps)
    event(league, "Sponsorship Deal", bonus=[1, 2], **script)
    assert (spent(league), [sulks(league, 2), sulks(league, 3)]) == (cost - 100_000, upset)
    assert "Despised" in quirks(league, "A", 1)


@pytest.mark.parametrize(("roll", "upset"), [(3, False), (4, True)])
def test_sponsorship_refused(starred, roll, upset):
    event(starred, "Sponsorship Deal", sponsor="no", event=roll)
    assert (spent(starred), sulks(starred)) == (0, upset)


@pytest.mark.parametrize(
    ("script", "ours", "theirs"),
    [
        ({"event": 1, "damages": 3}, 15_000, 0),
        ({"event": 4}, 0, 0),
        ({"event": 5, "damages": 3}, -30_000, 30_000),
    ],
)
def test_tapped_up_and_suing(starred, script, ours, theirs):
    assert event(starred, "Star Player Tapped Up") == ""
    adjust(starred, "B", "fan_factor=6")
    event(starred, "Star Player Tapped Up", agree_to_sell="no", sue="yes", **script)
    assert (spent(starred), spent(starred, "B"), sulks(starred)) == (ours, theirs, True)


def test_a_tapped_up_star_wants_only_that_club():
    league = jaded(teams="ABC")
    make_star(league, "A", 1)
    adjust(league, "B", "fan_factor=6")
    event(league, "Star Player Tapped Up")
    with refused("wrong_buyer"):
        league.auto(MakeOffer("A", 1, "C"))
    league.auto(MakeOffer("A", 1, "B", price=120_000))
    assert spent(league, "B") == 120_000


def test_that_boy_signs_free_or_goes_to_auction(league):
    event(league, "That Boy's Got Talent!", position=5, star_potential=5)
    assert (
        league.team("A").player(12).position,
        record(league, "A", 12).potential,
        spent(league),
    ) == ("Thrower", 2, 0)
    event(league, "That Boy's Got Talent!", position=1, star_potential=1, take_rookie="no")
    assert [(lot.potential, lot.barred_coach) for lot in market(league).carried] == [(-1, "")]


@pytest.mark.parametrize(("pays", "cost"), [("yes", 20_000), ("no", 0)])
def test_wage_demand(starred, pays, cost):
    event(starred, "Wage Demand", bonus=4, pay=pays)
    assert (spent(starred), sulks(starred)) == (cost, not cost)


@pytest.mark.parametrize(("roll", "birth"), [(8, {}), (9, BIRTH | {"position": 1})])
def test_wunderkind(league, roll, birth):
    league.auto(Hire("A", "Lineman"))
    event(league, "Wunderkind!", star_check=roll, **birth)
    assert (league.team("A").player(12).experience, record(league, "A", 12).star) == (
        6,
        bool(birth),
    )


def test_a_cancelled_match_keeps_its_events_and_one_played_elsewhere_has_them_afterwards():
    league = jaded(calm=False)
    with league.scripted(random_events=[461, HARMLESS], event=2):
        league.start("A", "B")
    league.auto(CancelMatch(1))
    with league.scripted(random_events=[]):
        league.start("A", "B")
    league.finish(side("A", winnings=0), side("B"))
    assert spent(league) == 10_000
    with league.scripted(random_events=514, event_target=1, casualty=11):
        league.finish(side("A", 1, {1: {"touchdowns": 1}}, mvp=5), side("B", events_rolled=True))
    assert league.team("A").player(1).misses == 1
