import csv

import pytest

from commish import Buy, CancelMatch, Hire, StartPlayoffs
from commish.testing import Sandbox, side
from jaded_pbbl.bank import Bank
from jaded_pbbl.inducements import Induce
from jaded_support import EXTRAS, HUMANS, fans, jaded, make_star, numbers, quirks, record, spent
from support import ROOT, adjust, refused, shown

FACTS = ROOT.parent / "shared" / "facts" / "pbbl"


def hires(league, team="A"):
    return [player for player in league.team(team).players if player.temporary]


def test_all_21_lists_give_a_team_worth_a_million():
    league = jaded(teams="", starting_rookies=3)
    lists = [name for name, one in league.rules.team_lists.items() if one.playable]
    for name in lists:
        league.add_team(name, name)
    assert [shown(league, name)["value"] for name in lists] == [1_000_000] * 21


@pytest.mark.skipif(
    not FACTS.is_dir(), reason="the transcribed team lists are not beside the project"
)
@pytest.mark.parametrize("file", ["rosters.csv", "stars.csv"])
def test_every_profile_agrees_with_its_source(league, file):
    for row in csv.DictReader((FACTS / file).read_text("utf-8").splitlines()):
        positions = league.rules.team_list(row.get("team", "Star Players")).positions
        [found] = [p for p in positions if p.name == row.get("name", row.get("position"))]
        assert [found.cost, *found.stats.values()] == [
            int(row[k]) for k in ("cost", "ma", "st", "ag", "av")
        ]
        assert (";".join(found.skills), "".join(c[0] for c in found.access)) == (
            row["skills"],
            row.get("normal", ""),
        )


def test_only_linemen_come_off_the_list(league):
    with refused("auction_only"):
        league.auto(Hire("A", "Thrower"))
    with refused("freebooters_only"):
        league.auto(Hire("A", "Helmut Wulf"))
    league.auto(Hire("A", "Lineman"))
    assert (
        spent(league),
        record(league, "A", 12).potential,
        league.team("A").player(12).experience,
    ) == (50_000, -1, 0)


def test_value_counts_the_treasury_and_journeymen_but_not_the_bank_or_the_injured(league):
    league.auto(Bank("A", 100_000))
    with refused("bank_full"):
        league.auto(Bank("A", 110_000))
    adjust(league, "A", "misses=1", player=1)
    assert shown(league, "A")["value"] == 1_000_000 - 100_000 - 90_000 + 50_000
    thrifty = Sandbox.in_memory(["jaded_pbbl"], 0, {"teams": {"treasury_percent": 0}})
    thrifty.add_team("A", "Human", HUMANS, buy=EXTRAS)
    assert shown(thrifty, "A")["rating"] == 82


@pytest.mark.parametrize(("out", "journeymen"), [(6, 1), (5, 0)])
def test_case_5_sixteen_players_with_some_out(league, out, journeymen):
    league.add_team("H", "Halfling", {"Halfling": 16})
    for number in range(1, out + 1):
        adjust(league, "H", "misses=1", player=number)
    with refused("roster_full", "position_limit"):
        league.auto(Hire("H", "Halfling"))
    league.start("H", "A")
    assert len(hires(league, "H")) == journeymen
    league.finish(side("H", keep=[17]), side("A"))
    assert len(numbers(league, "H")) == 16


def test_a_kept_journeyman_is_a_rookie_with_his_eps(league):
    adjust(league, "A", "misses=1", player=1)
    league.finish(side("A", 0, {12: {"casualties": 1}}, mvp=2, winnings=0, keep=[12]), side("B"))
    kept = league.team("A").player(12)
    assert (kept.experience, kept.skills, record(league, "A", 12).potential, spent(league)) == (
        3,
        [],
        -1,
        50_000,
    )


def test_the_raiders_keep_310000_when_the_anvils_star_walks_out():
    league = jaded(calm=False)
    make_star(league, "A", 1, "Disillusioned")
    adjust(league, "A", "treasury=+310k")
    with league.scripted(random_events=[644, 624], pay="no", contract_dispute=6):
        league.start("A", "B")
    assert 1 not in [p.number for p in league.team("A").players if not p.temporary]
    assert league.auto(Induce("B", "Bribe")).data["left"] == 210_000


