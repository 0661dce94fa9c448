"""A plugin that fails while a correction runs."""

import pytest

from commish.testing import side
from support import refused, report, third_edition

TOAST = """
    from attrs import define
    @define
    class Toast(Action):
        command = "toast"
        team: TeamRef
        def run(self, ctx):
            row = next(row for row in standings(ctx) if row.id == self.team)
            ctx.say(f"{6 // row.won} pints a win.")
    @hookimpl
    def commands(): return Toast
"""


@pytest.mark.parametrize("keep_all", [False, True])
def test_a_crash_in_a_later_entry_stops_the_correction(plugin, keep_all):
    league = third_edition(plugin("toast", TOAST))
    league.finish(side("A", 1), side("B"))
    toast, before = league.command("toast", team="A").entry, league.documents()
    corrected = report(side("A"), side("B", 1))
    with refused("plugin_error") as caught:
        league.amend(match=1, report=corrected, auto=True, keep_all=keep_all)
    assert "ZeroDivisionError" in str(caught.value) and f"--drop {toast}" in str(caught.value)
    assert league.documents() == before
    league.amend(match=1, report=corrected, auto=True, drop=[toast])
    assert league.standings()[0].team == "B"
