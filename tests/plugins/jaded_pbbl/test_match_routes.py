"""A match and its events, told by a command or in a report."""

import pytest

from commish import StartPlayoffs
from commish.testing import side
from jaded_support import (
    event,
    fans,
    give,
    held,
    jaded,
    make_rookie,
    make_star,
    market,
    play,
    spent,
)
from support import adjust, refused, shown

UNSTOPPABLE, CLASSY = 5, 3


@pytest.mark.parametrize(
    ("ours", "theirs", "change"),
    [
        ({"score": 1}, 1, 1),
        ({"score": 1}, 1, -1),
        ({"score": 0}, 1, 1),
        ({"score": 2}, 1, -1),
        ({"score": 2, "conceded": True, "able_players": 2}, 1, 1),
    ],
)
def test_a_reported_fan_factor_change_must_fit_the_result(league, ours, theirs, change):
    with refused("impossible_fan_factor"):
        league.finish(side("A", **ours, fan_factor_change=change), side("B", theirs))


def test_a_level_knockout_has_a_winner_whose_fans_may_grow(league):
    league.auto(StartPlayoffs())
    league.finish(side("A", fan_factor_change=1), side("B", fan_factor_change=-1), winner="A")
    assert (fans(league), fans(league, "B")) == (6, 4)


def test_a_final_is_an_ordinary_match(league):
    league.auto(StartPlayoffs())
    with league.scripted(fans=[7, 7], winnings=[6, 1]):
        league.finish(side("A", 1, inducements=["Mercenary Lineman"]), side("B"))
    assert spent(league) == 80_000 - 70_000


def test_the_bank_is_used_once_after_each_match_by_either_route(league):
    with refused("bank_full"):
        play(league, bank="110k")
    play(league, bank="50k")
    with refused("bank_used"):
        league.command("team bank", team="A", balance=0)
    play(league)
    league.command("team bank", team="A", balance="20k")
    with refused("bank_used"):
        league.command("team bank", team="A", balance="30k")
    assert "Bank 20,000" in shown(league, "A")["notes"]


def test_unless_the_league_lets_it_be_used_freely():
    league = jaded(bank_once=False)
    for balance in ("50k", 0):
        league.command("team bank", team="A", balance=balance)


@pytest.fixture
def unstoppable(league):
    make_star(league, "A", 1, "Consistent", "Consistent")
    with league.scripted(star_bonus=UNSTOPPABLE):
        league.start("A", "B")
    assert "may play on" in hurt(league, "Smashed Knee").text
    return league


def hurt(league, injury):
    return league.command("match casualty", team="A", number=1, extra={"injury": injury})


@pytest.mark.parametrize("route", ["command", "report"])
def test_an_unstoppable_star_plays_on_and_each_casualty_counts(unstoppable, route):
    line = {"injury": "Smashed Hip"} if route == "report" else {}
    if route == "command":
        hurt(unstoppable, "Smashed Hip")
    with unstoppable.scripted(quirks=161):  # one new Quirk, however many casualties
        unstoppable.finish(side("A", 1, {1: {"touchdowns": 1, **line}}, mvp=2), side("B"))
    star = unstoppable.team("A").player(1)
    assert (sorted(star.injuries), star.stats["ma"]) == (["Smashed Hip", "Smashed Knee"], 6)


def test_a_report_that_repeats_his_casualty_does_not_double_it(unstoppable):
    unstoppable.finish(side("A", 0, {1: {"injury": "smashed knee"}}), side("B"))
    assert unstoppable.team("A").player(1).injuries == ["Smashed Knee"]


@pytest.mark.parametrize("next_bonus", [CLASSY, UNSTOPPABLE])
def test_he_is_carried_off_when_the_bonus_wears_off(unstoppable, next_bonus):
    with unstoppable.scripted(star_bonus=next_bonus):
        unstoppable.command("match half", team="A")
    with refused("already_hurt"):
        hurt(unstoppable, "Smashed Hip")


def test_he_dies_only_once(unstoppable):
    for _ in range(2):
        hurt(unstoppable, "dead")
    unstoppable.finish(side("A"), side("B"))
    assert len(unstoppable.team("A").players) == 10


def test_nothing_is_induced_once_the_game_is_plainly_under_way(league):
    league.start("A", "B")
    hurt(league, "badly hurt")
    with refused("too_late"):
        league.command("match induce", team="A", what="Bribe")


