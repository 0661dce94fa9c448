"""What a coach may do, and who has to agree."""

from datetime import UTC, datetime

import pytest

from commish import AddTeams, FinishMatch, NewTeam, StartMatch, TeamFile
from commish.engine import permissions
from commish.formats.strict import structure
from commish.hooks import display
from commish.testing import Sandbox, side
from support import refused, report

COACHES = {"A": "Ann", "B": "Bob", "C": "Cy"}
HOUSE = "house_rules_2001"
WIN = (side("A", 1), side("B"))
NARROWER = """
from commish import hookimpl

@hookimpl
def may_run(command):
    return {"team fire": False, "schedule": True}.get(command)
"""


def league_of(*overlays, base="third_edition", teams="ABC", **config):
    league = Sandbox.in_memory([base, *overlays], 0, config)
    for name in teams:
        league.auto(team_file(name, COACHES[name]))
    return league


@pytest.fixture
def league():
    return league_of(HOUSE)


def give(league, coach, name, /, **fields):
    """A command by its name, with no default taken."""
    acting = league.as_coach(coach) if coach else league
    return acting.do(structure(fields, league.rules.commands[name][1], name))


def job(league):
    (waiting,) = league.pending()
    return waiting


def answer(league, coach, value=None, **how):
    return (league.as_coach(coach) if coach else league).answer(job(league).id, value, **how)


def reports(league, coach, *sides, **keys):
    return league.as_coach(coach).do(FinishMatch(report(*sides, **keys)))


def team_file(name, coach):
    players = [{"position": "Lineman", "count": 11}]
    keys = {"name": name, "coach": coach, "list": "Human", "buy": {"fan_factor": 1}}
    return AddTeams([TeamFile.parse(keys | {"players": players})])


def test_a_coach_runs_his_own_team_and_is_recorded(league):
    hired = give(league, "Ann", "team hire", team="A", position="Lineman")
    assert league.entry(hired.entry).actor.name == "Ann"
    for name, fields in {
        "team hire": {"team": "B", "position": "Lineman"},
        "match start": {"teams": ["B", "C"]},
        "team new": {"name": "Z", "coach": "Bob"},
        "coach add": {"name": "Di"},
    }.items():
        with refused("not_allowed"):
            give(league, "Ann", name, **fields)


def test_the_commissioners_powers_are_a_deputys_and_no_coachs(league):
    ann, start = league.as_coach("Ann"), StartMatch(["A", "B"])
    for attempt in (
        ann.undo,
        lambda: ann.void(1),
        lambda: ann.amend(1, answers={"a": "b"}),
        lambda: ann.as_coach("Bob"),
        lambda: ann.do(start, now=datetime(2001, 1, 1, tzinfo=UTC)),
        lambda: ann.do(start, dice="table"),
        lambda: ann.do(start, waive="team_busy", why="I say so"),
    ):
        with refused("not_allowed"):
            attempt()
    started = league.as_coach("Cy", deputy=True).do(start, auto=True)
    assert (league.entry(started.entry).actor.deputy, league.pending()) == (True, [])


def test_as_gives_the_command_line_a_coachs_rights(nowhere):
    nowhere.text("init", ".", "--rules", "third_edition")
    for name in "AB":
        nowhere.text("team", "new", name, "--list", "Human", "--coach", COACHES[name], "--auto")
    nowhere.text("--as", "Ann", "team", "fire", "A", 1)
    for words in (("team", "fire", "B", 1), ("undo",), ("export", "all.jsonl")):
        assert [one["code"] for one in nowhere.reasons("--as", "Ann", *words)] == ["not_allowed"]


def test_a_plugin_narrows_and_widens(tmp_path):
    (plugin := tmp_path / "narrower.py").write_text(NARROWER)
    league = league_of(str(plugin))
    with refused("not_allowed"):
        give(league, "Ann", "team fire", team="A", number=1)
    assert give(league, "Ann", "schedule").entry
    with league.view() as view:
        ann, commands = view.league.coach("Ann"), league.rules.commands
        menu = {name for name, (_, cls) in commands.items() if permissions.on_menu(view, ann, cls)}
    assert menu & {"team fire", "team hire", "schedule", "adjust"} == {"team hire", "schedule"}


def test_a_reserved_field_and_a_stated_roll_are_refused(league):
    give(league, "Ann", "challenge issue", team="A", opponent="B")
    with refused("not_allowed"):
        give(league, "Bob", "challenge accept", id=1, answered="2001-01-01T10:00")
    with refused("not_allowed"):
        reports(league, "Ann", side("A", winnings="60k"), side("B"))


