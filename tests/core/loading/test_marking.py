"""However a hook is marked, it runs as pluggy documents, or a refusal names it."""

import pytest

from commish import League, Refused
from support import third_edition

GIFT = "return Line('gift', 7)"
RUNS = {
    "called marker": f"@hookimpl()\ndef starting_cash(): {GIFT}",
    "optional": f"@hookimpl(optionalhook=True)\ndef starting_cash(): {GIFT}",
    "optional, of a hook that is not here": (
        "@hookimpl(optionalhook=True)\ndef elsewhere(): ...\n"
        f"@hookimpl\ndef starting_cash(): {GIFT}"
    ),
    "specname": f"@hookimpl(specname='starting_cash')\ndef other(): {GIFT}",
    "two by specname": (
        "@hookimpl(specname='starting_cash')\ndef one(): return Line('a', 3)\n"
        "@hookimpl(specname='starting_cash')\ndef two(): return Line('b', 4)"
    ),
    "wrapped": (
        "import functools\n"
        "def passing(f): return functools.wraps(f)(lambda *a, **k: f(*a, **k))\n"
        "@hookimpl\n@passing\ndef starting_cash(team): return Line('gift', 7 * len(team.name))"
    ),
    "bound method": (
        f"class Bank:\n    @hookimpl\n    def starting_cash(self, team): {GIFT}\n"
        "starting_cash = Bank().starting_cash"
    ),
    "argument with a default": (
        "@hookimpl\ndef starting_cash(team=None, each=7): return Line('gift', each * len(team.name))"
    ),
}
REFUSED = {
    "over cache": f"import functools\n@hookimpl\n@functools.cache\ndef starting_cash(): {GIFT}",
    "under cache": f"import functools\n@functools.cache\n@hookimpl\ndef starting_cash(): {GIFT}",
    "method": f"class Bank:\n    @hookimpl\n    def starting_cash(self): {GIFT}",
    "static method": f"class Bank:\n    @staticmethod\n    @hookimpl\n    def starting_cash(): {GIFT}",
    "over static method": (
        f"class Bank:\n    @hookimpl\n    @staticmethod\n    def starting_cash(): {GIFT}"
    ),
    "keyword only": f"@hookimpl\ndef starting_cash(*, team): {GIFT}",
    "twice": f"@hookimpl\ndef starting_cash(): {GIFT}\n" * 2,
    "twice, with called markers": f"@hookimpl()\ndef starting_cash(): {GIFT}\n" * 2,
    "marked, and then not": f"@hookimpl\ndef starting_cash(): ...\ndef starting_cash(): {GIFT}",
    "wrapper": "@hookimpl(wrapper=True)\ndef starting_cash(): return (yield)",
    "coroutine": f"@hookimpl\nasync def starting_cash(): {GIFT}",
}


@pytest.mark.parametrize("how", RUNS)
def test_it_runs(plugin, how):
    league = third_edition(plugin("gift", RUNS[how]), teams="A")
    assert league.team("A").treasury == 300_007


@pytest.mark.parametrize("how", REFUSED)
def test_one_that_could_not_run_is_named_when_the_league_loads(plugin, how):
    with pytest.raises(Refused, match="starting_cash") as caught:
        League.in_memory(["third_edition", plugin("gift", REFUSED[how]), plugin("later", "")])
    assert [reason.plugin for reason in caught.value.reasons] == ["gift"]


@pytest.mark.parametrize(
    ("parent", "words"), [("DrawSchedule", []), ("Hire", ["A", "Lineman"]), ("ShowTeam", ["A"])]
)
def test_a_command_may_extend_one_of_the_cores(cli, plugin, parent, words):
    source = f"""
        from attrs import define

        @define
        class Ours({parent}):
            command = "ours"

        @hookimpl
        def commands():
            return Ours
    """
    cli.configure(rules=["third_edition", plugin("heir", source)])
    assert " ours" in cli.text("--help")
    assert cli.json("ours", *words, "--auto")["status"] == "done"
