import pytest

from commish.model.dice import parse_dice

CLUB, PLAYER = "Skärgård's Ödlor & Co", "Zoë Łęcka"
RESULTS = "home,away,home_score,away_score\nSkärgård's Ödlor & Co,B,2,1\n"
TEAM = f'''name = "{CLUB}"
coach = "Åsa"
list = "Human"
buy = {{ fan_factor = 1 }}
[[players]]
position = "Lineman"
count = 11
'''
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
}
SHEETS = {
    "semicolons": lambda text: ("sep=;\n" + text.replace(",", ";")).encode(),
    "tabs": lambda text: text.replace(",", "\t").encode(),
    "title": lambda text: ("Results, home and away\n\n" + text + ",,,\n\n").encode(),
    "typed": lambda text: (
        text.upper().replace(",", " , ").replace("'", "’").replace("_", " ").encode()
    ),
}


@pytest.mark.parametrize("how", [*SAVED, *SHEETS])
def test_files_read_alike_however_they_were_saved(cli, how):
    (cli.folder / "team.toml").write_bytes(SAVED.get(how, str.encode)(TEAM))
    (cli.folder / "results.csv").write_bytes((SAVED | SHEETS)[how](RESULTS))
    cli.text("team", "add", "team.toml")
    cli.text("results", "import", "results.csv")
    top = cli.data("standings")[0]
    assert (top["team"], top["score_for"], top["score_against"]) == (CLUB, 2, 1)


def test_names_survive_saving_printing_and_a_team_file(cli):
    text = TEAM + f'[[players]]\nposition = "Thrower"\nname = "{PLAYER}"\n'
    cli.text("team", "add", cli.write("team.toml", text))
    cli.write("again.toml", cli.text("team", "show", CLUB, "--toml"))
    cli.text("undo")
    cli.text("team", "add", "--existing", "again.toml")
    shown = cli.text("team", "show", "skärgård’s ödlor & co")
    assert CLUB in shown and PLAYER in shown
    for format in ("csv", "markdown", "bbcode"):
        assert CLUB in cli.text("standings", "--format", format)


def test_markup_and_separators_in_a_name_stay_text(cli):
    name = "../[bold]x[/bold]"
    cli.text("team", "add", cli.write("team.toml", TEAM), "--name", name)
    assert name in cli.text("standings")
    cli.text("match", "start", name, "A", "--auto")
    assert [file.name for file in (cli.folder / "reports").iterdir()] == ["match-1.toml"]


OVER = {
    "size": ("#" * 2_000_001, "2 MB"),
    "nesting": ("a = " + "[" * 30 + "]" * 30, "nested"),
    "key": ("a." * 500_000 + "a = 1", "20 parts"),
    "rows": ("a = [" + "1," * 10_001 + "]", "10,000 entries"),
    "number": ("a = inf", "not a number"),
    "count": (TEAM.replace("11", "1000000000"), "from 1 to 99"),
    "name": (TEAM.replace("Åsa", "x" * 81), "Keep it to 80"),
    "escape": (TEAM.replace("Åsa", r"\u001b[2J"), "cannot be printed"),
    "direction": (TEAM.replace("Åsa", r"a\u202eb"), "cannot be printed"),
    "workbook": ("PK\x03\x04", "as CSV"),
}


@pytest.mark.parametrize("limit", OVER)
def test_what_is_over_a_limit_is_refused(cli, limit):
    text, told = OVER[limit]
    refusal = cli.text("team", "add", cli.write("big.toml", text), code=1)
    assert "big.toml" in refusal and told in refusal


def test_a_sheet_has_a_limit_on_rows(cli):
    file = cli.write("big.csv", RESULTS + "A,B,1,0\n" * 10_000)
    assert cli.codes("results", "import", file) == ["too_large"]


@pytest.mark.parametrize("dice", ["501D6", "500D999999"])
def test_dice_have_limits(dice):
    with pytest.raises(ValueError, match=dice):
        parse_dice(dice)
