"""`Plugin(table_edits=...)`: a plugin changes some rows of another's table."""

import pytest

from commish.testing import side
from support import blocks


def adding(name, category="General"):
    edits = {"skills": {"add": [{"name": name, "category": category}]}}
    return f"PLUGIN = Plugin(table_edits={edits!r})"


def names(cli, table="skills"):
    return cli.text("rules", "table", table)


def test_the_pages_edit_takes_a_star_out(cli, plugin):
    assert "Griff Oberwald" in names(cli, "stars")
    cli.configure(rules=["third_edition", plugin("ours", blocks("docs/house_rules.md", "py")[0])])
    assert "Griff Oberwald" not in names(cli, "stars")
    assert 'ours changes the table "stars"' in cli.text("rules", "check")


def test_two_plugins_and_the_league_all_have_their_way(cli, plugin):
    rules = ["third_edition", plugin("one", adding("Taunt")), plugin("two", adding("Jeer"))]
    own = {"add": [{"name": "Sulk", "category": "General"}], "remove": ["Jeer"]}
    cli.configure(rules=rules, tables={"skills": own})
    assert [name in names(cli) for name in ("Taunt", "Jeer", "Sulk")] == [True, False, True]
    told = [line.split()[0] for line in cli.data("rules", "check")["overrides"]]
    assert told == ["one", "two", "league.toml"]


def test_the_leagues_own_copy_of_the_table_is_not_changed_again(cli, plugin):
    cli.configure(rules=["third_edition", plugin("one", adding("Taunt"))])
    cli.write("skills.toml", cli.text("rules", "table", "skills", "--toml"))
    cli.configure(
        rules=["third_edition", plugin("one", adding("Taunt"))],
        tables={"skills": {"file": "skills.toml"}},
    )
    assert names(cli).count("Taunt") == 1


def test_an_old_entry_is_corrected_under_the_table_of_its_day(cli, plugin):
    cli.configure(rules=["third_edition", plugin("one", adding("Taunt"))])
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    cli.text("adjust", "A", "skills=+Taunt", "--player", 1, "--why", "a dare")
    plugin("one", adding("Jeer"))
    cli.text("amend", "--match", 1, cli.report(side("A", 2), side("B")), "--auto")
    assert "Taunt" in cli.data("team", "show", "A")["players"][0]["skills"]


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ({"skils": {"remove": ["Block"]}}, 'no table called "skils"'),
        ({"skills": {"remove": ["Blok"]}}, 'Did you mean "Block"'),
        ({"weather": {"change": [{"name": "Blizard", "roll": 11}]}}, 'Did you mean "Blizzard"'),
        ({"skills": {"append": []}}, "append"),
        ({"skills": {"file": "x.toml"}}, "return it from `tables`"),
        ({"skills": {"add": [{"name": "Block", "category": "General"}]}}, "already"),
        ({"skills": {"add": [{"name": "Taunt"}]}}, "category"),
        ({"skills": {"add": [{"name": "Taunt", "category": None}]}}, "None"),
        ({"skills": ["Taunt"]}, "skills"),
        (["skills"], "table_edits"),
    ],
)
def test_a_bad_edit_names_the_plugins_file(cli, plugin, edits, told):
    cli.configure(rules=["third_edition", plugin("ours", f"PLUGIN = Plugin(table_edits={edits})")])
    said = cli.text("rules", "check", code=1)
    assert "ours.py, table_edits" in said and told in said


def test_a_plugin_that_asks_for_the_tables_while_declaring_them_is_blamed(cli, plugin):
    source = '@hookimpl\ndef tables(rules):\n    return rules.table("skills")'
    cli.configure(rules=["third_edition", plugin("ours", source)])
    assert "The plugin ours failed" in cli.text("rules", "check", code=1)


def test_a_table_with_no_file_and_no_rows_names_its_plugin(cli, plugin):
    source = '@hookimpl\ndef tables():\n    return Table("ours", RolledRow, "luck")'
    cli.configure(rules=["third_edition", plugin("lucky", source)])
    assert "the plugin lucky: the ours table needs rows" in cli.text("rules", "check", code=1)
