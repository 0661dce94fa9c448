"""A league's plugin may have taken a name before Commish did. It loads, and goes on working."""

import pytest

from commish import League, Refused
from commish.testing import side
from support import third_edition

QUERY = """
    from attrs import define

    @define
    class Ours(Query):
        command = "{}"

        def show(self, view):
            return Page("ours", ["ours"])

    @hookimpl
    def commands():
        return Ours
"""


@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("standings", "commish"),
        ("match list", "commish"),
        ("verify", "commish"),
        ("publish", "commish"),
        ("rules odds", "tabletop_common"),
    ],
)
def test_a_command(cli, plugin, name, owner):
    cli.configure(rules=["third_edition", plugin("old", QUERY.format(name))])
    assert cli.data(*name.split()) == "ours"
    assert f"{owner} {name}" in cli.text(owner, *name.split(), "--help")


def test_an_action_that_gave_up_its_name_is_still_journalled_and_replayed(cli, plugin):
    cli.configure(rules=["third_edition", plugin("old", QUERY.format("team hire"))])
    first = cli.json("adjust", "A", "treasury=200k", "--why", "a test")["entry"]
    cli.text("commish", "team", "hire", "A", "Lineman")
    cli.text("void", first, "--auto")
    assert cli.data("team", "show", "A")["treasury"] == 250_000


def test_two_of_a_leagues_plugins_may_not_share_a_command(plugin):
    files = [plugin(name, QUERY.format("ours")) for name in "xy"]
    with pytest.raises(Refused, match='y and x both have "ours"'):
        League.in_memory(["third_edition", *files]).rules.check()


@pytest.mark.parametrize("name", ["winnings", "starting_cash", "gate"])
def test_a_hook_spec(package, plugin, name):
    old = package(
        "old",
        specs=f"@hookspec(combine='collected')\ndef {name}(view, word) -> str: ...",
        __init__=f"PLUGIN = Plugin(specs='specs')\n@hookimpl\ndef {name}(word): return word",
    )
    friend = f"PLUGIN = Plugin(needs=('old',))\n@hookimpl\ndef {name}(word): return word * 2"
    ours, plain = third_edition(old, plugin("friend", friend)), third_edition()
    from old import specs

    with ours.view() as view:
        assert view.call(getattr(specs, name), "ho") == ["ho", "hoho"]
    for league in (ours, plain):
        league.finish(side("A", 1), side("B"))
    assert ours.team("A").treasury == plain.team("A").treasury > 300_000


@pytest.mark.parametrize("name", ["season", "standings", "tables", "mixed_race"])
def test_a_section_of_options(plugin, name):
    source = """
        from attrs import frozen

        @frozen
        class Options:
            gift: int = 0

        PLUGIN = Plugin(options=Options)

        @hookimpl
        def starting_cash(view):
            return Line("gift", view.rules.options(Options).gift)
    """
    league = third_edition(plugin(name, source), teams="A", **{name: {"gift": 7}})
    assert league.team("A").treasury == 300_007


KEYS = """
    from attrs import frozen

    @frozen
    class Ours:
        {key}: str = ""

    @hookimpl
    def keys():
        return Keys("{place}", Ours)

    @hookimpl
    def steps():
        return Step("{sequence}", "ours", lambda ctx, match: ctx.say("Heard " + {read}.{key}))
"""


def test_a_report_key_of_another_type(cli, plugin):
    source = KEYS.format(
        key="gate", place="report", sequence="post_match", read="match.report.keys(Ours)"
    )
    cli.configure(rules=["third_edition", plugin("old", source)])
    report = cli.report({"name": "A", "score": 1}, {"name": "B", "score": 0}, gate="north")
    assert "Heard north" in cli.text("match", "finish", report, "--auto")
    assert cli.data("standings")[0]["points"] == 3


def test_a_report_key_that_gives_way_is_not_read_even_if_it_could_be(plugin):
    source = KEYS.format(
        key="pitch", place="report", sequence="post_match", read="match.report.keys(Ours)"
    )
    newer = source.replace("Ours)\n", "Ours, gives_way=True)\n", 1).replace('"ours"', '"newer"')
    league = third_edition(plugin("old", source), plugin("newer", newer))
    story = league.finish(side("A"), side("B"), pitch="mud").story
    heard = {told.plugin: told.text.strip() for told in story if "Heard" in told.text}
    assert heard == {"old": "Heard mud", "newer": "Heard"}


@pytest.mark.parametrize("key", ["dice", "now"])
def test_an_option_of_a_command(cli, plugin, key):
    source = KEYS.format(key=key, place="match start", sequence="pre_match", read="ctx.keys(Ours)")
    cli.configure(rules=["third_edition", plugin("old", source)])
    assert "Heard very" in cli.text("match", "start", "A", "B", f"--{key}", "very", "--auto")


@pytest.mark.parametrize(
    ("name", "owner"), [("winnings", "third_edition"), ("weather", "third_edition")]
)
def test_a_table_with_other_columns(plugin, tmp_path, name, owner):
    (tmp_path / "ours.toml").write_text("[[rows]]\ngift = 7\n")
    source = f"""
        from pathlib import Path
        from attrs import frozen

        @frozen(kw_only=True)
        class Gift(Row):
            gift: int

        OURS = Table("{name}", Gift, "gifts", Path(__file__).with_name("ours.toml"))

        @hookimpl
        def tables():
            return OURS

        @hookimpl
        def starting_cash(view):
            return Line("gift", view.rows(OURS)[0].gift)
    """
    ours, plain = third_edition(plugin("old", source)), third_edition()
    ours.rules.check()
    for league in (ours, plain):
        league.finish(side("A", 1), side("B"))
    assert ours.team("A").treasury == plain.team("A").treasury + 7
    assert ours.command("rules table", name=name).data["plugin"] == "old"
    theirs = ours.command("rules table", name=f"{owner}_{name}").data
    assert theirs["rows"] == plain.command("rules table", name=name).data["rows"]


def test_a_step_that_gives_way(plugin):
    newer = """
        @hookimpl
        def steps():
            yield Step("post_match", "party", lambda ctx, _: ctx.say("new"), gives_way=True)
            yield Step("post_match", "invite", lambda ctx, _: ctx.say("invite"), before="party")
    """
    old = """
        @hookimpl
        def steps():
            yield Step("post_match", "party", lambda ctx, _: ctx.say("old"))
            yield Step("post_match", "shop", lambda ctx, _: ctx.say("shop"), before="party")
    """
    league = third_edition(plugin("newer", newer), plugin("old", old))
    story = league.finish(side("A"), side("B")).story
    told = [one.text for one in story if one.plugin in ("old", "newer")]
    assert told == ["invite", "new", "shop", "old"]
