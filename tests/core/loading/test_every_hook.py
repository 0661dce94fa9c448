"""Every hook reaches a stranger's plugin, with the arguments that its spec declares.

The hooks are found by looking, so a new one fails here until a scenario leads to it.
"""

import ast
import inspect
import pkgutil
import socket
import sys
from collections import defaultdict
from datetime import datetime
from functools import cache
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest

import commish.hooks
from commish import FinishMatch, NextSeason, Refused, Retire
from commish.autoplay.season import Autoplay
from commish.testing import Sandbox, side
from jaded_support import DESPISED, event, jaded, make_star
from serve_support import Site, found
from support import ROOT, refused, third_edition

HOUSE, MIXED = "house_rules_2001", "mixed_race"
DECLARERS = sorted(path.parent.name for path in ROOT.glob("plugins/*/hooks.py"))


def every_spec():
    core = pkgutil.walk_packages(commish.hooks.__path__, "commish.hooks.")
    modules = [*(one.name for one in core), *(f"{plugin}.hooks" for plugin in DECLARERS)]
    return {
        name: spec
        for module in modules
        for name, spec in inspect.getmembers(import_module(module), inspect.isfunction)
        if hasattr(spec, "commish_spec")
    }


def spy_source(specs):
    """It answers nothing. Named last in `rules`, it is asked first where the last wins."""
    source = f"import spy_log\nPLUGIN = Plugin(uses={tuple(DECLARERS)})\n"
    for name, spec in specs.items():
        arguments = ", ".join(inspect.signature(spec).parameters)
        source += f"@hookimpl\ndef {name}({arguments}):\n    spy_log.hear({name!r}, {arguments})\n"
    return source


@cache
def declared(spec):
    """Each argument's type as it is written: most are imported only for the type checker."""
    [function] = ast.parse(inspect.getsource(spec)).body
    return [(one.arg, one.annotation) for one in function.args.args]


@cache
def class_names(cls):
    return {one.__name__ for one in cls.__mro__}


def fits(value, kind):
    match kind:
        case ast.Constant(None):
            return value is None
        case ast.Name(name):
            return name == "Any" or name in class_names(type(value))
        case ast.BinOp(left, ast.BitOr(), right):
            return fits(value, left) or fits(value, right)
        case ast.Subscript(ast.Name("list"), item):
            return isinstance(value, list) and all(fits(one, item) for one in value)
        case ast.Subscript(ast.Name("dict"), ast.Tuple([key, item])):
            return isinstance(value, dict) and all(
                fits(one, key) and fits(other, item) for one, other in value.items()
            )
        case ast.Subscript(container):
            return fits(value, container)
    raise NotImplementedError(ast.unparse(kind))


def a_season_at_the_command_line(cli, spy):
    found(cli.folder, ["third_edition", HOUSE, spy], teams=0, drawn=False)
    cli.add_teams(*"ABCD")
    cli.text("--help")
    cli.text("rules", "check")
    cli.text("rules", "lookup", "apothecary")
    cli.text("schedule")
    cli.text("match", "start", "A", "B", "--auto")
    cli.text("match", "casualty", "A", 1, "--injury", "roll", "--auto")
    cli.text("match", "cancel", 1)
    cli.text("match", "forfeit", "C", "D", "--auto")
    cli.text("results", "import", cli.write("past.csv", "home,away,score\nA,C,2-0\n"))
    cli.text("void", cli.data("log")[-1]["id"], "--auto")
    cli.text("coach", "rename", "Coach A", "Ann")
    cli.text("team", "show", "A", "--json")
    cli.text("stats")
    cli.text("match", "start", "A", "D", "--auto")
    cli.text("publish", "site")


def news_for_the_chat(cli, spy):
    """Connecting reads the news so far, and sends nothing."""
    folder = found(cli.folder / "chatty", ["third_edition", spy], teams=0, drawn=False)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        cli.text("-C", folder, "chat", "connect", f"json://127.0.0.1:{ours.getsockname()[1]}/")


def a_coach_on_the_server(cli, spy):
    ann = Site(found(cli.folder / "served", ["third_edition", spy], teams=2)).person("Ann")
    ann.get("/")
    ann.get("/do/match/card")


