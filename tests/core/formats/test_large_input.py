"""A file that is far too large, or wrong all through, is refused in a few lines."""

import pytest

from commish import League, Refused, read_report, read_team
from commish.formats.headings import Layout
from commish.formats.sheets import SheetOptions, read_sheets
from commish.formats.text import read_text
from commish.formats.toml import parse_toml
from support import refused

TEAM = 'name = "C"\ncoach = "Cy"\nlist = "Human"\n'
REPORT = '[[teams]]\nname = "A"\nscore = 1\n[[teams]]\nname = "B"\nscore = 0\n'
LEAGUE = 'name = "L"\nrules = ["third_edition"]\n'
UNKNOWN = "".join(f"key_{n} = 1\n" for n in range(9_990))


@pytest.mark.parametrize("part", ["a", f'"{"a" * 100}"', f"'{'a' * 100}'", r'"a\"b"', '""'])
@pytest.mark.parametrize(
    "line", ["{} = 1", " " * 200 + "{} = 1", "[[{}]]", "x = {{ y = 1, {} = 1 }}"]
)
def test_a_key_of_very_many_parts(part, line):
    with pytest.raises(Refused, match="a key of over 20 parts"):
        parse_toml(line.format(" . ".join([part] * 15_000)), "here")


def test_prose_with_many_sentences_is_no_long_key():
    prose = "Well, it rained. " * 100
    assert parse_toml(f'note = "{prose}"', "here") == {"note": prose}


TOO_LARGE = {
    "empty teams": (read_report, "[[teams]]\n" * 9_999),
    "empty lines": (read_report, REPORT + "[[teams.players]]\n" * 9_999),
    "lists in lists": (read_report, f"[[teams]]\nplayers = [{'{},' * 9_000}]\n" * 70),
    "counts": (read_team, TEAM + '[[players]]\nposition = "Lineman"\ncount = 99\n' * 9_999),
    "purchases": (read_team, f"{TEAM}[buy]\n{UNKNOWN}"),
    "sections": (read_team, "".join(f"[a{n}.b.c.d.e.f.g.h]\n" for n in range(40_000))),
}


@pytest.mark.parametrize("case", TOO_LARGE)
def test_far_too_many_entries(tmp_path, case):
    read, text = TOO_LARGE[case]
    (tmp_path / "file.toml").write_text(text)
    with refused("too_large") as caught:
        read(tmp_path / "file.toml")
    [reason] = caught.value.reasons
    assert "file.toml" in reason.place


MANY_FAULTS = {
    "team keys": ("team add file.toml", "file.toml", TEAM + UNKNOWN),
    "report keys": ("match finish file.toml", "file.toml", UNKNOWN + REPORT),
    "missing keys": ("team add file.toml", "file.toml", TEAM + "[[players]]\n" * 99),
    "league keys": ("standings", "league.toml", LEAGUE + UNKNOWN),
    "options": ("standings", "league.toml", f"{LEAGUE}[third_edition]\n{UNKNOWN}"),
    "values": ("standings", "league.toml", f"{LEAGUE}former_rules = [{'1,' * 9_999}]"),
}


@pytest.mark.parametrize("case", MANY_FAULTS)
def test_thousands_of_faults_are_folded(cli, case):
    command, file, text = MANY_FAULTS[case]
    cli.write(file, text)
    messages = [reason["message"] for reason in cli.reasons(*command.split())]
    assert 10 <= len(messages) <= 20
    assert sum("there are more faults" in message for message in messages) == 1


def test_a_few_faults_are_all_listed():
    config = {"third_edition": {f"key_{n}": 1 for n in range(10)}}
    with refused("unknown_key") as caught:
        League.in_memory(["third_edition"], config=config)
    assert [reason.path for reason in caught.value.reasons] == [(f"key_{n}",) for n in range(10)]


def test_many_unknown_columns_are_folded(tmp_path):
    (tmp_path / "file.csv").write_text(
        "home," + ",".join(f"score{n}" for n in range(190)) + "\nA\n"
    )
    layout = Layout({"home": "home", "score": "score"}, [["home"]])
    with refused("unknown_column") as caught:
        read_sheets(tmp_path / "file.csv", layout, SheetOptions())
    assert 10 <= len(caught.value.reasons) <= 20


@pytest.mark.parametrize("title", ["BMX Bowl", "ID3 Cup", "MZ League", "OTTO's Cup"])
@pytest.mark.parametrize(
    ("team", "encoding"), [("A", "ascii"), ("Ödlor", "utf-8"), ("Ödlor", "cp1252")]
)
def test_text_may_begin_as_a_binary_format_does(tmp_path, title, team, encoding):
    text = f"{title}\nhome,away\n{team},B\n"
    (tmp_path / "file.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file.csv") == text
