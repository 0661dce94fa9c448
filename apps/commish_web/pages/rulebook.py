"""This league's own rulebook, from the rules in force."""

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from commish import Grid, Panel, Rules, caveat, fold
from commish.formats.fields import default_of, fields_of, help_of
from commish.formats.words import heading
from commish.hooks import display
from commish.model.state import to_plain
from commish.rulebook.pages import ShowSequences, ShowTable, overrides
from commish_web.parts import Document, Link, Tag
from commish_web.site_map import SiteMap

_HOME = "rulebook.html"


def documents(site: SiteMap) -> Iterator[Document]:
    view, rules = site.view, site.view.rules
    tables, doubtful, pages = [], [], []
    for name, declared in rules.tables.items():
        plugin, table = declared[-1]
        link, rows = Link(heading(name), site.claim("table", name)), rules.rows(table)
        ours = [Tag("changed by this league", "note")] if name in rules.settings.tables else []
        tables.append([[link, *ours], table.about, plugin])
        for source in ("reconstructed", "unverified"):
            if number := sum(row.source == source for row in rows):
                doubtful.append([link, Tag(source, "note"), f"{number} of {len(rows)}"])
        grids = [b for b in ShowTable(name).show(view).blocks if isinstance(b, Grid)]
        blocks = [f"{table.about[:1].upper()}{table.about[1:]}."]
        pages.append((link, [*blocks, *(evolve(grid, title="") for grid in grids)]))

    found = view.call(display.reference)
    rulings = sorted({fold(one.topic): one for one in found}.values(), key=lambda r: fold(r.topic))
    doubtful += [
        [one.topic, Tag(one.source, "note"), "ruling"] for one in rulings if caveat(one.source)
    ]
    sequences = [b for b in ShowSequences().show(view).blocks if isinstance(b, Grid)]
    sections = {name: getattr(rules.settings, name) for name in ("standings", "season", "teams")}
    sections |= {plugin.name: rules.options_of(plugin.name) for plugin in rules.plugins[1:]}
    notes = view.call(display.rules_notes)
    notes += overrides(rules)
    rolled = "Commish rolls the dice." if rules.settings.dice == "engine" else "Dice are typed in."
    plugins = [[p.name, p.manifest.role, p.version, p.about] for p in rules.plugins[1:]]
    texts = [
        [[r.topic, Tag(r.source, "note")] if caveat(r.source) else r.topic, r.text] for r in rulings
    ]
    chapters: dict[str, list[object]] = {
        "In force": [
            Grid(["Rule set", "Role", "Version", "About"], plugins),
            Panel(
                "How they combine", ["A later rule set overrules an earlier one.", rolled, *notes]
            ),
        ],
        "Sequences": [evolve(grid, title=heading(grid.title)) for grid in sequences],
        "Tables": [Grid(["Table", "About", "Rule set"], tables)],
        "Options": [
            _options(rules, name, options) for name, options in sections.items() if options
        ],
        "Rulings": [Grid(["Topic", "Ruling"], texts) if texts else "There are none."],
        "Reconstructed": [
            "No rulebook to hand confirms these. The league can replace any table.",
            Grid(["Where", "Source", "Rows"], doubtful),
        ]
        if doubtful
        else ["Nothing in force is reconstructed or unverified."],
    }
    menu = [
        Link(title, f"rulebook-{title.lower()}.html" if n else _HOME)
        for n, title in enumerate(chapters)
    ]
    for link, shown in [*zip(menu, chapters.values(), strict=True), *pages]:
        lead = "This league's rulebook"
        yield Document(link.href, link.text, _HOME, lead, shown, extra={"tabs": menu})


def _options(rules: Rules, name: str, options: object) -> Grid:
    explained, plain = help_of(type(options)), to_plain(options)
    usual = {
        key: tuple(value) if isinstance(value, list) else value
        for plugin in rules.plugins
        for key, value in plugin.manifest.settings.get(name, {}).items()
    }
    rows = []
    for field in fields_of(type(options)):
        value = getattr(options, field.name)
        # A base has its own defaults for the core's settings, and those are no change.
        changed = (
            [] if value == usual.get(field.name, default_of(field)) else [Tag("changed", "note")]
        )
        said = _value(value.name if isinstance(value, Path) else plain.get(field.name, value))
        rows.append(
            [[heading(field.name), *changed], said, explained.get(field.name, "").replace("`", "")]
        )
    return Grid(["Option", "In this league", "Meaning"], rows, heading(name))


def _value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_value(inner)}" for key, inner in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else str(value or "none")