def mishaps_in_a_match(cli, spy):
    league = third_edition(spy)
    league.adjust("A", "skills=+Regenerate", player=1)
    league.adjust("A", "trophies=")
    league.command("team buy", team="B", item="apothecary")
    league.start("A", "B")
    league.command("match card", team="A", card="Sorry!")
    fallen = {1: {"injury": "dead", "regenerate": "roll"}, 2: {"injury": "Smashed Ankle"}}
    league.finish(side("A", 1, fallen), side("B", conceded=True))
    league.start("A", "B")
    league.auto(FinishMatch(score="1-1", in_a_line=True))


def a_knockout_that_loses_a_team(cli, spy):
    league = third_edition(spy, teams="ABCD")
    league.command("season playoffs", teams=4, third_place=True)
    league.finish(side("A", 1), side("D"))
    league.finish(side("B", 1), side("C"))
    league.do(Retire("D"), auto=True, waive=["in_playoffs"], why="They have left town.")
    league.finish(side("A", 1), side("B"))


def stars_on_the_move(cli, spy):
    league = jaded(MIXED, HOUSE, spy)
    make_star(league, "A", 1)
    league.command("market sell", team="B", number=5, to="A")
    with league.scripted(free_agent=1):
        league.command("market release", team="A", number=1)
    league.command("agents bid", lot=1, team="B", amount="110k")
    league.command("agents close", who="1")
    event(league, "Injury in Training", "B", event_target=7, casualty=38)
    birth = {"new_star_advances": 2, "star_advance": 8, "double_skill": 1, "quirks": DESPISED}
    event(league, "Hidden Talent", "A", event_target=5, star_check=9, **birth)
    league.add_team("C", "Orc", {"Lineman": 11})
    with refused("not_an_ally"):
        league.command("market sell", team="B", number=6, to="C")


def a_dead_man_named_most_valuable(cli, spy):
    league = Sandbox.in_memory(["bb2025", spy])
    for name in "AB":
        league.add_team(name, "Human")
    with pytest.raises(Refused, match="he is dead"):
        league.finish(side("A", 0, {1: {"injury": "dead"}}, mvp=1), side("B"))


def a_season_on_each_other_base(cli, spy):
    for base, options in (("bb2025", {"redraft": True}), ("team_manager_cards", {})):
        league = Sandbox.in_memory([base, spy], 1, {base: options})
        coaches = Autoplay(league, Random(1), datetime(2001, 1, 1))
        coaches.found_teams(2)
        coaches.play_season()
        coaches.do(NextSeason())


def a_simulated_season(cli, spy):
    config = cli.write("trial.toml", {"name": "Trial", "rules": ["jaded_pbbl", MIXED, HOUSE, spy]})
    print(cli.text("simulate", config, "--seasons", 1, "--teams", 4, "--seed", 1, "--jobs", 1))


SCENARIOS = (
    a_season_at_the_command_line,
    news_for_the_chat,
    a_coach_on_the_server,
    mishaps_in_a_match,
    a_knockout_that_loses_a_team,
    stars_on_the_move,
    a_dead_man_named_most_valuable,
    a_season_on_each_other_base,
    a_simulated_season,
)


def test_every_hook_is_called_as_it_is_declared(nowhere, plugin, monkeypatch):
    """One test for all, so that the scenarios are played once however tests are shared out."""
    specs, called, faults = every_spec(), set(), defaultdict(set)
    assert {spec.__module__.partition(".")[0] for spec in specs.values()} == {"commish", *DECLARERS}

    def hear(hook, *arguments):
        called.add(hook)
        for value, (name, kind) in zip(arguments, declared(specs[hook]), strict=True):
            if not fits(value, kind):
                faults[hook].add(f"`{name}` is {type(value).__name__}, not {ast.unparse(kind)}")

    monkeypatch.setitem(sys.modules, "spy_log", SimpleNamespace(hear=hear))
    monkeypatch.delenv("COMMISH_CHAT", raising=False)
    spy = plugin("spy", spy_source(specs))
    for scenario in SCENARIOS:
        scenario(nowhere, spy)
    for hook in specs.keys() - called:
        faults[hook].add("no scenario led to a call")
    assert not faults, "\n".join(f"{hook}: {'; '.join(faults[hook])}" for hook in sorted(faults))
