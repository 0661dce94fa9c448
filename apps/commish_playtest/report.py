"""The report of a simulation: one HTML file that needs nothing else."""

import os
from collections.abc import Sequence
from pathlib import Path

from commish.errors import CORE, refusal
from commish_playtest import summary
from commish_playtest.season import Plan
from commish_playtest.study import Findings, Key
from commish_web import charts
from commish_web.render import environment

_MARK = '<meta name="generator" content="commish simulate">'


def check_free(path: Path) -> None:
    """Asked before the seasons are played, so that a slip does not cost the wait."""
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        message = f"{path}: {path.parent} is no folder that can be written in."
        raise refusal("cannot_write", message, "Choose another.")
    if path.exists() and not _is_report(path):
        message = f"{path} exists, and is not a report that Commish wrote."
        raise refusal("would_overwrite", message, "Choose another name.")


def _is_report(path: Path) -> bool:
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return _MARK.encode() in file.read(1000)


def write(found: Sequence[Findings], plan: Plan, path: Path) -> str:
    """Returns what to tell of it. A failure is told too, since the figures are still good."""
    try:
        path.write_text(render(found, plan), "utf-8")
    except OSError as error:
        return f"{path} could not be written: {error.strerror}."
    return f"The report is written. Open {path.resolve().as_uri()}"


def render(found: Sequence[Findings], plan: Plan) -> str:
    names = summary.labels(found)
    # Gold pieces and dollars do not share an axis.
    currencies: dict[str, dict[int, Findings]] = {}
    for place, findings in enumerate(found):
        currencies.setdefault(findings.config.rules().terms.money, {})[place] = findings
    figures = [
        {
            "grid": summary.round_grid(found, label),
            "charts": [charts.bands(_bands(same, label)) for same in currencies.values()],
        }
        for label in found[0].by_round
    ]
    grids = summary.measure_grids(found)
    if plan.years > 1:
        charted = [(CORE, label) for label in found[0].by_round]
        yearly = [
            {
                "grid": summary.year_grid(found, key),
                "charts": [
                    charts.bands(_year_bands(same, key), start=1) for same in currencies.values()
                ],
            }
            for key in charted
        ]
        figures = yearly + figures
        keys = dict.fromkeys(key for one in found for year in one.by_year.values() for key in year)
        grids += [summary.year_grid(found, key) for key in keys if key not in charted]
    assumed: dict[str, list[str]] = {}
    for name, findings in zip(names, found, strict=True):
        for text in summary.assumptions(findings):
            assumed.setdefault(text, []).append(name)
    template = environment().get_template("playtest.html")
    return template.render(
        page={"title": "Playtest"},
        league=" v ".join(names),
        names=names,
        rules=[[plugin.name for plugin in one.config.rules().plugins[1:]] for one in found],
        headline=summary.headline(found, plan),
        cautions=summary.cautions(found, plan),
        notes=summary.reading(found),
        figures=figures,
        grids=grids,
        assumed=assumed,
    )


def _year_bands(found: dict[int, Findings], key: Key) -> dict[int, list[charts.Band]]:
    return {
        place: [one.band for year in findings.by_year.values() if (one := year[key].own.estimate())]
        for place, findings in found.items()
    }


def _bands(found: dict[int, Findings], label: str) -> dict[int, list[charts.Band]]:
    return {
        place: [one.band for each in findings.by_round[label].values() if (one := each.estimate())]
        for place, findings in found.items()
    }
