import pytest

from commish import Advance, Buy, Fire, NewTeam, Retire
from commish.testing import side
from jaded_pbbl.advancement import take
from jaded_pbbl.inducements import Induce
from jaded_pbbl.market.agents import BidForAgent, CloseAgent, ListAgents, RetireAgent, SwitchAgent
from jaded_pbbl.market.auctions import (
    Bid,
    CloseAuction,
    OpenAuction,
    Penalise,
    ShowAuction,
    Withdraw,
)
from jaded_pbbl.market.trades import MakeTrade
from jaded_pbbl.stars import ForceDispute, ReleaseStar
from jaded_support import fans, give, held, jaded, make_star, market, numbers, quirks, record, spent
from support import adjust, refused
from tabletop_common import increase_of

QUIET = {"winnings": 0, "fan_factor_change": 0, "mvp": 11}


def lots(league):
    return [
        [lot[key] for key in ("list", "position", "potential", "minimum")]
        for lot in league.show(ShowAuction()).data
    ]


def prices(league):
    return [(star["kind"], star["price"]) for star in league.show(ListAgents()).data]


def auction(league, *positions):
    """A and B play, and so many Human Rookies with +0 Star Potential come up."""
    league.finish(side("A", **QUIET), side("B", **QUIET))
    with league.scripted(
        rookies=[2 * len(positions), 1],
        position=list(positions),
        star_potential=[1] * len(positions),
    ):
        league.auto(OpenAuction())


def test_the_new_orc_team():
    league = jaded(teams="", starting_rookies=3)
    with league.scripted(
        position=[7, 1, 8], star_potential=[5, 1, 3], starting_rookie=["Blitzer", "none", "Thrower"]
    ):
        story = league.auto(NewTeam("Orcs", "Orc", "Ann")).text
    assert "+1 SP; 850,000 left" in story
    assert [(p.position, p.experience) for p in league.team("Orcs").players[:2]] == [
        ("Blitzer", 0),
        ("Thrower", 0),
    ]
    assert {player.experience for player in league.team("Orcs").players[2:]} == {6}
    league.auto(NewTeam("Old Orcs", "Orc", "ann"))
    league.auto(NewTeam("Rivals", "Orc", "Bo"))
    league.auto(OpenAuction())
    assert lots(league)[0] == ["Orc", "Lineman", -1, 15_000]
    with refused("may_not_bid"):
        league.auto(Bid(1, "Old Orcs", 15_000))
    assert league.auto(Bid(1, "Rivals", 15_000)).data["leaders"] == ["Rivals"]


def test_a_rookie_can_stand_in_for_a_pro_in_a_team_file():
    league = jaded(teams="", starting_rookies=1)
    with league.scripted(position=6, star_potential=6, starting_rookie="Blitzer"):
        team = league.add_team("A", "Human", {"Blitzer": 1, "Lineman": 10})
    assert (team.treasury, len(team.players), record(league, "A", 1).potential) == (410_000, 11, 3)


def test_the_rookie_pool_and_its_bidding():
    league = jaded(teams="")
    for name, team_list, lineman in (
        ("O1", "Orc", "Lineman"),
        ("O2", "Orc", "Lineman"),
        ("C", "Chaos", "Beastman"),
        ("S", "Skaven", "Lineman"),
        ("X", "Human", "Lineman"),
    ):
        league.add_team(name, team_list, {lineman: 11})
    league.finish(side("O1", **QUIET), side("O2", **QUIET))
    league.finish(side("C", **QUIET), side("X", **QUIET))
    league.auto(Retire("X"))
    with league.scripted(
        True,
        rookies=[6, 5, 3],
        rookie_list="Skaven",
        position=[4, 1, 8, 4],
        star_potential=[3, 2, 5, 4],
    ):
        league.auto(OpenAuction())
    assert lots(league) == [
        ["Skaven", "Thrower", 1, 45_000],
        ["Orc", "Lineman", -1, 15_000],
        ["Orc", "Choose", 2, 75_000],
        ["Chaos", "Beastman", 0, 30_000],
    ]
    with refused("may_not_bid", "bid_too_low"):
        league.auto(Bid(1, "O1", 40_000))
    for bid in (
        Bid(1, "S", 45_000),
        Bid(3, "O2", 90_000),
        Bid(3, "O1", 100_000),
        Bid(2, "O2", 15_000),
    ):
        league.auto(bid)
    with league.scripted(rookie_position="Troll"):
        league.auto(CloseAuction())
    assert [450_000 - league.team(name).treasury for name in ("S", "O1", "O2")] == [
        45_000,
        100_000,
        15_000,
    ]
    assert (record(league, "O1", 12).potential, len(numbers(league, "C")), lots(league)) == (
        1,
        11,
        [],
    )


