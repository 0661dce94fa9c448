"""The rules in force: who does what, and who overrides whom."""

from pathlib import Path
from typing import Annotated, Any

from attrs import define

from commish.competitions import tie_breaks
from commish.competitions.awards import winners
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.rules import Rules, composition_of
from commish.engine.steps import left_out
from commish.engine.view import View
from commish.errors import Refused
from commish.formats.fields import Argument
from commish.formats.words import find_in, listed
from commish.hooks import display, setup
from commish.model.state import to_plain
from commish.rulebook.invariants import breaches
from commish.teams.settings import misspelt_items


def overrides(rules: Rules) -> list[str]:
    """Every step, table or command's name that one plugin, or the league, takes from another."""
    found = [
        f'{slot.plugin} {"replaces" if slot.step else "drops"} the {sequence} step "{slot.name}" '
        f"of {listed(slot.taken_from)}."
        for sequence, slots in rules.sequences.items()
        for slot in slots
        if slot.taken_from
    ]
    for name, declarations in rules.tables.items():
        owners = [plugin for plugin, _ in declarations]
        if (edit := rules.settings.tables.get(name)) and edit.file:
            owners.append(Path(edit.file).name)
        for editor in composition_of(rules).tables.editors(name):
            if editor.name != owners[-1]:
                found.append(f'{editor.name} changes the table "{name}" of {owners[-1]}.')
        if len(owners) > 1:
            found.append(f'{owners[-1]} replaces the table "{name}" of {listed(owners[:-1])}.')
    for name, (plugin, cls) in rules.commands.items():
        if name != cls.command:
            found.append(
                f'{rules.commands[cls.command][0]} takes the command "{cls.command}" of {plugin}, '
                f"which is now run as `commish {name}`."
            )
    return found


def steps_left_out(rules: Rules) -> list[str]:
    overlays = {one.name for one in rules.plugins if one.manifest.role == "overlay"}
    return [
        f'{plugin} has no place for its {step.sequence} step "{step.name}"'
        + (f", as {step.otherwise}." if step.otherwise else ".")
        for plugin, step in left_out(rules.sequences, rules.declared(setup.steps))
        if plugin in overlays
    ]


@define
class CheckRules(Query):
    """Check league.toml and every table, say what is in force, and name what breaks it."""

    command = "rules check"
    shown_to = "commissioner"

    def show(self, view: View) -> Page:
        rules, composition = view.rules, composition_of(view.rules)
        rules.check()
        if misspelt := list(misspelt_items(view)):
            raise Refused(misspelt)
        winners(view, view.league.season)  # which refuses a misspelt award now, and not at the end
        plugins = [
            {"name": p.name, "role": p.manifest.role, "version": p.version, "about": p.about}
            for p in rules.plugins[1:]
        ]
        doubtful = [
            name
            for name, declared in rules.tables.items()
            if any(
                row.source in ("unverified", "reconstructed") for row in rules.rows(declared[-1][1])
            )
        ]
        taken, ways = overrides(rules), tie_breaks.available(rules)
        notes, broken = view.call(display.rules_notes) + steps_left_out(rules), breaches(view)
        notes += composition.keys.doubts(rules.commands)
        data = {
            "plugins": plugins,
            "overrides": taken,
            "notes": notes,
            "options": composition.snapshot["options"],
            "idle_sections": composition.configuration.idle_sections,
            "unverified_tables": doubtful,
            "tie_breaks": list(ways),
            "broken": [{"code": b.code, "plugin": b.plugin, "message": b.message} for b in broken],
        }
        rows = [list(plugin.values()) for plugin in plugins]
        page = Page(data, [Grid(["Rule set", "Role", "Version", "About"], rows, "In force")])
        page.blocks += (taken or ["No step or table is overridden."]) + notes
        for section in composition.configuration.idle_sections:
            page.blocks.append(f"[{section}] in league.toml does nothing: it is not in `rules`.")
        if doubtful:
            page.blocks.append(f"Tables with unverified or reconstructed rows: {listed(doubtful)}.")
        page.blocks.append(f"Tie-breaks on offer: {', '.join(ways)}.")
        if broken:
            page.blocks.append("The rules are sound, but the league as it stands breaks them:")
            page.blocks += [f"  {b.message} ({rules.rule_set(b.plugin)}: {b.code})" for b in broken]
        else:
            page.blocks.append("The rules are sound.")
        return page


@define
class ShowSequences(Query):
    """Show the steps of each sequence in order, with their owners."""

    command = "rules sequence"
    example = "post_match"
    shown_to = "commissioner"

    name: Annotated[str | None, Argument("SEQUENCE")] = None

    def show(self, view: View) -> Page:
        sequences = view.rules.sequences
        if self.name:
            name = find_in(self.name, {name: name for name in sequences}, "sequence")
            sequences = {name: sequences[name]}
        page = Page({})
        for name, slots in sequences.items():
            steps = page.data[name] = [
                {"name": s.name, "plugin": s.plugin, "about": s.about, "replaces": s.taken_from}
                for s in slots
                if s.step
            ]
            rows = [[n, s["name"], s["plugin"], s["about"]] for n, s in enumerate(steps, 1)]
            rows += [["", s.name, s.plugin, "(dropped)"] for s in slots if not s.step]
            if rows:
                page.blocks.append(Grid(["#", "Step", "Owner", "What it does"], rows, name))
        return page


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return str(value.get("name") or ", ".join(f"{k} {_cell(v)}" for k, v in value.items()))
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    if isinstance(value, bool):
        return "yes" if value else ""
    return Cell.figure(f"{value:,}") if isinstance(value, int) else str(value or "")


@define
class ShowTable(Query):
    """Show one of the tables in force, or list them all."""

    command = "rules table"
    example = "NAME --toml > our_table.toml"
    shown_to = "anyone"

    name: Annotated[str | None, Argument("NAME")] = None
    toml: bool = False
    """Print it as a file, ready to edit and name under [tables] in league.toml."""

    def show(self, view: View) -> Page:
        rules = view.rules
        if self.name is None:
            rows = [[name, each[-1][0], each[-1][1].about] for name, each in rules.tables.items()]
            data = [dict(zip(("name", "plugin", "about"), row, strict=True)) for row in rows]
            return Page(
                data,
                [Grid(["Table", "Owner", "About"], rows)],
                [view.suggestion(self.command, name=...)],
            )
        plugin, table = find_in(self.name, rules.tables, "table")[-1]
        loaded = rules.loaded(table)
        plain = [to_plain(row) for row in loaded.rows]
        dice = loaded.dice.name if loaded.dice else None
        found = {"name": table.name, "plugin": plugin, "dice": dice, "rows": plain}
        if self.toml:
            text = composition_of(rules).tables.text(table.name)
            return Page(found | {"toml": text}, [text.rstrip()])
        keys = [key for key in (plain[0] if plain else ()) if any(row[key] for row in plain)]
        keys.sort(key=lambda key: key == "source")
        columns = [
            dice if key == "roll" and dice else key.replace("_", " ").capitalize() for key in keys
        ]
        cells = [[_cell(row[key]) for key in keys] for row in plain]
        return Page(found, [Grid(columns, cells, f"{table.name}: {table.about}")])
