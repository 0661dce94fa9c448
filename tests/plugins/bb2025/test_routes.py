"""The same rules by every route, and what a commissioner is told on the way."""

from itertools import groupby

import pytest

from bb2025_support import DEAD, HURT, adopt, bb2025, led_by, play, player
from commish import FinishMatch, Refused, Report, StartMatch
from commish.competitions.seasons import NextSeason
from commish.formats.strict import structure
from commish.testing import broken_invariants, side
from support import refused


def begin(league, command, **fields):
    """Runs a command as far as its first question."""
    return league.do(structure(fields, league.rules.commands[command][1], command)).waiting[0]


def report(*sides, **keys):
    return FinishMatch(Report.parse({"teams": list(sides), **keys}))


def answer(league, job, *values):
    for value in values:
        outcome = league.answer(job.id, value)
        job = next((one for one in outcome.waiting if one.order == job.order), None)
    return job


def owed_by(league, team):
    return next(job for job in league.pending() if job.question.team == team)


def with_spps(spps, **options):
    league = bb2025(teams="B", **options)
    adopt(league, "A", players=led_by(unspent=spps))
    return league


@pytest.mark.parametrize(
    ("way", "flags"),
    [("characteristic", {"characteristic": True}), ("random General", {"random": "General"})],
)
def test_an_advancement_has_the_same_dice_by_every_route(way, flags):
    league, seen = with_spps(14), []

    def note(job):
        seen.append([t.text for t in job.story if t.text.startswith(("Characteristic", "Random"))])
        return job

    league.cancel(note(answer(league, begin(league, "team improve", team="A"), way)).id)
    league.cancel(note(begin(league, "team advance", team="A", number=1, **flags)).id)
    league.do(report(side("A", 1, mvp=11), side("B", mvp=11)))
    note(answer(league, owed_by(league, "A"), way))
    assert seen[0] and seen == [seen[0]] * 3


def test_a_second_advancement_has_its_own_dice_whether_or_not_it_is_in_the_same_action():
    together, apart = with_spps(40), with_spps(40)
    with together.scripted(advancement=["random General"] * 4):
        together.command("team improve", team="A")
    for _ in range(4):
        apart.command("team advance", team="A", number=1, random="General")
    assert player(together, 1)["skills"] == player(apart, 1)["skills"]


def test_cancelling_says_what_is_taken_back():
    league = with_spps(30)
    job = answer(league, begin(league, "team improve", team="A"), "Block")
    _, taken_back = league.cancel(job.id).text.split("All of this is taken back:")
    assert "takes Block" in taken_back and player(league, 1)["skills"] == []


def test_a_report_of_a_played_match_is_pointed_to_amend_first(league):
    play(league)
    with refused("not_started") as caught:
        league.finish(side("A", 2), side("B"), match=1)
    assert caught.value.reasons[0].fix.startswith("To correct it, run `commish amend --match 1")


def test_a_held_team_is_told_how_to_spend_its_spps():
    league = with_spps(6)
    league.do(report(side("A", 1, mvp=11), side("B", mvp=11)))
    with refused("team_waiting") as caught:
        league.command("team advance", team="A", number=1, skill="Block")
    assert "answering this is the way to spend them" in str(caught.value)


def test_the_menu_of_skills_is_in_a_few_marked_groups():
    job = begin(with_spps(14), "team improve", team="A")
    assert "primary from Block to Wrestle and secondary from Dodge to" in job.story[-1].text
    choices = job.question.choices
    assert [detail for detail, _ in groupby(one.detail for one in choices)] == [
        "primary skill, 6 SPPs, value +30,000",
        "primary skill, 6 SPPs, value +20,000",
        "secondary skill, 10 SPPs, value +50,000",
        "secondary skill, 10 SPPs, value +40,000",
        "random primary skill, 3 SPPs",
        "14 SPPs",
    ]


@pytest.mark.parametrize("after_match", [True, False])
def test_an_advancement_that_a_correction_leaves_unpaid_is_kept_or_dropped(league, after_match):
    script = {"advancement": "Block"} | (
        {"who_advances": [1, "none", "none"]} if after_match else {}
    )
    with league.scripted(**script):
        play(league, {1: {"touchdowns": 2}}, score=(2, 0))
        if not after_match:
            league.command("team advance", team="A", number=1)
    scorers = {2: {"touchdowns": 2}}
    corrected = Report.parse({"teams": [side("A", 2, scorers, mvp=11), side("B", mvp=11)]})
    with pytest.raises(Refused, match="has 0 SPPs to spend, and that costs 6"):
        league.amend(match=1, report=corrected)
    league.amend(match=1, report=corrected, keep_all=True)
    assert (player(league, 1)["skills"], player(league, 1)["unspent"]) == (["Block"], 0)
    assert league.amend(match=1, auto=True).data["changes"] == broken_invariants(league) == []


