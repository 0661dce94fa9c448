import pytest

from commish import Hire, League, Refused
from commish.loading.registry import Registry
from commish.testing import Sandbox, side
from support import COMBINATIONS, OVERLAYS, refused, third_edition


def price_of(name, amount):
    return f"""
        @hookimpl
        def price(lines):
            lines.change("list_price", {amount})

        @hookimpl
        def absence():
            return "{name}"
    """


@pytest.mark.parametrize(("order", "cost", "last"), [("xy", 2, "y"), ("yx", 1, "x")])
def test_later_in_the_list_wins(plugin, order, cost, last):
    files = {"x": plugin("x", price_of("x", 1)), "y": plugin("y", price_of("y", 2))}
    league = third_edition(*(files[name] for name in order), teams="A")
    before = league.team("A").treasury
    league.auto(Hire("A", "Blitzer"))
    assert before - league.team("A").treasury == cost
    with league.view() as view:
        team = view.league.team("A")
        assert view.absence(team, team.players[0]) == last


def test_the_base_comes_first_wherever_it_is_listed(plugin):
    league = League.in_memory([plugin("x", ""), "third_edition"])
    names = [one.name for one in league.rules.plugins]
    assert names == ["commish", "tabletop_common", "third_edition", "x"]


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("@hookimpl\ndef winings(): ...", 'Did you mean "winnings"'),
        ("@hookimpl\ndef winnings(teem): ...", 'no argument "teem"'),
        ("@hookimpl(tryfirst=True)\ndef winnings(): ...", "tryfirst"),
        ("@hookimpl(trylast=True)\ndef winnings(): ...", "trylast"),
        ("def broken(:", "SyntaxError"),
        ("PLUGIN = Plugin(needs=('nothing',))", "needs nothing, which is not installed"),
        ("PLUGIN = Plugin(role='base')", "each a whole game"),
        ("@hookimpl\ndef steps(): return DropStep('pre_match', 'gait')", 'no step "gait"'),
        ("@hookimpl\ndef steps(): return Step('prematch', 'x', print)", '"pre_match"'),
        ("@hookimpl\ndef steps(): return Step('pre_match', 'gate', print)", "replace=True"),
        (
            "@hookimpl\ndef steps(): return [Step('forfeit', 'a', print, after='b'),"
            " Step('forfeit', 'b', print, after='a')]",
            "no place either",
        ),
    ],
)
def test_a_faulty_plugin_is_explained(plugin, source, says):
    with pytest.raises(Refused, match=says):
        League.in_memory(["third_edition", plugin("faulty", source)]).rules.check()


def test_rules_need_a_base_that_is_installed(plugin):
    with refused("no_base"):
        League.in_memory([plugin("x", "")])
    with pytest.raises(Refused, match='Did you mean "third_edition"'):
        League.in_memory(["third_editon"])


def test_an_overlay_cannot_bring_in_a_foundation(plugin):
    base = plugin("chess", "PLUGIN = Plugin(role='base')")
    with refused("impossible_combination"):
        League.in_memory([base, plugin("x", "PLUGIN = Plugin(needs=('tabletop_common',))")])


def test_a_used_plugin_is_not_loaded_for_its_user(plugin):
    user = plugin("x", "PLUGIN = Plugin(uses=('tabletop_common',))\n@hookimpl\ndef mvps(): ...")
    league = League.in_memory([plugin("chess", "PLUGIN = Plugin(role='base')"), user])
    assert not league.rules.has("tabletop_common")


def test_a_base_with_no_rules_can_seat_six_teams(plugin):
    source = """
        PLUGIN = Plugin(role="base")

        @hookimpl
        def team_lists():
            return TeamList(name="Any", positions=())
    """
    league = Sandbox.in_memory([plugin("bare", source)])
    for name in "ABCDEF":
        league.add_team(name, "Any")
    league.finish(*(side(name, score) for score, name in enumerate("ABCDEF")))
    assert [(row.team, row.points) for row in league.standings()][:2] == [("F", 3), ("E", 0)]


def test_a_plugin_that_raises_is_named_and_nothing_is_kept(plugin):
    league = third_edition(plugin("sour", "@hookimpl\ndef winnings():\n    return 1 / 0"))
    before = league.documents()
    with refused("plugin_error") as caught:
        league.finish(side("A", 1), side("B"))
    assert "sour.py, line 4: ZeroDivisionError" in str(caught.value)
    assert league.documents() == before
    assert league.team("A").players[0].career == {}


def test_a_wrong_answer_from_a_hook_is_named(plugin):
    league = third_edition(plugin("bare", "@hookimpl\ndef winnings():\n    return 10_000"))
    with pytest.raises(Refused, match=r"bare, winnings .* gave 10000\. It must give Line"):
        league.finish(side("A", 1), side("B"))