def test_to_do_tells_each_side_of_a_challenge_what_it_can_do(league):
    give(league, "Ann", "challenge issue", team="A", opponent="B")
    with league.view() as view:
        due = [view.call(display.to_do, team) for team in view.league.teams()]
    assert [[way for one in each for way in one.choices] for each in due] == [
        ["Extend", "Withdraw"],
        ["Accept", "Substitute", "Forfeit"],
        [],
    ]


def offer(league, **terms):
    league.adjust("A", "experience=3", player=1)
    return give(league, "Ann", "market sell", team="A", number=1, to="B", **terms)


def test_a_sale_waits_for_the_buyer_and_holds_nobody(league):
    assert offer(league).entry is None
    give(league, "Ann", "market sell", team="A", number=1, to="B")  # the same offer, again
    assert give(league, "Bob", "team hire", team="B", position="Catcher").entry
    for other in ("Ann", "Cy"):
        with refused("not_allowed"):
            answer(league, other, "yes")
    assert "B say no: too dear" in answer(league, "Bob", "no: too dear").data["declined"]
    offer(league)
    assert answer(league, "Bob", "yes").entry
    assert len(league.team("B").players) == 13


def test_a_buyer_is_asked_again_if_the_price_has_moved(league):
    offer(league)
    league.adjust("A", "experience=30", player=1)
    before, asked = league.team("B").treasury, job(league)
    assert answer(league, "Bob", "yes").entry is None
    assert league.team("B").treasury == before
    assert job(league).id != asked.id
    assert job(league).story != asked.story
    assert answer(league, "Bob", "yes").entry


def test_an_offer_that_can_no_longer_be_met_can_still_be_turned_down(league):
    offer(league)
    give(league, "Ann", "team fire", team="A", number=1)
    with refused("unknown_player"):
        answer(league, "Bob", "yes")
    assert answer(league, "Bob", "no: he has gone").data["declined"].endswith("no: he has gone.")
    assert league.pending() == []


def test_a_trade_is_of_the_man_who_wore_the_shirt_when_it_was_offered():
    league = league_of(base="jaded_pbbl", teams="AB")
    for name in "AB":
        give(league, None, "team hire", team=name, position="Lineman", number=15, name=f"{name}l")
    give(league, "Ann", "trade make", team="A", other="B", give=["15"], get=["50k"])
    give(league, "Ann", "team fire", team="A", number=15)
    give(league, "Ann", "team hire", team="A", position="Lineman", number=15, name="Al")
    with refused("unknown_item"):
        answer(league, "Bob", "yes")


def test_going_back_is_no_way_to_answer_for_somebody_else():
    league = league_of(teams="")
    league.command("coach add", name="Di", newcomer=True)
    league.as_coach("Di").do(NewTeam("Z", "Human"))
    answer(league, "Di", "yes")
    assert job(league).question.label == "approval"
    with refused("not_allowed"):
        answer(league, "Di", "yes", back=True)
    answer(league, "Di", back=True)
    assert job(league).question.label == "suggested roster"


def test_a_half_told_report_holds_no_other_team(league):
    league.as_coach("Ann").do(FinishMatch(teams=["A", "B"]))
    assert job(league).question.coach == "Ann"
    assert give(league, "Bob", "team hire", team="B", position="Lineman").entry
    with refused("not_allowed"):
        league.as_coach("Cy").cancel(job(league).id)
    league.as_coach("Bob").cancel(job(league).id)
    assert league.pending() == []


def with_a_casualty(league):
    """Once Bob confirms it, dice are rolled, and Ann is asked about her apothecary."""
    give(league, None, "team buy", team="A", item="apothecary")
    give(league, None, "match start", teams=["A", "B"])
    while league.pending():
        answer(league, None, auto=True)
    reports(league, "Ann", side("A", 1, {1: {"injury": "roll"}}), side("B"))


def test_a_report_rolls_nothing_until_it_is_confirmed_and_then_there_is_no_way_back(league):
    with_a_casualty(league)
    assert (job(league).question.coach, job(league).rolled) == ("Bob", False)
    answer(league, "Bob", "yes")
    assert (job(league).question.coach, job(league).rolled) == ("Ann", True)
    for coach in ("Ann", "Bob"):
        with refused("not_allowed"):
            answer(league, coach, back=True)
        with refused("not_allowed"):
            league.as_coach(coach).cancel(job(league).id)


def test_a_default_that_a_coach_takes_is_not_asked_again_once_he_has_seen_the_dice(league):
    with_a_casualty(league)
    answer(league, "Bob", auto=True)
    assert (job(league).question.coach, job(league).rolled) == ("Ann", True)
    assert answer(league, "Ann", "no").entry