@pytest.mark.parametrize(
    ("team_list", "what", "price", "most"),
    [
        ("Human", "Bloodweiser Babes", 50, 2),
        ("Goblin", "Bribe", 100, 3),
        ("Human", "Extra Team Training", 100, 4),
        ("Human", "Halfling Master Chef", 300, 1),
        ("Halfling", "Halfling Master Chef", 100, 1),
        ("Undead", "Igor", 100, 1),
        ("Human", "Igor", 100, 0),
        ("Human", "Wandering Apothecary", 100, 2),
        ("Undead", "Wandering Apothecary", 100, 0),
        ("Human", "Wizard", 150, 1),
        ("Orc", "Mercenary Troll", 140, 1),
        ("Orc", "Mercenary Troll + Guard", 190, 1),
        ("Orc", "Ripper", 270, 1),
        ("Dwarf", "Ripper", 270, 0),
    ],
)
def test_inducements(league, team_list, what, price, most):
    league.add_team("T", team_list, {league.rules.team_list(team_list).positions[0].name: 11})
    adjust(league, "A", "treasury=+500k")
    league.start("A", "T")
    for bought in range(1, most + 1):
        assert league.auto(Induce("T", what)).data["left"] == 500_000 - bought * price * 1000
    with refused(
        "unknown_inducement_on_offer"
        if what != "Ripper"
        else "position_limit"
        if most
        else "star_unwilling"
    ):
        league.auto(Induce("T", what))


def test_two_freebooters_at_most_and_brick_brings_grotty(league):
    league.add_team("C", "Chaos", {"Beastman": 11})
    adjust(league, "C", "treasury=900k")
    league.start("C", "A")
    assert league.auto(Induce("C", "Brick Far'th")).data["numbers"] == [12, 13]
    league.auto(Induce("C", "Max Spleenripper"))
    with refused("unknown_inducement_on_offer"):
        league.auto(Induce("C", "Ripper"))
    league.auto(CancelMatch(1))
    assert (league.team("C").treasury, hires(league, "C")) == (900_000, [])


@pytest.mark.parametrize(
    ("raises", "holder", "costs"), [(["no"], "B", [0, 90_000]), (["yes", "no"], "A", [100_000, 0])]
)
def test_bidding_over_a_freebooter(league, raises, holder, costs):
    league.start("A", "B")
    league.auto(Induce("A", "Helmut Wulf"))
    with league.scripted(outbid=raises):
        league.auto(Induce("B", "Helmut Wulf"))
    assert [spent(league, name) for name in "AB"] == costs
    assert [name for name in "AB" if hires(league, name)] == [holder]


@pytest.mark.parametrize(("rolls", "fame"), [([7, 7], 0), ([8, 7], 1), ([8, 2], 1), ([9, 2], 2)])
def test_winnings_add_fame_and_a_win(league, rolls, fame):
    with league.scripted(fans=rolls, winnings=[4, 2]):
        league.finish(side("A", 1), side("B"))
    assert [spent(league, name) for name in "AB"] == [-(4 + fame + 1) * 10_000, -20_000]


def test_the_winner_keeps_a_worse_reroll(league):
    with league.scripted(fans=[7, 7], winnings=[5, 1, 1], reroll_winnings="yes"):
        league.finish(side("A", 1), side("B"))
    assert spent(league) == -20_000


@pytest.mark.parametrize(("stars", "modifier"), [(0, -1), (1, 0), (2, 0), (3, 1), (4, 1), (5, 2)])
@pytest.mark.parametrize(
    ("score", "total", "change"), [(2, 6, 1), (2, 5, 0), (0, 5, 0), (0, 4, -1)]
)
def test_the_fan_factor_roll(league, stars, modifier, score, total, change):
    for number in range(1, stars + 1):
        make_star(league, "A", number)
    with league.scripted(fan_factor=total - modifier):
        league.finish(side("A", score), side("B", 1, fan_factor_change=0))
    assert fans(league) == 5 + change