@pytest.mark.parametrize(("overlays", "misses"), [([], 2), (["house_rules_2001"], 0)])
def test_an_apothecary_treats_an_injury_in_training_where_the_rules_allow(overlays, misses):
    league = jaded(*overlays, calm=False)
    adjust(league, "A", "apothecary=1")
    # His second roll cannot kill either.
    rolls = [52, 61, 11] if overlays else [52]
    with league.scripted(random_events=[514, 624], event_target=5, casualty=rolls):
        league.start("A", "B")
    with league.view() as view:
        team = view.league.team("A")
        on_call = view.league.match_of(team).has(team, "apothecary")
    assert (team.player(5).misses, on_call) == (misses, 0 if overlays else 1)


@pytest.mark.parametrize(("option", "at_risk"), [(False, 10), (True, 11)])
def test_injury_in_training_passes_rookies_by(option, at_risk):
    league = jaded(rookies_hurt_in_training=option, calm=False)
    make_rookie(league, "A", 1, 0)
    with league.scripted(random_events=[514, 624]) as asked:
        league.start("A", "B")
    assert [len(one.options) for one in asked if one.label == "event target"] == [at_risk]


@pytest.mark.parametrize(
    "name",
    [
        "Assassination Attempt!",
        "Bad Influences",
        "Extreme Behaviour",
        "Hall of Fame",
        "Head-doctor",
        "Itchy Feet",
        "Press Coverage",
        "Senior Star Contemplates Retirement",
        "Star Player Tapped Up",
        "Wage Demand",
    ],
)
def test_no_event_falls_on_a_lone_low_profile_star(league, name):
    make_star(league, "A", 1, "Low Profile", eps=201)
    adjust(league, "B", "fan_factor=6")
    assert event(league, name) == ""


def test_a_hated_star_is_drawn_by_team_and_then_by_player():
    league = jaded(teams="ABCD")
    for team, number in (("A", 1), ("B", 1), ("C", 1), ("C", 2)):
        make_star(league, team, number)
    story = give(league, 1, "Hatred", hatred=4, hatred_team="C", hatred_target="Blitzer 2 of C")
    assert "hates Blitzer 2 of C" in story
    assert "hates Blitzer 1 of B" in give(league, 1, "Hatred", hatred=6, hatred_team="B")


def freebooter(league, *quirks):
    make_star(league, "A", 1, "Mercenary", *quirks)
    with league.scripted(free_agent=6, opposites=[]):
        league.command("star release", team="A", number=1)
    return market(league).freebooters[0]


def test_a_new_freebooter_is_a_loner_with_no_opposites_roll(league):
    assert held(freebooter(league, "Team-player")) == {"Mercenary": 1, "Loner": 1}


@pytest.mark.parametrize(("option", "after"), [(True, 6), (False, 5)])
def test_a_freebooting_fans_favourite_draws_fans(option, after):
    league = jaded(freebooters_draw_fans=option)
    freebooter(league, "Fan's Favourite")
    league.start("A", "B")
    league.command("match induce", team="B", what="Blitzer 1")
    league.finish(side("A", 1), side("B", 1, {12: {"touchdowns": 1}}, mvp=12))  # 10 EPs
    assert fans(league, "B") == after


def test_a_xenophobe_rolls_for_a_published_star(league):
    make_star(league, "A", 1, "Xenophobe")
    league.start("A", "B")
    with league.scripted(xenophobia=2):
        league.command("match induce", team="A", what="Helmut Wulf")
    assert "will not take the field with #12" in str(league.command("match show", id=1).blocks)


@pytest.mark.parametrize("agreed", ["touch wood", ""])
def test_a_ritual_takes_the_place_of_the_superstitious_roll(agreed):
    league = jaded(superstition_rituals=not agreed)
    make_star(league, "A", 1, "Superstitious")
    make_star(league, "A", 2)
    league.command("star ritual", team="A", number=1, ritual=agreed or "none")
    with refused("not_superstitious"):
        league.command("star ritual", team="A", number=2, ritual="sing")
    with league.scripted(superstition=[]):
        story = league.start("A", "B").text
    assert f"ritual, of level 1: {agreed}" in story


def test_a_concession_that_the_reports_casualties_excuse_is_a_loss_for_the_fans(league):
    hurt = {number: {"injury": "badly hurt"} for number in range(1, 10)}
    with refused("impossible_fan_factor"):
        league.finish(side("A", 0, hurt, conceded=True, fan_factor_change=1), side("B", 1))
    league.finish(side("A", 0, hurt, conceded=True, fan_factor_change=0), side("B", 1))
    assert fans(league) == 5
