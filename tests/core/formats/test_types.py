"""Whatever type a plugin gives an option, good input is read and bad input refused."""

import tomllib
from collections.abc import Mapping, Sequence, Set
from enum import Enum
from typing import Literal

import pytest

from commish import Money
from commish.formats.strict import structure
from support import refused


class Pitch(Enum):
    MUD = "mud"


@pytest.mark.parametrize(
    ("kind", "good", "read", "bad"),
    [
        (set[str], ["Block"], {"Block"}, "Block"),
        (frozenset[str], ["Block"], {"Block"}, "Block"),
        (Set[str], ["Block"], {"Block"}, "Block"),
        (Sequence[str], ["Block"], ("Block",), "Block"),
        (list[str] | None, ["Block"], ["Block"], "Block"),
        (dict[str, set[str]], {"Orc": ["Block"]}, {"Orc": {"Block"}}, {"Orc": "Block"}),
        (Mapping[str, Money], {"Orc": "5k"}, {"Orc": 5000}, [["Orc", 1]]),
        (dict[int, str], {"1": "a"}, {1: "a"}, {"one": "a"}),
        (Literal[1, 2], 2, 2, 3),
        (Literal[1, 2], 1, 1, True),
        (Literal["all", 3], "All", "all", "3"),
        (Pitch, "Mud", Pitch.MUD, "ice"),
        (tuple[str, int], ["a", 1], ("a", 1), [1, "a"]),
        (tuple[str, int], ["a", 1], ("a", 1), ["a"]),
        (list[tuple[str, int]], [["a", 1]], [("a", 1)], ["a", 1]),
        (float, 2, 2.0, "2"),
        (float, 0.5, 0.5, True),
        (int | str, "7", "7", 7.5),
    ],
)
def test_a_type(kind, good, read, bad):
    assert structure(good, kind, "here") == read
    with refused("bad_value"):
        structure(bad, kind, "here")


OPTIONS = """
    from typing import Literal
    from attrs import Factory, frozen

    @frozen
    class Options:
        limits: dict[str, int] = Factory(lambda: {"Dark Elf": 2, 'The "A" List': 1, "a.b": 3})
        skills: set[str] = Factory(lambda: {"Block"})
        pair: tuple[str, int] = ("a", 1)
        halves: Literal[1, 2] = 2
        prizes: dict[int, int] = Factory(lambda: {1: 50})
        share: float = 0.5

    PLUGIN = Plugin(options=Options)
"""


def test_init_writes_defaults_that_can_be_read_back(nowhere, plugin):
    nowhere.text("init", ".", "--rules", f"third_edition,{plugin('ours', OPTIONS)}")
    file = nowhere.folder / "league.toml"
    top, heading, rest = file.read_text("utf-8").partition("[ours]\n")
    file.write_text(top + heading + rest.partition("# Any table")[0].replace("# ", ""), "utf-8")
    assert tomllib.loads(file.read_text("utf-8"))["ours"] == {
        "limits": {"Dark Elf": 2, 'The "A" List': 1, "a.b": 3},
        "skills": ["Block"],
        "pair": ["a", 1],
        "halves": 2,
        "prizes": {"1": 50},
        "share": 0.5,
    }
    assert nowhere.json("rules", "check")["status"] == "done"


@pytest.mark.parametrize(
    ("kind", "typed", "read"),
    [
        ("float", "--it 0.5", "0.5"),
        ("float", "--it 2", "2.0"),
        ("Literal[1, 2]", "--it 2", "2"),
        ("set[str]", "--it Block", "{'Block'}"),
        ("list[float]", "--it 1.5 --it 2", "[1.5, 2.0]"),
        ("tuple[str, int]", "--it a 1", "('a', 1)"),
    ],
)
def test_a_commands_option(nowhere, plugin, kind, typed, read):
    source = f"""
        from typing import Literal
        from attrs import define

        @define
        class Echo(Query):
            command = "echo"
            it: {kind} | None = None

            def show(self, view):
                return Page(repr(self.it))

        @hookimpl
        def commands():
            return Echo
    """
    nowhere.text("init", ".", "--rules", f"third_edition,{plugin('ours', source)}")
    assert nowhere.data("echo", *typed.split()) == read