def test_a_roll_that_a_coach_leaves_to_commish_cannot_be_typed_over_later():
    league = league_of(teams="AB", dice="table")
    reports(league, "Ann", *WIN)
    asked = []
    while league.pending():
        question = job(league).question
        assert question.key not in asked
        asked.append(question.key)
        answer(league, question.coach, auto=True)


def test_a_dry_run_shows_other_dice_and_keeps_nothing(league):
    before, finish = league.stamp(), FinishMatch(report(*WIN))
    told = {str(league.as_coach("Ann").do(finish, dry_run=True).story) for _ in range(3)}
    assert (len(told) > 1, league.stamp()) == (True, before)


def test_a_dispute_goes_to_the_commissioner_unless_a_new_report_comes(league):
    reports(league, "Ann", *WIN)
    answer(league, "Bob", "no: it was a draw")
    assert (job(league).question.coach, job(league).holds) == (None, False)
    reports(league, "Bob", side("A"), side("B"))
    assert job(league).question.coach == "Ann"


def test_who_goes_through_is_not_left_to_one_coach_after_the_other_has_confirmed():
    league = league_of(teams="AB")
    league.command("competition new", name="Cup", format="knockout")
    league.as_coach("Ann").do(FinishMatch(teams=["A", "B"], score="0-0", competition="Cup"))
    while job(league).question.label != "winner":
        answer(league, job(league).question.coach, job(league).question.default)
    assert job(league).question.coach is None


def test_with_table_dice_a_coach_says_whether_his_own_roll_was_a_double():
    league = league_of(teams="A", dice="table")
    league.adjust("A", "experience=6", player=1)
    give(league, "Ann", "team improve", team="A")
    answer(league, "Ann", "8")
    assert (job(league).question.kind, job(league).question.coach) == ("confirm", "Ann")


def test_naming_his_own_freebooter_leaves_the_other_side_its_turn():
    league = league_of(teams="AB")
    give(league, "Ann", "match start", teams=["A", "B"], extra={"freebooter": ["A=Lineman"]})
    answer(league, "Bob", "yes")
    assert (job(league).question.label, job(league).question.coach) == ("freebooter", "Bob")


def test_a_score_is_taken_back_only_if_both_agree():
    league = league_of(base="jaded_pbbl", teams="AB")
    league.start("A", "B")
    assert give(league, "Ann", "match score", team="A", score="1-0").entry
    give(league, "Ann", "match score", team="A", score="0-0")
    assert job(league).question.coach == "Bob"


def test_a_newcomers_second_team_is_turned_down_after_his_first_was_approved():
    league = league_of(teams="")
    league.command("coach add", name="Di", newcomer=True)
    first, second = (league.as_coach("Di").do(team_file(n, "Di")).waiting[0] for n in "YZ")
    assert league.answer(first.id, "yes").entry
    assert league.answer(second.id, "no").data["declined"]


@pytest.mark.parametrize(("change", "new"), [("coach rename", "Diana"), ("coach merge", "Ann")])
def test_a_team_that_waits_for_approval_follows_its_coachs_name(change, new):
    league = league_of(teams="A", coaches={"approve_teams": True})
    league.command("coach add", name="Di")
    league.as_coach("Di").do(team_file("Z", "Di"))
    league.command(change, old="Di", new=new)
    assert answer(league, None, "yes").entry
    assert league.team("Z").coach == new
    league.void(1 if change == "coach rename" else league.adjust("A", "treasury=0").entry)
    assert league.team("Z").coach == new


def test_a_renamed_coach_can_still_answer():
    league = league_of(teams="A")
    league.as_coach("Ann").do(NewTeam("Z"))
    league.command("coach rename", old="Ann", new="Anna")
    answer(league, "Anna", "Human")
    assert answer(league, "Anna", "yes").entry
    assert league.team("Z").coach == "Anna"


def test_a_correction_replays_coaches_entries_and_asks_nobody_again(league):
    slip = league.adjust("C", "treasury=0").entry
    offer(league)
    answer(league, "Bob", "yes")
    reports(league, "Ann", *WIN)
    answer(league, "Bob", "yes")
    teams = [league.team(name).treasury for name in "AB"]
    league.void(slip)
    assert ([league.team(name).treasury for name in "AB"], league.pending()) == (teams, [])
    standing = [one for one in league.log() if one.stands and one.actor and not one.cause]
    assert [(one.action, one.actor.name) for one in standing] == [
        ("market sell", "Ann"),
        ("match finish", "Ann"),
    ]
    league.undo()
    assert (league.team("C").treasury, league.verify()) == (0, [])