def test_a_wardancer_and_the_least_bid():
    league = jaded(teams="", starting_rookies=1)
    with league.scripted(position=[6, 1], star_potential=[3, 1]):
        league.add_team("W", "Wood Elf")
        league.add_team("O", "Ogre")
    with league.scripted(rookies=[1, 1]):
        league.auto(OpenAuction())
    assert lots(league) == [["Wood Elf", "Wardancer", 1, 70_000], ["Ogre", "Snotling", -2, 5_000]]


def test_two_rolls_for_matches_and_one_for_a_retirement(league):
    for _ in range(3):
        league.finish(side("A", **QUIET), side("B", **QUIET))
    league.auto(Fire("A", 5))
    with league.scripted(True, rookies=[1] * 5):
        assert league.auto(OpenAuction()).data["lots"] == 0


def test_a_tie_goes_to_the_higher_rating_and_a_bid_can_be_withdrawn(league):
    auction(league, 5, 5)
    adjust(league, "B", "fan_factor=+1")
    for lot, team in ((1, "A"), (1, "B"), (2, "A"), (2, "B")):
        league.auto(Bid(lot, team, 35_000))
    league.auto(Withdraw(2, "B"))
    assert league.auto(CloseAuction()).data["won"] == {"1": "B", "2": "A"}


def test_a_winner_who_cannot_pay_chooses_and_can_be_fined_and_banned(league):
    auction(league, 5, 6)
    for bid in (Bid(1, "A", 100_000), Bid(2, "A", 150_000), Bid(2, "B", 50_000)):
        league.auto(bid)
    with league.scripted(sign_first="Lot 1: Human Thrower (+0 SP)"):
        league.auto(CloseAuction())
    assert (spent(league), spent(league, "B"), league.team("B").player(12).position) == (
        100_000,
        50_000,
        "Blitzer",
    )
    league.auto(Penalise("A", fine=10_000, ban=True))
    auction(league, 5)
    with refused("may_not_bid"):
        league.auto(Bid(3, "A", 35_000))


@pytest.mark.parametrize(("sacks", "winner"), [("none", "B"), (1, "T")])
def test_a_winner_with_no_place_sacks_or_gives_way(league, sacks, winner):
    league.add_team("T", "Human", {"Thrower": 2, "Lineman": 9})
    auction(league, 5)
    league.auto(Bid(1, "T", 60_000))
    league.auto(Bid(1, "B", 40_000))
    with league.scripted(make_room=sacks):
        league.auto(CloseAuction())
    assert [name for name in "BT" if any(p.experience == 0 for p in league.team(name).players)] == [
        winner
    ]


def test_a_winner_in_a_match_signs_after_it(league):
    auction(league, 5)
    league.auto(Bid(1, "A", 200_000))
    league.start("A", "B")
    league.auto(CloseAuction())
    league.finish(side("A", winnings="20k"), side("B"))
    assert (league.team("A").treasury, len(numbers(league))) == (0, 12)