def test_money_moves_only_through_pay(league):
    with refused("plugin_error"):
        league.apply(lambda ctx: setattr(ctx.league.team("A"), "treasury", 5))


def test_a_value_hook_cannot_roll(plugin):
    source = "@hookimpl\ndef price(view):\n    view.roll('D6', 'x')"
    with pytest.raises(Refused, match="no attribute 'roll'"):
        third_edition(plugin("gambler", source))


def test_steps_are_replaced_and_dropped_and_that_is_reported(cli):
    source = """from commish import *
@hookimpl
def steps():
    yield Step("pre_match", "weather", lambda ctx, match: ctx.say("Always fine"), replace=True)
    yield DropStep("pre_match", "special_play_cards")
    yield Step("pre_match", "x", lambda ctx, m: ctx.say("Anthem"), after="special_play_cards")
"""
    cli.configure(rules=["third_edition", cli.write("indoors.py", source)])
    assert cli.data("rules", "check")["overrides"] == [
        'indoors replaces the pre_match step "weather" of third_edition.',
        'indoors drops the pre_match step "special_play_cards" of third_edition.',
    ]
    story = cli.text("match", "start", "A", "B", "--auto")
    assert "Always fine" in story and "Anthem" in story
    assert "Special Play cards" not in story


@pytest.mark.parametrize(
    ("config", "says"),
    [
        ({"third_edition": {"max_star": 3}}, 'Did you mean "max_stars"'),
        ({"third_edition": {"max_stars": "3"}}, "max_stars: must be a whole number"),
        ({"third_edition": {"max_stars": 2.5}}, "max_stars: must be a whole number"),
        ({"third_edition": {"max_stars": True}}, "max_stars: must be a whole number"),
        ({"third_edition": {"max_stars": -1}}, "must be from 0"),
        ({"third_edition": {"offer_freebooters": "false"}}, "must be true or false"),
        ({"third_edition": {"starting_cash": "lots"}}, "is not an amount"),
        ({"standings": {"tie_breaks": "wins"}}, "tie_breaks: must be a list"),
        ({"standings": {"tie_breaks": ["win"]}}, 'Did you mean "wins"'),
        ({"standings": {"points": {"wim": 3}}}, '"wim" is not a key'),
        ({"standing": {}}, 'Did you mean "standings"'),
        ({"tables": {"wether": {"file": "x"}}}, 'Did you mean "weather"'),
        ({"dice": "tabel"}, 'Did you mean "table"'),
    ],
)
def test_options_are_checked_strictly(cli, config, says):
    cli.configure(**config)
    [reason] = cli.reasons("rules", "check")
    assert says in reason["message"] and "league.toml" in reason["message"]


def test_every_commented_option_in_a_new_league_toml_is_valid(cli):
    before = cli.data("rules", "check")["options"]
    lines = (cli.folder / "league.toml").read_text().split("# [tables")[0].splitlines()
    is_option = lambda line: line[2:].partition(" = ")[0].isidentifier() and " = " in line  # noqa: E731
    assert sum(map(is_option, lines)) > 30
    cli.write(
        "league.toml", "\n".join(ln.removeprefix("# ") if is_option(ln) else ln for ln in lines)
    )
    assert cli.data("rules", "check")["options"] == before


def test_a_league_replaces_a_table(cli):
    ours = cli.text("rules", "table", "weather", "--toml")
    for weather in ("Sweltering Heat", "Very Sunny", "Nice", "Pouring Rain", "Blizzard"):
        ours = ours.replace(weather, "Fog")
    cli.configure(tables={"weather": {"file": cli.write("fog.toml", ours)}})
    assert "Weather: Fog" in cli.text("match", "start", "A", "B", "--auto")


@pytest.mark.parametrize(
    ("rolls", "says"),
    [(["1-2", "4-6"], "no row covers 3"), (["1-3", "3-6"], "two rows cover 3"), (["x"], "range")],
)
def test_a_table_covers_each_roll_once(cli, rolls, says):
    table = {"dice": "D6", "rows": [{"roll": roll, "name": "Fog"} for roll in rolls]}
    cli.configure(tables={"weather": {"file": cli.write("fog.toml", table)}})
    [reason] = cli.reasons("match", "start", "A", "B", "--auto")
    assert says in reason["message"] and "fog.toml" in reason["message"]


@pytest.mark.parametrize("rules", [*COMBINATIONS, ["bb2025", *OVERLAYS[-1]]], ids="+".join)
def test_loading_the_stand_ins_changes_no_rule_for_leagues_that_share_a_registry(rules):
    def in_force():
        specs = [spec for _, spec in registry.specs if not getattr(spec, "simulation", False)]
        return [[one.function for one in registry.hook(spec).implementations] for spec in specs]

    registry = Registry(League.in_memory(rules).rules.plugins)
    before = in_force()
    registry.load_simulation()
    assert in_force() == before
