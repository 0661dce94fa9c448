"""What is imported late, or found by a short cut, is what would have been found anyway."""

import ast
import subprocess
import sys
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from zipfile import ZipFile

import pytest

import commish
from commish.engine import entry_points
from commish.league.commands import COMMANDS


def test_each_public_name_comes_from_where_type_checkers_are_told():
    nodes = ast.walk(ast.parse(Path(commish.__file__).read_text("utf-8")))
    imports = [
        n for n in nodes if isinstance(n, ast.ImportFrom) and n.module.startswith("commish.")
    ]
    told = {
        one.name: node.module.removeprefix("commish.") for node in imports for one in node.names
    }
    assert told == commish._HOME_OF
    assert told.keys() == set(commish.__all__) <= set(dir(commish))
    assert not hasattr(commish, "Nothing")


def test_each_core_command_is_listed_under_its_own_name():
    assert [cls.command for _, cls in COMMANDS.values()] == list(COMMANDS)


@pytest.mark.parametrize(
    "words", ["standings", "match finish --team A --team B --score 1-0 --auto"]
)
def test_a_common_command_leaves_the_heavy_modules_alone(cli, words):
    script = (
        "import sys, commish.cli; assert not commish.cli.run(sys.argv[1:]); print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, *words.split(), "--json"])
    heavy = {"importlib.metadata", "rich", "jinja2", "commish.site", "commish.simulate"}
    heavy |= {"commish.cli.faces", "commish.league.corrections.plans", "commish.league.reference"}
    assert not heavy & set(output.decode().splitlines()[-1].split())


def listing(*lines):
    return "\n".join(
        ["[console_scripts]", "other = x:y", "", "[commish]", *lines, "[commish.x]", "1 = z"]
    )


@pytest.mark.parametrize("zipped", [False, True])
def test_plugins_are_found_as_importlib_finds_them(tmp_path, monkeypatch, zipped):
    files = {
        "first/pay_day-2.0.dist-info": listing("pay_day = pay.new", "# hidden = x", "b=pay:B [x]"),
        "first/old_style.egg-info": listing("  old = old  "),
        "first/none-1.dist-info": "",
        "second/Pay.Day-1.0.dist-info": listing("pay_day = pay.old", "gone = pay.gone"),
    }
    for name, text in files.items():
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "entry_points.txt").write_text(text)
        (tmp_path / name / "METADATA").write_text(f"Name: {Path(name).stem}\nVersion: 2.0\n")
    with ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("z-1.dist-info/entry_points.txt", listing("z = z"))
        archive.writestr("z-1.dist-info/METADATA", "Name: z\n")
    places = ["first", "missing", "second", *["more.zip"] * zipped]
    monkeypatch.setattr(sys, "path", [*(str(tmp_path / place) for place in places), *sys.path])
    # The importlib_metadata backport, if something has imported it, has a finder of its own.
    ours = [finder for finder in sys.meta_path if finder.__module__ != "importlib_metadata"]
    monkeypatch.setattr(sys, "meta_path", ours)
    monkeypatch.setattr(
        PathFinder,
        "find_distributions",
        metadata.MetadataPathFinder.find_distributions,
        raising=False,
    )

    found = entry_points.installed()
    assert entry_points._only_folders() != zipped
    assert found == {point.name: point.value for point in metadata.entry_points(group="commish")}
    assert (found["pay_day"], "gone" in found, "z" in found) == ("pay.new", False, zipped)
    assert entry_points.version_of("pay_day") == "2.0"


def test_an_entry_point_may_name_an_attribute():
    assert entry_points.load("commish : League.open [extra]") == commish.League.open
