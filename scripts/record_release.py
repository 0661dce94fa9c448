"""Freeze what this release offers: `python scripts/record_release.py 0.2.0`.

The tests hold all later code to every record, so none is ever made again or edited.
"""

import json
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from write_reference import INTERNAL

ROOT = Path(__file__).resolve().parent.parent
# Only what the reference lists of these is public: under which headings, and what its prose adds.
LISTED = {
    "commish.View": (["View"], ["rules", "league", "now"]),
    "commish.Context": (["View", "Context"], ["rules", "league", "now", "match", "action"]),
    "view.league": (["LeagueState"], []),
    "commish.Rules": (["Rules"], ["settings"]),
}
MADE_BY_COMMISH = {*LISTED, "commish.League", "commish.testing.Sandbox"}


def listed_members() -> dict[str, set[str]]:
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    sections = dict(re.findall(r"^### (\w+)\n\n(?:[^#-].*\n\n)*((?:- .*\n)+)", page, re.MULTILINE))
    found = {}
    for owner, (headings, in_prose) in LISTED.items():
        text = "".join(sections[heading] for heading in headings)
        found[owner] = {*in_prose, *re.findall(r"^- `(\w+)", text, re.MULTILINE)}
    return found


def only_public(facts: dict[str, Any]) -> dict[str, Any]:
    listed, kept = listed_members(), {}
    for key, value in facts.items():
        kind, title = key.split()[:2]
        owner, _, name = title.rpartition(".")
        if name in INTERNAL or (owner in listed and name not in listed[owner]):
            continue
        if kind != "takes":
            kept[key] = value
        elif title not in MADE_BY_COMMISH:
            kept[key] = {
                parameter: about
                for parameter, about in value.items()
                if parameter not in INTERNAL or "default" not in about
            }
    return kept


def a_fact_a_line(facts: dict[str, Any]) -> str:
    keys = sorted(facts, key=lambda key: (key.partition(" ")[2], key))
    lines = (json.dumps({key: facts[key]}, ensure_ascii=False)[1:-1] for key in keys)
    return "{\n" + ",\n".join(lines) + "\n}\n"


@click.command(help=__doc__)
@click.argument("name")
def main(name: str) -> None:
    sys.path.insert(0, str(ROOT / "tests"))
    observing = import_module("released.observing")
    folder = observing.RECORDS / name
    if folder.exists():
        raise click.ClickException(f"{folder} exists, and a record is final. Give a new name.")
    parts = {part: observing.today(part) for part in observing.PARTS}
    parts["python"] = only_public(parts["python"])
    folder.mkdir(parents=True)
    for part, facts in parts.items():
        (folder / f"{part}.json").write_text(a_fact_a_line(facts), "utf-8")
        click.echo(f"{part}: {len(facts):,} facts")


if __name__ == "__main__":
    main()
