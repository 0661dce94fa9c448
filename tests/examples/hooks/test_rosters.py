from contextlib import suppress

from cards_support import cards, kick_off
from commish import Refused, ShowTeam
from commish.testing import broken_invariants, refused, side
from jaded_support import jaded, trade
from support import HUMANS, third_edition

ZUG = "The Mighty Zug"  # a star, who plays for Humans and costs 120,000
DEAD = {"injury": "dead"}


def hire(league, position, team="A", **fields):
    return league.command("team hire", team=team, position=position, **fields)


def buy(league, item, count=1):
    return league.command("team buy", team="A", item=item, count=count)


def leave_fit(league, fit):
    league.apply(lambda ctx: [one.rule_out("flu") for one in ctx.league.team("A").players[fit:]])


def figure(league, name, team="A"):
    with league.view() as view:
        return getattr(view, name)(view.league.team(team)).total


def test_team_lists(example):
    league = third_edition(example, teams="A")
    assert "Village" in league.rules.open_lists
    team = league.add_team("V", "Village", {"Peasant": 16}, buy={"rerolls": 2, "fan_factor": 1})
    assert team.treasury == 1_000_000 - 16 * 30_000 - 2 * 70_000 - 10_000
    league.finish(side("V", 2, {1: {"touchdowns": 2, "skill": "Block"}}, mvp=2), side("A"))
    assert league.team("V").player(1).skills == ["Block"]


def test_skills(example):
    league = third_edition(example)
    with suppress(Refused):
        league.adjust("A", "skills=+Club Legend", player=1)
    assert league.team("A").player(1).skills == ["Club Legend"]
    league.adjust("A", "experience=6", player=2)
    with league.scripted(star_player_roll=(2, 2)) as asked:
        league.command("team improve", team="A")
    assert "Block" in asked[-1].options and "Club Legend" not in asked[-1].options


def test_hirable(example):
    league = third_edition(example)
    with suppress(Refused):
        hire(league, "Halfling")
    assert league.team("A").players[-1].position == "Halfling"
    assert league.team("A").treasury == 300_000 - 30_000
    hire(league, ZUG)
    assert broken_invariants(league) == []
    with refused("not_on_list"):
        hire(league, "Goblin", from_list="Goblin")


def test_items(example):
    league = third_edition(example)
    assert "Mascot" in str(league.command("team prices", team="A").data)
    buy(league, "mascot")
    assert league.team("A").treasury == 300_000 - 30_000
    with refused("item_limit"):
        buy(league, "mascot")
    assert league.finish(side("A"), side("B")).text.count("+1 mascot") == 1


def test_check_purchase(example):
    league = third_edition(example)
    with refused("no_later_rerolls"):
        buy(league, "rerolls")
    buy(league, "apothecary")
    assert league.team("A").has("rerolls") == 2


def test_reserved_numbers(example):
    league = third_edition(example)
    league.finish(side("A", 0, {3: DEAD}), side("B"))
    hired = league.command("team hire", team="A", position="Lineman", number=3)
    assert "as #12" in hired.text and league.team("A").player(12).name == "Lineman 12"


def test_check_signing(example):
    league = third_edition(example, teams="A")
    with refused("founding_star"):
        league.add_team("B", "Human", {"Lineman": 11, ZUG: 1}, buy=HUMANS["buy"])
    hire(league, ZUG)


def test_check_release(example):
    league = third_edition(example)
    hire(league, "Lineman")
    league.command("team fire", team="A", number=12)
    with refused("keep_eleven"):
        league.command("team fire", team="A", number=11)
    league.finish(side("A", 0, {1: DEAD}), side("B"))
    assert len(league.team("A").players) == 10


def test_check_trade(example):
    league = jaded(example)
    with refused("long_loan"):
        trade(league, "A", "B", give=[5], matches=4)
    trade(league, "A", "B", give=[5], matches=3)
    trade(league, "A", "B", give=[6])


def test_check_roster(example):
    league = third_edition(example, teams="")
    # Twelve Linemen and six re-rolls leave 100,000.
    with refused("unspent_cash"):
        league.add_team("A", "Human", {"Lineman": 12}, buy={"rerolls": 6, "fan_factor": 4})
    team = league.add_team("A", "Human", {"Lineman": 12}, buy={"rerolls": 6, "fan_factor": 5})
    assert team.treasury == 50_000


def test_check_retirement(example):
    league = third_edition(example)
    for _ in range(3):
        with refused("too_soon"):
            league.command("team retire", team="A")
        league.finish(side("A"), side("B"))
    league.command("team retire", team="A")
    assert league.team("A").retired


