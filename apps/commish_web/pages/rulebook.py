"""This league's own rulebook, from the rules in force."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from commish import Grid, Panel, Rules, caveat, fold
from commish.engine.rules import composition_of
from commish.formats.fields import default_of, fields_of, help_of
from commish.formats.words import heading
from commish.hooks import display
from commish.hooks import site as hooks
from commish.model.state import to_plain
from commish.rulebook.pages import ShowTable, overrides
from commish.rulebook.reference import COMMISSIONER
from commish_web.parts import Anchor, Document, Link, Pages, Tag, without_commands
from commish_web.site_map import SiteMap, file_names

_HOME = "rulebook.html"
Blocks = list[object]


def pages(site: SiteMap) -> Pages:
    chapters = {
        "In force": _in_force,
        "Rulings": _rulings,
        "Sequences": _sequences,
        "Tables": _tables,
        "Options": _all_options,
        "Reconstructed": _doubtful,
    }
    menu = [
        Link(title, f"rulebook-{title.lower()}.html" if n else _HOME)
        for n, title in enumerate(chapters)
    ]

    def document(link: Link, blocks: Callable[[SiteMap], Blocks]) -> Document:
        lead = "This league's rulebook"
        return Document(link.href, link.text, _HOME, lead, blocks(site), extra={"tabs": menu})

    for link, chapter in zip(menu, chapters.values(), strict=True):
        yield link.href, partial(document, link, chapter)
    for name, link in _table_links(site.view.rules).items():
        yield link.href, partial(document, link, partial(_table, name))


def _table_links(rules: Rules) -> dict[str, Link]:
    hrefs = zip(rules.tables, file_names("table", rules.tables), strict=True)
    return {name: Link(heading(name), href) for name, href in hrefs}


def _whose(rules: Rules, plugin: str) -> str:
    """A word with no vowel is taken for initials, as in 'Jaded PBBL'."""
    words = heading(rules.rule_set(plugin)).split()
    return " ".join(word if re.search("[aeiouy]", word.lower()) else word.upper() for word in words)


def _in_force(site: SiteMap) -> Blocks:
    rules = site.view.rules
    notes = [*site.view.call(display.rules_notes), *overrides(rules)]
    rolled = "Commish rolls the dice." if rules.settings.dice == "engine" else "Dice are typed in."
    order = "A later rule set overrules an earlier one, and the commissioner overrules them all."
    plugins = [
        [_whose(rules, p.name), p.manifest.role, p.version, p.about]
        for p in rules.plugins[1:]
        if p.manifest.role != "foundation"
    ]
    return [
        Grid(["Rule set", "Role", "Version", "About"], plugins),
        Panel("How they combine", [order, rolled, *notes]),
    ]


def _rulings(site: SiteMap) -> Blocks:
    """The commissioner's own come first: they are in no book."""
    own: list[list[object]] = []
    rest: list[list[object]] = []
    for topic, held in site.rulings.items():
        owner, first = held[0]
        doubts = dict.fromkeys(one.source for _, one in held if caveat(one.source))
        name = [Anchor(first.topic, site.anchors[topic]), *(Tag(one, "note") for one in doubts)]
        text = " ".join(one.text for _, one in held)
        text = text if owner == COMMISSIONER else without_commands(text)
        row: list[object] = [
            name,
            text,
            _whose(site.view.rules, owner),
        ]
        (own if owner == COMMISSIONER else rest).append(row)
    columns = ["Topic", "Ruling", "From"]
    grids = [Grid(columns, own, "This league's own"), Grid(columns, rest, "From the rule sets")]
    return [grid for grid in grids if grid.rows] or ["There are none."]


def _sequences(site: SiteMap) -> Blocks:
    rules, grids = site.view.rules, Blocks()
    for name, slots in rules.sequences.items():
        rows = [
            [number, heading(slot.name), slot.about, _whose(rules, slot.plugin)]
            for number, slot in enumerate((slot for slot in slots if slot.step), 1)
        ]
        if rows:
            grids.append(Grid(["#", "Step", "What it does", "From"], rows, heading(name)))
    return grids


