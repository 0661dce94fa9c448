import pytest

from commish import CancelMatch, Fire, Hire
from commish.testing import side
from support import adjust, refused, shown, third_edition


def test_a_refusal_lists_every_reason_and_changes_nothing(cli):
    lines = {1: {"touchdowns": 3}, 40: {}, 2: {"injury": "Smashed Nee"}, 3: {"tuchdowns": 1}}
    report = cli.report(side("A", 1, lines), side("B", 0, {1: {"casualties": -1}}, mvp=77))
    entries = cli.data("log")
    messages = [reason["message"] for reason in cli.reasons("match", "finish", report)]
    for says in (
        "report.toml, A: its players have 3 touchdowns",
        "report.toml, A, #40: A has no player 40",
        'Did you mean "Smashed Knee"',
        'Did you mean "touchdowns"',
        "report.toml, B, #1, casualties: must be from 0",
        "report.toml, B, mvp: B has no player 77",
    ):
        assert sum(says in message for message in messages) == 1, says
    assert len(messages) == 6 and cli.data("log") == entries and cli.data("pending") == []


def test_a_bad_report_is_refused_before_anybody_rolls(cli):
    report = cli.report(side("A", 0, {1: {"touchdowns": 1}}), side("B"))
    assert cli.codes("match", "finish", report, "--dice", "table") == ["too_many_touchdowns"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[[teams]\n", "line 1"),
        ("teams = 3", "teams: must be a list"),
        ('[[teams]]\nname = "A"\nscroe = 1', '"scroe" a slip'),
        ('[[teams]]\nname = "A"\nscore = 2.5', "must be a whole number"),
        ('[[teams]]\nname = "A"\nscore = 1', "at least two teams"),
        ('teams = [{name = "A", score = 1}, {name = "a", score = 1}]', "each named once"),
        ('teams = [{name = "A", score = 1}, {name = "Z", score = 1}]', 'no team called "Z"'),
        ('played = 2999-01-01\nteams = [{name="A", score=1}, {name="B", score=1}]', "future"),
        ('winner = "B"\nteams = [{name="A", score=1}, {name="B", score=1}]', "knockout"),
    ],
)
def test_a_bad_file_is_explained(cli, text, says):
    [reason] = cli.reasons("match", "finish", cli.write("bad.toml", text), "--auto")
    assert says in reason["message"]


def test_the_form_lists_both_rosters_and_goes_in_once(cli):
    cli.text("adjust", "B", "--player", 4, "misses=1", "--why", "test")
    form = cli.folder / cli.data("match", "start", "A", "B", "--auto")["report"]
    text = form.read_text()
    assert text.count("touchdowns = 0") == 21 and "#4 Lineman 4 is out" in text
    form.write_text(
        text.replace("score = 0", "score = 2", 1).replace("touchdowns = 0", "touchdowns = 2", 1)
    )
    assert cli.data("match", "finish", form, "--auto")["winner"] == "A"
    assert cli.data("stats")["touchdowns"][0]["total"] == 2
    assert cli.codes("match", "finish", form, "--auto") == ["not_started"]


def test_a_filled_in_form_is_never_overwritten(cli):
    form = cli.folder / cli.data("match", "start", "A", "B", "--auto")["report"]
    form.write_text("# my notes")
    cli.text("undo")
    assert cli.data("match", "start", "A", "B", "--auto")["report"].endswith("match-1-2.toml")
    assert form.read_text() == "# my notes"


def test_without_a_file_it_asks(cli):
    cli.text("match", "start", "A", "B", "--auto")
    answers = iter(
        ["2", "0", "1 1", "", "", "4", "none", "no", "none", "", "", "", "7", "dead", "no", ""]
    )
    reply = cli.json("match", "finish", code=3)
    for answer in answers:
        if reply["question"]["team"] == "B" and reply["question"]["label"] == "cards":
            break
        reply = cli.json("answer", reply["id"], answer, code=3)
    cli.json("answer", reply["id"], "--auto")
    assert cli.data("match", "show", 1)["scores"] == [2, 0]
    assert cli.data("team", "show", "A")["players"][0]["career"]["touchdowns"] == 2
    assert 7 not in [player["number"] for player in cli.data("team", "show", "B")["players"]]