def test_catchment_areas():
    league = jaded(catchment_areas=True)
    league.finish(side("A", **QUIET), side("B", **QUIET))
    with league.scripted(
        rookies=[2, 2], position=[5, 6], star_potential=[1, 1], first_refusal=[1, "none"]
    ) as asked:
        league.auto(OpenAuction())
    assert [len(question.options) for question in asked if question.label == "first refusal"] == [
        2,
        2,
    ]
    assert (spent(league), [lot[1] for lot in lots(league)]) == (35_000, ["Blitzer"])


def test_every_second_auction_is_a_draft_with_the_lowest_rating_first():
    league = jaded(draft_every=2)
    assert not league.auto(OpenAuction()).data["draft"]
    league.auto(CloseAuction())
    adjust(league, "A", "fan_factor=+1")
    auction(league, 5, 6)
    assert [league.team(name).player(12).position for name in "BA"] == ["Blitzer", "Thrower"]
    assert (spent(league), market(league).opened) == (0, None)


@pytest.mark.parametrize(
    ("script", "sulks", "stays", "cost"),
    [
        ({"contract_dispute": 1}, False, True, 0),
        ({"contract_dispute": 2}, True, True, 0),
        ({"contract_dispute": 4, "bonus": 3}, False, True, 60_000),
        ({"contract_dispute": 4, "bonus": 3, "pay": "no"}, True, True, 0),
        ({"contract_dispute": 5, "bonus": 3}, True, True, 60_000),
        (
            {"contract_dispute": 5, "bonus": 3, "pay": "no", "losing_a_star": 1, "free_agent": 1},
            True,
            False,
            0,
        ),
        ({"contract_dispute": 6, "losing_a_star": 1, "free_agent": 1}, True, False, 0),
    ],
)
def test_contract_disputes_with_a_mercenary(league, script, sulks, stays, cost):
    make_star(league, "A", 1, "Disillusioned", "Mercenary")
    give(league, 1, "Disillusioned", **script)
    star = league.team("A").player(1) if stays else market(league).free_agents[0].star
    assert ("Disillusioned" in held(star), spent(league)) == (sulks, cost)


def test_a_stalled_dispute_resumes_after_the_next_match(league):
    make_star(league, "A", 1, "Disillusioned", "Lucky")
    with league.scripted(contract_dispute=3):
        league.auto(ForceDispute("A", 1))
    with refused("already_disputed"):
        league.auto(ForceDispute("A", 1))
    with league.scripted(contract_dispute=1):
        league.finish(side("A", **QUIET), side("B"))
    assert quirks(league, "A", 1) == {"Lucky": 1}


def teach(league, team, number, advances):
    def rule(ctx):
        club = ctx.league.team(team)
        for advance in advances:
            take(ctx, club, club.player(number), advance)

    league.apply(rule)


def skills(category, *names):
    return [Advance(name=name, category=category) for name in names]


@pytest.mark.parametrize(
    ("mercenary", "least", "fee"), [(0, 170_000, 85_000), (2, 190_000, 95_000)]
)
def test_the_human_blitzer_as_a_free_agent(league, mercenary, least, fee):
    make_star(league, "A", 1, "Lucky", *["Mercenary"] * mercenary)
    teach(league, "A", 1, [increase_of("ag"), *skills("General", "Tackle", "Fend")])
    with league.scripted(free_agent=6 - mercenary):
        league.auto(ReleaseStar("A", 1))
    assert prices(league) == [("Free Agent", least)]
    with refused("may_not_bid"):
        league.auto(BidForAgent(1, "A", least))
    adjust(league, "B", "treasury=190k")
    league.auto(BidForAgent(1, "B", least))
    league.auto(CloseAgent("1"))
    assert record(league, "B", 12).star and league.team("B").treasury == 190_000 - least
    league.undo()
    league.auto(SwitchAgent("Blitzer 1"))
    assert prices(league) == [("Freebooter", fee)]
    league.auto(RetireAgent("blitzer 1"))
    assert prices(league) == []