def _tables(site: SiteMap) -> Blocks:
    rules, rows = site.view.rules, []
    for name, link in _table_links(rules).items():
        plugin, table = rules.tables[name][-1]
        changed = composition_of(rules).tables.is_changed(name)
        ours = [Tag("changed by this league", "note")] if changed else []
        rows.append([[link, *ours], table.about, _whose(rules, plugin)])
    return [Grid(["Table", "About", "From"], rows)]


def _table(name: str, site: SiteMap) -> Blocks:
    view, (plugin, table) = site.view, site.view.rules.tables[name][-1]
    grid = view.call(hooks.site_table, name)
    grid = grid or next(b for b in ShowTable(name).show(view).blocks if isinstance(b, Grid))
    order = [*(one.name for one in view.rules.plugins), COMMISSIONER]
    later = order[order.index(plugin) + 1 :]
    overruled = {topic for topic, held in site.rulings.items() if held[0][0] in later}

    def marked(column: str, cell: object) -> object:
        if column not in ("Name", "Topic") or not isinstance(cell, str):
            return cell
        return (
            [site.rule(cell), Tag("overruled", "note")]
            if fold(cell) in overruled
            else site.rule(cell)
        )

    rows = [list(map(marked, grid.columns, row)) for row in grid.rows]
    about = f"{table.about[:1].upper()}{table.about[1:]}"
    used = [ruling.text for _, ruling in site.rulings.get(fold(heading(name)), ())]
    return [
        evolve(grid, rows=rows, title=about),
        *([Panel("How it is used", used)] if used else []),
    ]


def _doubtful(site: SiteMap) -> Blocks:
    rules, found = site.view.rules, list[list[object]]()
    for name, link in _table_links(rules).items():
        rows = rules.rows(rules.tables[name][-1][1])
        for source in ("reconstructed", "unverified"):
            if number := sum(row.source == source for row in rows):
                found.append([link, Tag(source, "note"), f"{number} of {len(rows)}"])
    rulings = (one for held in site.rulings.values() for _, one in held if caveat(one.source))
    found += [[site.rule(one.topic), Tag(one.source, "note"), "ruling"] for one in rulings]
    if not found:
        return ["Nothing in force is reconstructed or unverified."]
    return [
        "No rulebook to hand confirms these. The league can replace any table.",
        Grid(["Where", "Source", "Rows"], found),
    ]


def _all_options(site: SiteMap) -> Blocks:
    rules = site.view.rules
    claims = composition_of(rules).registry.hook(hooks.site_overruled_options).attributed(site.view)
    sections = {name: getattr(rules.settings, name) for name in ("standings", "season", "teams")}
    grids: Blocks = [_options(rules, name, options, {}) for name, options in sections.items()]
    names = [plugin.name for plugin in rules.plugins]
    for place, name in enumerate(names[1:], 1):
        if options := rules.options_of(name):
            overruled = {option: by for by, option in claims if by in names[place + 1 :]}
            grids.append(_options(rules, name, options, overruled))
    return grids


def _options(rules: Rules, name: str, options: object, overruled: dict[str, str]) -> Grid:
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
        if field.name in overruled:
            changed, said = [Tag("overruled")], f"See {_whose(rules, overruled[field.name])}"
        rows.append(
            [[heading(field.name), *changed], said, _meaning(rules, explained.get(field.name, ""))]
        )
    return Grid(["Option", "In this league", "Meaning"], rows, heading(name))


def _meaning(rules: Rules, help: str) -> str:
    """What an option is, without the sentences that tell the commissioner what to type."""
    commands = composition_of(rules).commands
    first, *rest = re.split(r"(?<=\.) ", help)
    quoted = {one: re.findall(r"`(?:commish )?([^`]*)`", one) for one in rest}
    kept = (one for one in rest if commands.keys().isdisjoint(quoted[one]))
    return " ".join([first, *kept]).replace("`", "")


def _value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_value(inner)}" for key, inner in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else str(value or "none")