def test_there_is_no_roll_after_a_draw(league):
    with league.scripted(fan_factor=[]):
        league.finish(side("A"), side("B"))
    assert fans(league) == 5


def test_conceding(league):
    make_star(league, "B", 1, eps=31)
    make_star(league, "B", 2, eps=31)
    with league.scripted(fans=[7, 7], winnings=[6, 3], mvp=[5, 6], concession=[2, 3]):
        league.finish(side("A"), side("B", conceded=True))
    assert (spent(league), spent(league, "B"), fans(league, "B")) == (-100_000, 0, 4)
    assert ["Disillusioned" in quirks(league, "B", number) for number in (1, 2)] == [False, True]


def test_a_final_pays_double_bars_stars_and_gives_a_reroll():
    league = jaded(big_games=True)
    league.auto(StartPlayoffs())
    with league.scripted(fans=[7, 7]):
        league.start("A", "B")
    with refused("unknown_inducement_on_offer"):
        league.auto(Induce("A", "Helmut Wulf"))
    with league.scripted(winnings=[6, 1]):
        league.finish(side("A", 1, fan_factor_change=0), side("B"))
    assert (spent(league), shown(league, "A")["value"]) == (-140_000, 1_190_000)


@pytest.mark.parametrize(
    ("roll", "injury", "stats"),
    [
        (38, None, {}),
        (41, "Broken Ribs", {}),
        (48, "Pinched Nerve", {}),
        (52, "Smashed Knee", {}),
        (54, "Smashed Ankle", {"ma": 6}),
        (55, "Serious Concussion", {"av": 7}),
        (57, "Broken Neck", {"ag": 2}),
        (58, "Smashed Collar Bone", {"st": 2}),
    ],
)
def test_the_casualty_table(league, roll, injury, stats):
    with league.scripted(casualty=roll):
        league.finish(side("A", 0, {1: {"injury": "roll"}}), side("B"))
    player = league.team("A").player(1)
    assert (player.injuries, player.misses) == ([injury] * bool(injury), bool(injury))
    assert player.stats == {"ma": 7, "st": 3, "ag": 3, "av": 8} | stats


def test_a_characteristic_falls_by_two_at_most(league):
    adjust(league, "A", "injuries=Smashed Hip,Smashed Hip,Smashed Ankle", player=1)
    assert league.team("A").player(1).stats["ma"] == 5


@pytest.mark.parametrize(("second", "injuries"), [(11, []), (41, ["Broken Ribs"])])
def test_the_apothecary_rolls_again(league, second, injuries):
    league.auto(Buy("A", "apothecary"))
    with league.scripted(casualty=[68, second]):
        league.finish(side("A", 0, {1: {"injury": "roll"}}), side("B"))
    assert league.team("A").player(1).injuries == injuries


def test_decay_regeneration_and_igor(league):
    league.add_team("N", "Nurgle", {"Pestigor": 2, "Rotter": 9})
    lines = {number: {"injury": "roll"} for number in (1, 2, 3)}
    with league.scripted(casualty=[61, 61, 53, 57], regenerate=[3, 3], igor=4):
        league.finish(side("N", 0, lines, inducements=["Igor"]), side("A"))
    rotter = league.team("N").player(3)
    assert (numbers(league, "N")[:2], rotter.injuries, rotter.misses) == (
        [1, 3],
        ["Smashed Hip", "Broken Neck"],
        1,
    )


@pytest.mark.parametrize(
    ("team_list", "filler", "joins"),
    [
        ("Undead", "Skeleton", ["Zombie"]),
        ("Nurgle", "Rotter", ["Rotter"] * 2),
        ("Khemri", "Skeleton", []),
    ],
)
def test_the_dead_rise_or_rot(league, team_list, filler, joins):
    league.add_team("T", team_list, {filler: 11})
    adjust(league, "A", "st=5", player=3)
    league.finish(side("A", 0, {number: {"injury": "dead"} for number in (1, 2, 3)}), side("T"))
    recruits = league.team("T").players[11:]
    assert [player.position for player in recruits] == joins
    assert all(record(league, "T", player.number).potential == -1 for player in recruits)