def test_signed(example):
    league = third_edition(example)
    hire(league, ZUG)
    hire(league, "Lineman")
    league.start("A", "B", freebooter=[f"B={ZUG}"])
    assert [league.team(name).has("fan_factor") for name in "AB"] == [6, 5]


def test_released(example):
    league = third_edition(example)
    league.command("team fire", team="B", number=1)
    league.finish(side("A", 0, {1: DEAD}, winnings=0), side("B", winnings=0))
    assert [league.team(name).treasury for name in "AB"] == [300_000 + 25_000, 300_000]


def test_trade_agreed(example):
    league = third_edition(example)
    league.command("team fire", team="B", number=1)
    league.adjust("A", "experience=5", player=1)
    league.adjust("A", "experience=3", player=2)
    league.command("market sell", team="A", number=2, to="B")
    assert league.team("A").has("fan_factor") == 5
    league.command("market sell", team="A", number=1, to="B")
    assert [league.team(name).has("fan_factor") for name in "AB"] == [4, 5]


def test_traded(example):
    league = jaded(example)
    trade(league, "A", "B", give=[5], get=[6])
    trade(league, "A", "B", give=[7], matches=2)
    out = [[one.name for one in league.team(name).players if one.misses] for name in "AB"]
    assert out == [["Lineman 6"], ["Lineman 5"]]


def test_bought(example):
    league = third_edition(example)
    buy(league, "apothecary")
    assert sum(player.experience for player in league.team("A").players) == 0
    buy(league, "rerolls", 2)
    assert sum(player.experience for player in league.team("A").players) == 2


def test_retired(example):
    league = third_edition(example, teams="ABC")
    league.add_team("D", "Human", **HUMANS, coach="Coach of A")
    league.command("team retire", team="A")
    assert [league.team(name).treasury for name in "ABCD"] == [0, 450_000, 450_000, 300_000]


def test_absence(example):
    league = third_edition(example)
    for team, gold in (("A", 10_000), ("B", 20_000)):
        hire(league, ZUG, team)
        league.adjust(team, f"treasury={gold}")
    assert "worried about his wages" in league.start("A", "B").text
    with league.view() as view:
        assert [len(one.lineup) for one in view.league.match(1).sides] == [11, 12]


def test_lent_out(example):
    league = jaded(example, max_players=12)
    trade(league, "A", "B", give=[5])
    hire(league, "Lineman")
    with refused("roster_full"):  # eleven at home, and one away
        hire(league, "Lineman")
    trade(league, "B", "A", give=[12])
    assert len(league.team("A").players) == 12
    hire(league, "Lineman", "B")
    assert broken_invariants(league) == []


def test_fieldable(example):
    league = cards(example)
    league.adjust("A", "treasury=0")
    leave_fit(league, 8)
    with league.view() as view:
        assert [view.fieldable(team) for team in view.league.teams()] == [10, 12]
    kick_off(league)
    league.command("match cancel", id=1)
    leave_fit(league, 7)
    with refused("cannot_field"):
        league.start("A", "B")


def test_fewest_to_start(example):
    league = third_edition(example)
    leave_fit(league, 7)
    league.finish(side("A"), side("B"))
    leave_fit(league, 6)
    with refused("cannot_field"):
        league.start("A", "B")
    league.command("match forfeit", team="A", opponent="B")


def test_player_value(example):
    league = third_edition(example)
    league.finish(side("A", 2, {1: {"touchdowns": 2}}), side("B"))
    league.finish(side("A", 1, {1: {"touchdowns": 1}}), side("B"))
    with league.view() as view:
        team = view.league.team("A")
        values = [view.player_value(team, player).total for player in team.players[:2]]
    assert values == [50_000 + 3 * 5_000, 50_000]


def test_team_value(example):
    league = third_edition(example)
    buy(league, "cheerleaders", 2)
    buy(league, "assistant_coaches")
    buy(league, "apothecary")
    # The treasury counts, so only what was spent on the three is lost.
    assert figure(league, "team_value") == 1_000_000 - 3 * 10_000


def test_team_rating(example):
    league = third_edition(example)
    league.command("match forfeit", team="B", opponent="A")
    assert figure(league, "team_rating") == 100
    league.command("season next")
    assert [figure(league, "team_rating", name) for name in "AB"] == [110, 100]


def test_coach_renamed(example):
    league = third_edition(example)
    league.add_team("C", "Human", **HUMANS, coach="Ann")
    league.adjust("A", "coach=Ann")
    league.adjust("C", "coach=Bo")
    league.command("coach rename", old="Ann", new="Hanna")
    assert "Founded by Hanna" in str(league.show(ShowTeam("C")).blocks)
    assert "Founded by Coach of A" in str(league.show(ShowTeam("A")).blocks)
