"""What a program is told, besides the words."""

from commish import PlayCard, StartMatch
from commish.display.forms import describe
from commish.testing import side
from support import refused
from tabletop_common.reference import Odds
from tabletop_common.weather import MatchKeys


def legal(league, cls, name):
    [field] = [one for one in describe(cls) if one.name == name]
    with league.view() as view:
        return field.legal(view)


def test_a_form_can_list_the_weather(league):
    printed = ["Sweltering Heat", "Very Sunny", "Nice", "Pouring Rain", "Blizzard"]
    assert legal(league, MatchKeys, "weather") == legal(league, Odds, "weather") == printed


def test_an_objection_keeps_its_place_and_its_fix_apart(league):
    with refused("too_many_touchdowns") as caught:
        league.finish(side("A", 1, {1: {"touchdowns": 2}}), side("B"))
    [reason] = caught.value.reasons
    assert reason.place and reason.fix == "Correct one."
    assert reason.cause == "its players have 2 touchdowns, but its score is 1."


def test_each_freebooter_is_offered_with_his_fee(league):
    question = league.do(StartMatch(["A", "B"])).waiting[0].question
    fees = {choice.label: choice.detail for choice in question.choices}
    assert (fees["Blitzer"], fees["Apothecary"]) == ("45,000", "25,000")  # half of each price


def test_bail_is_suggested_as_a_command(league):
    league.start("A", "B")
    bail = league.auto(PlayCard("A", "It Wasn't Me", extra={"player": [3]})).next[0]
    assert (bail.command, bail.fields) == ("team bail", {"team": "B", "number": 3})
