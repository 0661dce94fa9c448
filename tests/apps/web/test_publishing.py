"""What `publish` writes, and what it leaves alone."""

import pytest

from support import blocks

SCORE = ("match", "finish", "--team", "A", "--team", "B", "--auto", "--score")


def read(cli, name):
    return (cli.folder / "site" / name).read_text("utf-8")


def everything(cli):
    return {path.name: path.read_text("utf-8") for path in (cli.folder / "site").iterdir()}


@pytest.mark.parametrize("rules", ["third_edition", "team_manager_cards,house_rules_2001"])
def test_a_league_with_no_teams_has_a_site(nowhere, rules):
    nowhere.text("init", ".", "--rules", rules)
    assert "index.html" in nowhere.text("publish", "site")
    assert "There are no teams yet." in read(nowhere, "index.html")


def test_publishing_again_replaces_only_what_commish_wrote(cli):
    cli.text(*SCORE, "2-1")
    cli.text("publish", "site")
    cli.write("site/about.html", "ours")
    before = everything(cli)
    cli.text("publish", "site")
    assert everything(cli) == before
    cli.text("undo")
    cli.text("publish", "site")
    assert "match-1.html" in before.keys() - everything(cli).keys()
    assert read(cli, "about.html") == "ours"


def test_a_file_of_somebody_elses_is_never_replaced(cli):
    cli.write("site/index.html", "ours")
    assert cli.codes("publish", "site") == ["would_overwrite"]
    assert everything(cli) == {"index.html": "ours"}


def test_the_list_of_written_files_cannot_name_one_outside(cli):
    cli.write("keep.html", "ours")
    cli.write("site/.commish-files", "../keep.html\n")
    cli.text("publish", "site")
    assert (cli.folder / "keep.html").exists()


@pytest.mark.parametrize(
    ("folder", "code"),
    [(".", "site_holds_league"), ("league.toml", "not_a_folder"), ("league.db/x", "cannot_write")],
)
def test_a_place_that_will_not_do_is_refused(cli, folder, code):
    assert cli.codes("publish", folder) == [code]


def test_a_dry_run_writes_nothing(cli):
    assert "would write" in cli.text("publish", "site", "--dry-run")
    assert not (cli.folder / "site").exists()


def test_neither_the_seed_nor_a_path_is_published(nowhere):
    plugin = nowhere.folder / nowhere.write("rich.py", blocks("docs/site.md", "python")[0])
    nowhere.text("init", ".", "--rules", "third_edition", "--seed", "918273645546")
    table = nowhere.write("sky.toml", nowhere.data("rules", "table", "weather", "--toml")["toml"])
    tables = {"weather": {"file": str(nowhere.folder / table)}}
    nowhere.configure(rules=["third_edition", str(plugin)], tables=tables)
    nowhere.add_teams("A", "B")
    nowhere.text(*SCORE, "2-1")
    nowhere.text("publish", "site")
    whole = "".join(everything(nowhere).values())
    assert "sky.toml replaces" in whole
    assert "918273645546" not in whole
    assert nowhere.folder.name not in whole
    assert 'href="team-a.html"' in read(nowhere, "more-rich-list.html")


def test_a_match_is_told_as_it_now_stands_and_the_log_marks_the_correction(cli):
    entry = cli.json(*SCORE, "2-1")["entry"]
    report = cli.report({"name": "A", "score": 0}, {"name": "B", "score": 3})
    cli.text("amend", entry, report, "--auto")
    cli.text("publish", "site")
    assert "A 0, B 3" in read(cli, "match-1.html")
    assert "A 2, B 1" not in read(cli, "match-1.html")
    assert ">correction<" in read(cli, "log.html")


def test_typed_in_dice_are_marked_and_a_started_match_has_its_sheet(cli):
    reply = cli.json("match", "start", "A", "B", "--dice", "table", code=3)
    while reply["question"]["kind"] != "roll":
        reply = cli.json("answer", reply["id"], reply["question"]["default"], code=3)
    cli.text("answer", reply["id"], "7", "--auto")
    cli.text("publish", "site")
    assert ">typed-in dice<" in read(cli, "log.html")
    assert ">typed in<" in read(cli, "match-1.html")
    assert "Weather" in read(cli, "sheet-1.html")


def test_the_chart_follows_a_teams_value(cli):
    values = [cli.data("team", "show", "A")["value"]]
    for score in ("2-1", "1-1"):
        cli.text(*SCORE, score)
        values.append(cli.data("team", "show", "A")["value"])
    cli.text("publish", "site")
    chart = read(cli, "value-team-a.html").partition('class="chart"')[2].partition("</table>")[0]
    assert chart.count("<circle") == 3
    assert all(f"{value:,}</td>" in chart for value in values)


def test_an_earlier_season_keeps_its_pages(cli):
    cli.text(*SCORE, "2-1")
    cli.text("season", "next", "--auto")
    cli.text("publish", "site")
    assert 'href="index-1.html"' in read(cli, "index.html")
    assert 'href="match-1.html"' in read(cli, "fixtures-1.html")
