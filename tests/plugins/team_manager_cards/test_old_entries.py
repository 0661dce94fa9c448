"""A correction leaves the games of an earlier release as they were played."""

from cards_support import cards, cash
from commish.engine.rules import composition_of
from commish.testing import side
from support import shown


def test_an_absentee_keeps_his_pay_and_a_short_deck_its_win():
    league = cards("house_rules_2001", teams="")
    composition = composition_of(league.rules)
    today, composition.release = composition.release, "0.2.0"
    for name in "ABC":
        league.add_team(name, "Humans")
    injuries = {number: {"injury": "Groin Strain"} for number in range(1, 9)}
    league.finish(side("A", 40, injuries), side("B", 10), tournament="Dungeonbowl", absent=["C"])
    composition.release = today
    del composition.snapshot, composition.fingerprint
    assert league.amend(match=1, report=league.report(1), auto=True).data["changes"] == []
    assert cash(league, "ABC") == [60 + 80, 60 + 20, 60 + 50]


def test_a_stars_advances_counted_as_levels():
    league = cards()
    composition_of(league.rules).release = "0.2.0"

    def rule(ctx):
        team = ctx.league.team("A")
        star = ctx.recruit(ctx.position(team, "Mighty Zug", "Star Players"))
        star.advances.append("Tackle")
        ctx.sign(team, star, "bought")

    league.apply(rule)
    assert shown(league, "A")["players"][-1]["value"] == 160 + 30
