"""Mistakes in a plugin's `Keys`."""

import pytest

SOURCE = """
    from attrs import frozen

    @frozen
    class Found:
        mascot: bool = False

    @frozen
    class Needed:
        mascot: bool

    @hookimpl
    def keys(): return {keys}
"""


def declare(cli, plugin, keys):
    cli.configure(rules=["third_edition", plugin("mascots", SOURCE.format(keys=keys))])


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ("Keys(Found)", 'Keys("report.team", MyKeys)'),
        ('Keys(Found, "report.team")', 'Keys("report.team", MyKeys)'),
        ('Keys("report.team", Found())', 'Keys("report.team", MyKeys)'),
        ('Keys("report.team", dict)', 'Keys("report.team", MyKeys)'),
        ('Keys("report.teams", Found)', 'Did you mean "report.team"?'),
    ],
)
def test_what_cannot_be_meant_is_refused(cli, plugin, keys, told):
    declare(cli, plugin, keys)
    [reason] = cli.reasons("rules", "check")
    assert (reason["code"], reason["plugin"]) == ("plugin_error", "mascots")
    assert told in reason["message"]


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('Keys("match strat", Found)', 'Did you mean "match start"?'),
        ('Keys("reports", Found)', 'Did you mean "report"?'),
        ('Keys("match finish", Found)', "takes none"),
        ('Keys("report", Needed)', '"mascot" has no default'),
        ('Keys("report", Found, ("mascto",))', 'Did you mean "mascot"?'),
        ('Keys("auction bid", Found)', None),
    ],
)
def test_what_is_doubtful_loads_and_is_named(cli, plugin, keys, told):
    declare(cli, plugin, keys)
    notes = [note for note in cli.data("rules", "check")["notes"] if "adds keys" in note]
    assert [told in note for note in notes] == ([True] if told else [])
    cli.text("team", "hire", "A", "Lineman")
