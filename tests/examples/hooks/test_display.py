from commish import FinishMatch, Report, fixtures
from commish.testing import Sandbox, side
from commish_chat.news import all_news
from serve_support import Site, found, text_of
from support import HUMANS, shown, third_edition


def test_team_notes(example):
    league = third_edition(example, teams="ABC")
    for score in (2, 0, 1, 2):
        league.finish(side("A", score), side("B", 1))
    assert "Form: loss, draw, win" in shown(league, "A")["notes"]
    assert not shown(league, "C")["notes"]


def test_player_notes(example):
    league = third_edition(example)
    league.finish(side("A"), side("B"))
    league.command("team hire", team="A", position="Lineman")
    players = shown(league, "A")["players"]
    assert [one["number"] for one in players if "uncapped" in one["notes"]] == [12]


def test_team_data(example):
    league = third_edition(example)
    league.command("team hire", team="B", position="Lineman")
    league.command("team fire", team="B", number=1)
    league.finish(side("A", 0, {1: {"injury": "dead"}, 2: {"injury": "dead"}}), side("B"))
    assert [shown(league, name).get("deaths") for name in "AB"] == [2, 0]


def test_player_data(example):
    league = third_edition(example)
    league.finish(side("A", 2, {1: {"touchdowns": 2, "casualties": 1}}), side("B"))
    first, second, *_ = shown(league, "A")["players"]
    assert (first.get("fantasy_points"), second.get("fantasy_points")) == (2 * 6 + 2, 0)


def test_fixture_notes(example, tmp_path):
    site = Site(found(tmp_path, ["third_edition", example], teams=2, season={"legs": 2}))
    with site.league.view() as view:
        assert len(fixtures(view)) == 2
    assert "Revenge" not in text_of(site.visitor().get("/fixtures.html"))
    report = Report.parse({"teams": [side("Anvils", 1), side("Bats")]})
    site.league.do(FinishMatch(report), auto=True)
    for page in (site.visitor().get("/fixtures.html"), site.person("Ann").get("/home")):
        assert "Revenge for Bats?" in text_of(page)
    [grid] = site.league.show(site.league.rules.commands["fixtures"][1]()).blocks
    assert [row[grid.columns.index("Notes")] for row in grid.rows] == ["", "Revenge for Bats?"]


def test_match_notes(example):
    league = third_edition(example)
    assert "On the clock" not in league.start("A", "B").text
    league.finish(side("A", 1), side("B"))
    league.command("season playoffs")
    assert "On the clock: four minutes a turn." in league.start("A", "B").text


def test_side_notes(example):
    league = third_edition(example)
    league.adjust("A", "rerolls=3")
    before, _, under_b = league.start("A", "B").text.partition("B (Human, Coach of B)")
    assert "Chooses whether to kick or receive." in under_b
    assert "Chooses" not in before


def test_leader_boards(example):
    league = third_edition(example)
    league.finish(side("A"), side("B"))
    league.command("team hire", team="A", position="Lineman")
    league.finish(side("A"), side("B"))
    boards = {getattr(one, "title", ""): one for one in league.command("stats", top=30).blocks}
    assert "Ever-presents" in boards
    assert [int(str(row[-1])) for row in boards["Ever-presents"].rows] == [2] * 22 + [1]


def test_reference(example, cli):
    cli.configure(rules=["third_edition", example])
    assert "does not lie flat is rolled again" in cli.text("rules", "lookup", "cocked")


def test_rules_notes(example):
    league = third_edition(example, teams="ABCDE")
    assert "A round has" not in str(league.command("rules check").blocks)
    league.add_team("F")
    assert "A round has 3 games, and we own 2 pitches." in str(league.command("rules check").blocks)


def test_figures(example):
    league = third_edition(example)
    league.finish(side("A", 1), side("B"))
    assert "wooden spoon" not in league.correct(1, side("A", 2), side("B")).text
    assert "The wooden spoon: holder B → A" in league.correct(1, side("A"), side("B", 1)).text


def test_to_do(example, tmp_path):
    site = Site(found(tmp_path / "league", ["third_edition", example], teams=0, drawn=False))
    with Sandbox.open(site.folder) as league:
        for name, coach, gold in (("Anvils", "Ann", 50_000), ("Bats", "Bob", 40_000)):
            league.add_team(name, "Human", **HUMANS, coach=coach)
            league.adjust(name, f"treasury={gold}")
    home = site.person("Ann").get("/")
    assert "Anvils can afford an apothecary. Buy one" in text_of(home)
    assert "/do/team/buy?team=Anvils&amp;item=apothecary" in home.text
    assert "apothecary" not in text_of(site.person("Bob").get("/"))


def test_news(example):
    league = third_edition(example)
    scorers = {1: {"touchdowns": 3}, 2: {"touchdowns": 2}}
    league.finish(side("A", 5, scorers), side("B"))
    league.finish(side("A", 4, {1: {"touchdowns": 2}, 2: {"touchdowns": 2}}), side("B"))
    with league.view() as view:
        told = [one.text for one in all_news(view) if "touchdowns" in one.text]
    name = league.team("A").player(1).name
    assert told == [f"{name} of A has reached five touchdowns this season."]


def test_command_groups(example, cli):
    cli.configure(rules=["third_edition", example])
    assert "Tuesday" in cli.text("club", "nights")
    assert "Find out about the club itself." in cli.text("--help")
