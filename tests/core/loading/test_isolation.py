"""Leagues, threads and plugins' state keep out of one another's way."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from commish import Adjust, League, NewTeam, Refused
from support import third_edition

STATE = "from attrs import define\n@define\nclass {}:\n    {}: int = 0\n"
COUNTING = """
    @hookimpl
    def starting_cash(team):
        team.state(one.{}).wins = 1
        team.state(two.{}).losses = 2
"""


def two_states(package, first, second):
    return package(
        "keeper",
        __init__="from . import one, two\nif True:" + COUNTING.format(first, second),
        one=STATE.format(first, "wins"),
        two=STATE.format(second, "losses"),
    )


def test_two_state_classes_of_one_name_are_refused(package):
    with pytest.raises(Refused, match=r"keeper\.one\.Record and keeper\.two\.Record"):
        third_edition(two_states(package, "Record", "Record"))


def test_so_are_two_nested_in_other_classes(plugin):
    source = """
        from attrs import define

        class Home:
            @define
            class Record:
                wins: int = 0

        class Away:
            @define
            class Record:
                losses: int = 0

        @hookimpl
        def starting_cash(team):
            team.state(Home.Record).wins = 1
    """
    with pytest.raises(Refused, match="erase each other"):
        third_edition(plugin("keeper", source))


def test_two_of_different_names_are_kept_apart(package):
    team = third_edition(two_states(package, "Wins", "Losses")).team("A")
    assert team.state(import_module("keeper.one").Wins).wins == 1
    assert team.state(import_module("keeper.two").Losses).losses == 2


def test_two_plugins_may_each_have_a_record(plugin):
    use = "@hookimpl\ndef starting_cash(team): team.state(Record).n += {}"
    files = [
        plugin(name, STATE.format("Record", "n") + use.format(len(name))) for name in ("x", "yy")
    ]
    states = third_edition(*files).documents()
    [team, _] = (body["states"] for key, body in states.items() if key.startswith("team/"))
    assert (team["x.Record"], team["yy.Record"]) == ({"n": 1}, {"n": 2})


def test_two_leagues_may_have_different_files_of_one_name(plugin):
    source = """
        from attrs import frozen

        Gift = {kind}

        @frozen
        class Options:
            gift: "Gift" = {gift!r}

        PLUGIN = Plugin(options=Options)

        @hookimpl
        def starting_cash(view):
            return Line("gift", int(view.rules.options(Options).gift))
    """
    leagues = [
        third_edition(
            plugin(f"{kind}/house", source.format(kind=kind, gift=gift)),
            teams="",
            house={"gift": gift},
        )
        for kind, gift in (("int", 1), ("str", "2"))
    ]
    teams = [one.add_team("A", "Human", {"Lineman": 11}, buy={"fan_factor": 1}) for one in leagues]
    assert [team.treasury for team in teams] == [440_001, 440_002]


@pytest.fixture(params=["on disk", "in memory"])
def anywhere(request, tmp_path):
    rules = ["third_edition"]
    on_disk = request.param == "on disk"
    with League.create(tmp_path, rules) if on_disk else League.in_memory(rules) as league:
        league.do(NewTeam("A", "Human", "Ann"), auto=True)
        league.do(Adjust("A", ["treasury=0"], "a test"))
        yield league


def test_threads_may_share_a_league(anywhere):
    def work(_):
        anywhere.do(Adjust("A", ["treasury=+1000"], "a test"))
        return anywhere.team("A").treasury

    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(work, range(20)))
    assert max(seen) == anywhere.team("A").treasury == 20_000
    assert anywhere.verify() == []


def test_what_a_league_hands_out_is_a_copy(anywhere):
    team, entry = anywhere.team("A"), anywhere.log()[-1]
    team.treasury = 5
    team.players[0].skills.append("Flying")
    team.players.pop()
    entry.request.clear()
    with anywhere.view() as view:
        view.league.team("A").coach = "Bo"
    again = anywhere.team("A")
    assert (again.treasury, again.coach, len(again.players)) == (0, "Ann", len(team.players) + 1)
    assert "Flying" not in again.players[0].skills
    assert anywhere.log()[-1].request["why"] == "a test"
    assert anywhere.verify() == []