@pytest.fixture
def haraldsson(league):
    league.add_team("Wanderers", "Norse", {"Berserker": 1, "Lineman": 10})
    league.add_team("Anvils", "Dwarf", {"Blocker": 11})
    make_star(league, "Wanderers", 1, "Top Dog", "Mercenary", "Mercenary", eps=94)
    adjust(league, "Wanderers", "name=Haraldsson", player=1)
    teach(
        league,
        "Wanderers",
        1,
        [
            increase_of("st"),
            increase_of("ma"),
            *skills("Agility", "Dodge"),
            *skills("General", "Tackle", "Fend"),
        ],
    )
    with league.scripted(retirement=5, free_agent=3):
        league.auto(Fire("Wanderers", 1))
    return league


@pytest.mark.parametrize("settles", ["no", "yes"])
def test_haraldsson(haraldsson, settles):
    league = haraldsson
    assert (
        prices(league) == [("Freebooter", 130_000)]
        and held(market(league).freebooters[0])["Loner"] == 1
    )
    adjust(league, "Anvils", "treasury=400k")
    league.start("Anvils", "A")
    league.auto(Induce("Anvils", "Haraldsson"))
    script = {
        "star_advance": 8,
        "double_skill": 1,
        "new_quirk": 1,
        "settling_down": 6,
        "settle": settles,
    }
    with league.scripted(**script):
        league.finish(
            side("Anvils", 1, {12: {"touchdowns": 1, "casualties": 1}}, **QUIET), side("A", **QUIET)
        )
    if settles == "yes":
        assert league.team("Anvils").treasury == 400_000 - 130_000 - 140_000
        assert league.team("Anvils").player(12).experience == 101 and "Loner" not in quirks(
            league, "Anvils", 12
        )
    else:
        assert prices(league) == [("Freebooter", 140_000)]
        league.auto(SwitchAgent("Haraldsson"))
        assert prices(league) == [("Free Agent", 280_000)]


def test_a_star_retires_on_nine_counting_his_injuries(league):
    make_star(league, "A", 1, eps=31)
    adjust(league, "A", "injuries=Smashed Knee,Smashed Hip,Broken Jaw", player=1)
    with league.scripted(True, retirement=5):
        league.auto(Fire("A", 1, extra={"as_coach": True}))
    assert (league.team("A").has("assistant_coaches"), prices(league), fans(league)) == (1, [], 5)


def test_narg_leaves_and_arrives():
    league = jaded(teams="")
    squad = {"Black Orc Blocker": 2, "Thrower": 1, "Blitzer": 3, "Lineman": 5}
    for name in ("Boyz", "Eye"):
        league.add_team(name, "Orc", squad, buy={"fan_factor": 5})
    make_star(league, "Boyz", 1, "Loyal", "Fan's Favourite", eps=38)
    for number in (2, 3):  # Painspear and Gobsnot
        make_star(league, "Boyz", number, "Disillusioned", "Lucky")
    for number, eps in ((1, 20), (3, 20), (4, 200), (5, 20), (6, 20)):
        make_star(league, "Eye", number, eps=eps)
    adjust(league, "Eye", "treasury=2000k")
    leaving = {"losing_a_star": 3, "left_behind": 5}
    arriving = {"keeps_quirk": [2, 6], "signing_a_star": 4, "unsettled": [5, 6, 5, 1]}
    with league.scripted(True, **leaving, **arriving):
        story = league.auto(MakeTrade("Boyz", "Eye", give=["1"], get=["200k"])).text
    assert "= 11" in story and (fans(league, "Boyz"), fans(league, "Eye")) == (3, 5)
    assert ["Disillusioned" in quirks(league, "Boyz", number) for number in (2, 3)] == [False, True]
    assert quirks(league, "Eye", 12) == {"Loyal": 1}
    assert [n for n in (1, 3, 4, 5, 6) if "Disillusioned" in quirks(league, "Eye", n)] == [1, 3]


