"""`rules fields`: one description of each command, and of each place in a file."""

from commish.testing import Sandbox
from support import refused, third_edition


def fields(league, name, **options):
    page = league.command("rules fields", name=name.split(), **options)
    return {one["name"]: one for one in page.data}


def test_a_place_has_the_cores_keys_and_the_rule_sets(league):
    found = fields(league, "report.player")
    assert (found["number"]["required"], found["number"]["low"], found["number"]["high"]) == (
        True,
        1,
        99,
    )
    assert (found["absent"]["kind"], found["absent"]["default"]) == ("flag", False)
    assert found["touchdowns"]["kind"] == "number"
    assert not {"id", "extra", "where"} & found.keys()


def test_a_key_goes_by_its_name_in_the_file(league):
    assert {"Human", "Skaven"} <= set(fields(league, "team")["list"]["legal"])
    assert "from" in fields(league, "team.player")


def test_legal_values_are_those_of_the_league_and_the_team(league):
    assert fields(league, "team hire")["team"]["legal"] == ["A", "B"]
    assert fields(league, "team hire")["position"]["legal"] == []
    assert {"Lineman", "Catcher"} <= set(fields(league, "team hire", team="A")["position"]["legal"])
    assert fields(league, "team fire", team="A")["number"]["legal"] == list(range(1, 12))


def test_a_plugins_keys_are_described_with_no_work(plugin):
    source = '''
        from typing import Literal
        from attrs import frozen

        @frozen
        class Ours:
            pitch: Literal["mud", "ice"] = "mud"
            """What they played on."""
            bribe: Money = 0

        @hookimpl
        def keys():
            return [Keys("report", Ours), Keys("match start", Ours)]
    '''
    league = third_edition(plugin("ours", source), teams="")
    for place in ("report", "match start"):
        found = fields(league, place)
        assert found["pitch"]["legal"] == ["mud", "ice"]
        assert found["pitch"]["about"] == "What they played on."
        assert found["bribe"]["kind"] == "money"
    assert fields(league, "match start")["pitch"]["option"] == "--pitch"


def test_an_unknown_name_is_refused_with_the_nearest():
    with refused("unknown_command_or_place") as caught:
        fields(Sandbox.in_memory(["third_edition"]), "report.playr")
    assert '"report.player"' in str(caught.value)


def test_everything_that_is_listed_can_be_shown(nowhere):
    nowhere.text("init", ".", "--rules", "jaded_pbbl,house_rules_2001")
    listed = nowhere.data("rules", "fields")
    assert {"report", "team.player", "match finish", "challenge issue"} <= listed.keys()
    for name, keys in listed.items():
        assert [one["name"] for one in nowhere.data("rules", "fields", name)] == keys