@pytest.mark.parametrize("orders", [{}, {"risen": "Zombie Lineman"}])
def test_a_risen_player_does_not_hold_up_the_result(orders):
    league = bb2025(teams="B")
    adopt(league, "A", "Shambling Undead", {"Skeleton Lineman": 11})
    league.do(report(side("A", 1, mvp=11, **orders), side("B", 0, {1: DEAD}, mvp=11)))
    assert league.standings()[0].points == 3
    if not orders:
        with league.scripted(risen_lineman="Zombie Lineman"):
            league.answer(owed_by(league, "A").id, auto=True)
    risen = league.team("A").players[-1]
    assert (risen.name, risen.position) == ("Zombie Lineman 12", "Zombie Lineman")
    assert "Thick Skull" not in risen.skills and broken_invariants(league) == []
    assert league.amend(match=1, auto=True).data["changes"] == []


def redrafting(players, **keys):
    league = bb2025(teams="", redraft=True, recovery=False)
    adopt(league, "A", players=players, **keys)
    return league, league.do(NextSeason())


def test_the_redraft_shows_what_a_coach_has_to_weigh():
    veteran = led_by(skills=["Block"], unspent=5, injuries=["Head Injury"])
    _, outcome = redrafting(veteran, rerolls=2, apothecary=1)
    [job] = outcome.waiting
    assert (
        "#1 Human Lineman 1 (Human Lineman, Block; 5 SPPs unspent; injuries: Head Injury): "
        "value 80,000 + agent's fee 20,000 = 100,000"
    ) in [told.text for told in job.story]
    assert "Leave 150,000 to buy back Re-roll x2 and Apothecary x1" in job.question.prompt
    assert "have to be bought again" in outcome.text and "assets" not in outcome.text


def test_a_range_keeps_players_and_what_that_costs_in_staff_is_said():
    league, outcome = redrafting({"Human Lineman": 16}, rerolls=2, apothecary=1)
    with refused("bad_answer"):
        league.answer(outcome.waiting[0].id, "20-30")
    text = league.answer(outcome.waiting[0].id, "1-8, 10 - 14 16", auto=True).text
    assert "Not kept: #9 Human Lineman 9 and #15" in text
    assert "Not bought back: Re-roll x2 and Apothecary x1" in text


def test_the_default_redraft_replaces_everyone_and_a_coach_may_stop_at_eleven():
    league, outcome = redrafting({"Human Blitzer": 2, "Human Lineman": 12}, rerolls=2)
    league.answer(outcome.waiting[0].id, auto=True)
    assert (len(league.team("A").players), league.team("A").has("rerolls")) == (14, 2)
    with league.scripted(keep="1-11", draft="none"):
        league.command("season next")
    assert len(league.team("A").players) == 11


def test_without_a_redraft_the_new_season_says_that_there_could_be_one(league):
    text = league.command("season next").text
    assert "`redraft = true`" in text and "still to be missed" not in text


@pytest.mark.parametrize("written", ["+1 AG", "+AG", "ag+"])
def test_a_characteristic_among_the_skills_is_pointed_to_its_key(empty, written):
    with refused("unknown_skill") as caught:
        adopt(empty, "A", players=led_by(skills=["Block", written]))
    assert "has now as `ag`" in str(caught.value)


@pytest.mark.parametrize(("spps", "warned"), [(8, True), (14, False)])
def test_too_few_spps_for_his_skills_are_taken_with_a_warning(empty, spps, warned):
    outcome = adopt(empty, "A", players=led_by(skills=["Block", "Tackle"], experience=spps))
    assert ("give it as `unspent`" in outcome.text) == warned
    assert player(empty, 1)["unspent"] == 0


def test_every_suggested_roster_spends_its_gold(empty):
    teams = {name: empty.add_team(name, name) for name in empty.rules.open_lists}
    assert [name for name, team in teams.items() if team.treasury > 60_000] == []
    assert all(team.has("rerolls") >= 2 for team in teams.values())
    assert sum(one.position == "Chaos Chosen" for one in teams["Chaos Chosen"].players) == 4


@pytest.mark.parametrize("key", ["nominees", "mvp"])
@pytest.mark.parametrize(("number", "why"), [(3, "he is dead"), (5, "he is out of it")])
def test_one_who_cannot_be_mvp_is_refused_with_the_reason(league, key, number, why):
    play(league, {5: HURT})
    named = [number, 6, 7, 8, 9, 10] if key == "nominees" else number
    with refused("bad_mvp") as caught:
        play(league, {3: DEAD}, a={key: named})
    assert f"{number} cannot be MVP of this match: {why}" in str(caught.value)


def test_the_list_of_teams_gives_team_value(league):
    [grid] = league.command("team list").blocks
    assert grid.rows[0][grid.columns.index("Team Value")] == "550,000"


def test_a_report_has_one_key_for_the_change_in_fans(league):
    [form] = league.do(StartMatch(["A", "B"]), auto=True).files.values()
    assert "dedicated_fans_change" in form and "fan_factor_change" not in form
    with refused("unknown_key"):
        play(league, a={"fan_factor_change": 1})
