"""The check against the records can fail, and lets additions through."""

import click
import pytest
from attrs import Factory, make_class
from attrs import field as attribute

from released import command_facts, python_facts
from released.comparing import broken, paths


@pytest.mark.parametrize(
    ("kind", "old", "grown", "spoilt"),
    [
        ("is", [3, 4], [3, 4], [4, 3]),
        ("is", 1, 1, True),
        ("includes", ["a", "b"], ["b", "c", "a"], ["a", "c"]),
        ("begins", ["view", "team"], ["view", "team", "why"], ["view", "why", "team"]),
        ("orders", ["a", "b"], ["a", "c", "b"], ["b", "a"]),
        ("orders", ["a", "b"], ["c", "a", "b"], ["a"]),
    ],
)
def test_a_fact_may_grow_and_not_change(kind, old, grown, spoilt):
    key = f"{kind} thing"
    assert broken({key: old}, {key: grown, "has more": True}) == []
    assert broken({key: old}, {key: spoilt}) == [f"changed: {key}: it was {old}, and is {spoilt}"]


def test_a_fact_may_not_go():
    assert broken({"has thing": True}, {"has other": True}) == ["gone: has thing"]


def keeps(old, new):
    return not broken({"takes it": old}, {"takes it": new})


@pytest.mark.parametrize(
    ("function", "kept"),
    [
        (lambda a, /, b, c=1, *, d=2: 0, True),
        (lambda renamed, /, b, c=1, *, d=2: 0, True),
        (lambda a, b=0, c=1, d=2, e=3, *, f=4: 0, True),
        (lambda a, /, renamed, c=1, *, d=2: 0, False),
        (lambda a, b, /, c=1, *, d=2: 0, False),
        (lambda a, /, b, new=0, c=1, *, d=2: 0, False),
        (lambda a, /, b, *, c=1, d=2: 0, False),
        (lambda a, /, b, c=9, *, d=2: 0, False),
        (lambda a, /, b, c, *, d=2: 0, False),
        (lambda a, /, b, c=1: 0, False),
        (lambda a, /, b, c=1, *, d=2, new: 0, False),
    ],
)
def test_a_function_must_take_every_old_call(function, kept):
    old = python_facts.parameters(lambda a, /, b, c=1, *, d=2: 0)
    assert keeps(old, python_facts.parameters(function)) is kept


def test_a_default_from_a_factory_is_compared():
    def made(factory):
        return python_facts.parameters(make_class("C", {"a": attribute(default=Factory(factory))}))

    assert keeps(made(list), made(list))
    assert not keeps(made(list), made(lambda: [1]))


TEAM, NAME = click.Argument(["team"]), click.Option(["--name"], help="Some words.")


@pytest.mark.parametrize(
    ("params", "kept"),
    [
        ([click.Argument(["side"], required=False), click.Option(["--name", "-n"])], True),
        ([TEAM, NAME, click.Option(["--more"]), click.Argument(["extra"], required=False)], True),
        ([TEAM], False),
        ([NAME], False),
        ([TEAM, click.Option(["--name"], is_flag=True)], False),
        ([TEAM, NAME, click.Option(["--more"], required=True)], False),
        ([TEAM, NAME, click.Argument(["extra"])], False),
    ],
)
def test_a_command_must_take_every_old_line(params, kept):
    def read(params):
        command = click.Command("hire", params=params)
        return command_facts.parameters(command.get_help(click.Context(command)))

    assert keeps(read([TEAM, NAME]), read(params)) is kept


def test_every_nested_key_has_a_path():
    found = [path for path, _ in paths({"data": [{"a": 1}, {"b": {"c": None}}]})]
    assert found == ["", ".data", ".data[]", ".data[].a", ".data[]", ".data[].b", ".data[].b.c"]