@pytest.mark.parametrize(
    ("gap", "before", "roll", "after"),
    [
        (1000, True, None, False),
        (500, True, 3, False),
        (500, True, 2, True),
        (490, True, 3, True),
        (0, True, 4, False),
        (-500, True, 5, True),
        (-500, True, 6, False),
        (-500, False, 5, True),
        (-500, False, 4, False),
        (-490, False, None, False),
    ],
)
def test_an_arriving_stars_mood(league, gap, before, roll, after):
    make_star(league, "A", 1, "Lucky", *["Disillusioned"] * before)
    adjust(league, "A" if gap < 0 else "B", f"treasury=+{abs(gap)}k")
    with league.scripted(settling_in=[roll] if roll else []):
        league.auto(MakeTrade("A", "B", give=["1"]))
    assert ("Disillusioned" in quirks(league, "B", 12)) == after


def test_what_cannot_be_traded(league):
    league.add_team("A2", "Human", coach="Coach of A")
    for other, things, code in (
        ("A2", ["5"], "same_coach"),
        ("B", ["reroll"], "not_transferable"),
        ("B", ["apothecary"], "not_owned"),
        ("B", ["900k"], "cannot_afford"),
    ):
        with refused(code):
            league.auto(MakeTrade("A", other, give=things))


def test_a_loan_returns_by_itself(league):
    league.auto(Buy("A", "cheerleader"))
    league.auto(MakeTrade("A", "B", give=["1", "cheerleader", "30k"], matches=2))
    with refused("on_loan"):
        league.auto(Fire("B", 12))
    for away in (True, False):
        league.finish(side("A", **QUIET), side("B", **QUIET))
        assert (
            12 in numbers(league, "B"),
            league.team("B").has("cheerleaders"),
            spent(league, "B"),
        ) == (away, away, -30_000 * away)
    assert [p.experience for p in league.team("A").players if p.name == "Blitzer 1"] == [8]


def test_the_multi_race_system_and_its_penalties():
    penalties = {
        "foreigners_upset_fans": True,
        "foreigners_upset_team": True,
        "foreigners_are_loners": True,
    }
    league = jaded(multi_race=True, foreigner_reroll_surcharge=10_000, **penalties)
    league.add_team("D", "Dwarf", {"Blocker": 11})
    with league.scripted(foreigner_and_fans=4, foreigner_and_team=4):
        league.auto(MakeTrade("D", "A", give=["1"]))
    assert (fans(league), league.team("A").has("rerolls")) == (4, 1)
    league.auto(Buy("A", "reroll"))
    assert spent(league) == 110_000 and "Loners, as foreigners: #12" in league.start("A", "B").text


def test_look_alikes_of_another_race_are_foreign(league):
    league.add_team("S", "Skaven", {"Lineman": 11})
    with refused("not_on_list"):
        league.auto(MakeTrade("A", "S", give=["1"]))


def test_a_borrower_cannot_dispose_of_what_it_borrowed(league):
    make_star(league, "A", 1)
    league.auto(Buy("A", "apothecary"))
    league.auto(MakeTrade("A", "B", give=["1", "apothecary"], matches=1))
    with refused("on_loan"):
        league.auto(ForceDispute("B", 12))
    with refused("not_owned"):
        league.auto(MakeTrade("B", "A", give=["apothecary"]))


def test_an_auction_waits_for_first_refusals_which_cannot_be_dropped():
    league = jaded(catchment_areas=True)
    league.finish(side("A", **QUIET), side("B", **QUIET))
    with league.scripted(rookies=[2, 1], position=5):
        [job] = league.do(OpenAuction()).waiting
    with refused("picks_waiting"):
        league.auto(CloseAuction())
    with refused("owed"):
        league.cancel(job.id)
    league.answer(job.id, auto=True)
    assert league.auto(CloseAuction()).entry


def test_compensation_cures_before_a_top_dog_hears_of_it(league):
    make_star(league, "A", 1, "Top Dog", "Disillusioned")
    make_star(league, "A", 2, "Top Dog")
    give(league, 1, "Disillusioned", contract_dispute=4, bonus=1, pay=["yes", "yes", "no"])
    assert quirks(league, "A", 1) == {"Top Dog": 1, "Disillusioned": 1}