def test_a_team_in_a_match_can_do_nothing_else():
    league = third_edition(teams="ABC")
    league.start("A", "B")
    for attempt in (
        lambda: league.start("A", "C"),
        lambda: league.auto(Hire("A", "Lineman")),
        lambda: league.auto(Fire("B", 1)),
    ):
        with refused("team_busy"):
            attempt()
    league.auto(CancelMatch(1))
    assert league.start("A", "C").data["id"] == 2


def test_the_report_decides_who_played(league):
    league.finish(side("A", 0, {2: {"absent": True}}), side("B"))
    assert [player.career.get("appearances", 0) for player in league.team("A").players[:3]] == [
        1,
        0,
        1,
    ]


def test_the_journal_holds_ids_not_names(league):
    league.finish(side("a", 1, {3: {"touchdowns": 1}}, mvp=1), side("B", mvp=1))
    part, team = league.log()[-1].request["report"]["teams"][0], league.team("A")
    assert (part["id"], part["players"][0]["id"]) == (team.id, team.player(3).id)


def test_adjust_sets_and_changes(league):
    adjust(league, "A", "treasury=+20k", "fan_factor=7", "points=-2", "name=Aces")
    adjust(
        league,
        "aces",
        "skills=+block,+Dodge",
        "ag+=1",
        "injuries=Smashed Hip",
        "number=15",
        player=1,
    )
    team = shown(league, "Aces")
    assert (team["treasury"], team["assets"]["fan_factor"]) == (320_000, 7)
    player = team["players"][-1]
    assert (player["number"], player["skills"]) == (15, ["Block", "Dodge"])
    assert player["stats"] == {"ma": 5, "st": 3, "ag": 4, "av": 8}
    adjust(league, "Aces", "injuries=-Smashed Hip", player=15)
    assert league.team("Aces").player(15).stats["ma"] == 6
    assert [(row.team, row.points) for row in league.standings()] == [("B", 0), ("Aces", -2)]
    with refused("bad_value", "unknown_key", "name_taken"):
        adjust(league, "Aces", "treasury=-999k", "tresury=1", "name=b")
    assert league.verify() == []


def test_a_filled_in_form_is_not_passed_over(cli):
    form = cli.folder / cli.data("match", "start", "A", "B", "--auto")["report"]
    form.write_text(form.read_text().replace("score = 0", "score = 2", 1))
    assert cli.codes("match", "finish", "--auto") == ["form_filled_in"]
    assert cli.data("match", "finish", "--team", "B", "--score", "3-0", "--auto")["winner"] == "B"
    assert [e["summary"] for e in cli.data("log")][3] == "Match 1: A 0, B 3: B win"


def test_a_level_knockout_match_has_no_default_winner(cli):
    cli.text("season", "playoffs")
    finish = ("match", "finish", "--team", "A", "--team", "B", "--score", "1-1", "--auto")
    assert cli.codes(*finish) == ["needs_winner"]


def test_a_started_match_cannot_become_a_friendly(league):
    league.start("A", "B")
    with refused("not_friendly"):
        league.finish(side("A"), side("B"), friendly=True)


def test_a_key_in_the_wrong_place_is_sent_home(cli):
    [reason] = cli.reasons("match", "finish", cli.report(side("A", gate=31_000), side("B")))
    assert '"gate" belongs at the top of the file' in reason["message"]


def test_an_answer_can_be_taken_back(cli):
    first = cli.json("match", "finish", "--team", "A", "--team", "B", code=3)
    second = cli.json("answer", first["id"], 9, code=3)
    again = cli.json("answer", second["id"], "--back", code=3)
    assert again["question"] == first["question"]
