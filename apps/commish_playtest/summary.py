"""A study's findings, for people and as JSON."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import asdict

from commish import Cell, Grid, Page, count
from commish.engine.rules import composition_of
from commish.errors import CORE
from commish.formats.words import slug
from commish.hooks import autoplay
from commish.model.measures import Unit
from commish_playtest.estimates import Estimate
from commish_playtest.season import GAP, TREASURY, VALUE, Plan
from commish_playtest.study import Figure, Findings, Key

FEW = 10
MODELLED = (
    "Matches are modelled, not played. The rules are the real ones, but scores and casualties are "
    "drawn from a statistical model, and the coaches are stand-ins."
)
READING = (
    "Each figure is a mean over the seasons, ± its 95% confidence interval, which covers the luck "
    "of the dice and not the faults of the model. Value and treasury are as after the last round; "
    "the rest includes the play-offs. A figure with no ± arose in only one season."
)
COMPARING = "A change is from the first configuration, on the same seeds. One with * is unlikely to be luck."
CARRIED = (
    "Each season follows the last at once, with the same teams: unless a rule brings it about, none "
    "joins or retires. Teams go up and down only if `promote` is set under [season]."
)
YEARS = (
    "A table by year has each season's own figures. The other tables are of the last year alone."
)


def labels(found: Sequence[Findings]) -> list[str]:
    return short_names([findings.config.typed for findings in found])


def short_names(typed: list[str]) -> list[str]:
    """The shortest that tell the configurations apart."""
    for names in ([Path(one).stem for one in typed], typed):
        if all(names) and len(set(names)) == len(names):
            return names
    return [f"{name} ({place})" for place, name in enumerate(typed, 1)]


def extent(plan: Plan) -> str:
    if plan.years == 1:
        return count(plan.seasons, "season")
    return f"{count(plan.seasons, 'league')} for {plan.years} years"


def headline(found: Sequence[Findings], plan: Plan) -> str:
    rounds = sorted({_rounds(findings) for findings in found})
    length = (
        count(rounds[0], "round") if len(rounds) == 1 else f"{rounds[0]} to {rounds[-1]} rounds"
    )
    if plan.years == 1:
        teams = f" of {plan.teams} new teams: {length} and the play-offs"
    else:
        teams = f", each of {plan.teams} new teams: {length} and the play-offs a year"
    return f"{extent(plan)}{teams}. Seed {plan.seed}."


def assumptions(findings: Findings) -> list[str]:
    rules, own = findings.config.rules(), [CARRIED] if len(findings.by_year) > 1 else []
    with composition_of(rules).blaming():
        return own + [text for _, text in rules.declared(autoplay.assumptions)]


def shown(findings: Findings, estimate: Estimate | None, unit: Unit, signed: bool = False) -> str:
    if estimate is None:
        return ""
    margin = None if estimate.high is None else estimate.high - estimate.mean
    places = 0 if unit == "money" else 1 if unit == "share" or abs(estimate.mean) >= 20 else 2

    def size(figure: float) -> str:
        if unit == "money":
            return findings.config.rules().terms.money.format(round(abs(figure)))
        return f"{abs(figure):.{places}%}" if unit == "share" else f"{abs(figure):,.{places}f}"

    text = size(estimate.mean)
    if text != size(0):
        text = ("-" if estimate.mean < 0 else "+" if signed else "") + text
    text += "" if margin is None else f" ± {size(margin)}"
    return Cell.figure(f"{text} *" if signed and estimate.excludes_zero else text)


def measure_grids(found: Sequence[Findings]) -> list[Grid]:
    """The first configuration beside each other in turn: the core's measures, then each plugin's."""
    names, first, grids = labels(found), found[0], []
    for place in range(1, len(found)) or [0]:
        other, rows = found[place], dict[str, list[list[str]]]()
        for key, figure in (first.figures | other.figures).items():
            row = [figure.label, _cell(first, key)]
            if place:
                change = other.figures[key].difference.estimate() if key in other.figures else None
                row += [_cell(other, key), shown(other, change, figure.unit, signed=True)]
            if any(row[1:]):
                rules = (first if key in first.figures else other).config.rules()
                rows.setdefault(rules.rule_set(figure.plugin), []).append(row)
        columns = ["Measure", names[0], *([names[place], "Change"] if place else [])]
        which = f"{names[0]} v {names[place]}: " if len(found) > 2 else ""
        grids += [
            Grid(
                columns,
                some,
                which
                + ("Measures" if plugin == CORE else f"Measures of {plugin}")
                + _last_year(found),
            )
            for plugin, some in rows.items()
        ]
    return grids


def _cell(findings: Findings, key: Key) -> str:
    figure = findings.figures.get(key)
    return shown(findings, figure.own.estimate(), figure.unit) if figure else ""


def _last_year(found: Sequence[Findings]) -> str:
    years = len(found[0].by_year)
    return f" in year {years}" if years > 1 else ""


def year_grid(found: Sequence[Findings], key: Key) -> Grid:
    """Each configuration after the first is followed by its change."""
    first, *others = labels(found)
    rows: list[list[object]] = []
    for year in found[0].by_year:
        row: list[object] = [year]
        for findings in found:
            figure = findings.by_year[year].get(key) or Figure(*key, "number")
            row.append(shown(findings, figure.own.estimate(), figure.unit))
            if findings is not found[0]:
                row.append(shown(findings, figure.difference.estimate(), figure.unit, signed=True))
        rows.append(row)
    columns = ["Year", first, *(column for name in others for column in (name, "Change"))]
    return Grid(columns, rows, f"{key[1]} by year")


def round_grid(found: Sequence[Findings], label: str, most: int | None = None) -> Grid:
    """With `most`, no more than so many evenly spaced rounds, and the last."""
    last = max(map(_rounds, found))
    step = -(-last // most) if most and last else 1
    start = Cell.figure("Start" if _last_year(found) else "New")
    rows: list[list[object]] = []
    for number in sorted({*range(0, last, step), last}):
        each = [(findings, findings.by_round[label].get(number)) for findings in found]
        cells = [
            shown(findings, one.estimate() if one else None, "money") for findings, one in each
        ]
        rows.append([number or start, *cells])
    return Grid(["Round", *labels(found)], rows, f"{label} by round{_last_year(found)}")


def cautions(found: Sequence[Findings], plan: Plan) -> list[str]:
    few = f"With under {FEW} seasons, trust neither the figures nor their intervals."
    refusals = [
        f'{name}: the rules refused "{command}" {count(times, "time")}, and the season went on '
        f"without it. The first time: {reason.message} [{reason.plugin}]"
        for name, findings in zip(labels(found), found, strict=True)
        for (command, _), (reason, times) in findings.refusals.items()
    ]
    idle = [
        f"{name} changed no figure at all. The stand-ins may never use what is different in it: "
        "they give none of a plugin's own commands or report keys unless it has them do so."
        for name, findings in list(zip(labels(found), found, strict=True))[1:]
        if _is_the_same(findings)
    ]
    return [MODELLED, *([few] if plan.seasons < FEW else []), *refusals, *idle]


def _is_the_same(findings: Findings) -> bool:
    """As the first configuration, in every season. Measures that only it has must all be 0."""
    figures = (figure for year in findings.by_year.values() for figure in year.values())
    compared = ((one.difference if one.difference.seen else one.own).estimate() for one in figures)
    return not any(any(one.band) for one in compared if one)


def reading(found: Sequence[Findings]) -> list[str]:
    years = [YEARS] if _last_year(found) else []
    return [READING, *years, *([COMPARING] if len(found) > 1 else [])]


def page(found: Sequence[Findings], plan: Plan) -> Page:
    matches, seconds = sum(one.matches for one in found), sum(one.seconds for one in found)
    if plan.years == 1:
        trends = [round_grid(found, label, most=8) for label in (VALUE, TREASURY)]
    else:
        trends = [year_grid(found, (CORE, label)) for label in (VALUE, TREASURY, GAP)]
    blocks: list[str | Grid] = [
        f"{headline(found, plan)} {matches:,} matches in {seconds:.1f} seconds.",
        *cautions(found, plan),
        *trends,
        *measure_grids(found),
        "",
        *reading(found),
    ]
    return Page([_data(findings, plan) for findings in found], blocks)


def _rounds(findings: Findings) -> int:
    return max(max(rounds) for rounds in findings.by_round.values())


def _interval(estimate: Estimate | None) -> dict[str, Any]:
    return asdict(estimate) if estimate else {"mean": None, "low": None, "high": None, "seasons": 0}


def _measured(figure: Figure) -> dict[str, Any]:
    change = figure.difference.estimate()
    name = {"label": figure.label, "plugin": figure.plugin, "unit": figure.unit}
    return (
        name | _interval(figure.own.estimate()) | {"change": _interval(change) if change else None}
    )


def _data(findings: Findings, plan: Plan) -> dict[str, Any]:
    measures = [_measured(figure) for figure in findings.figures.values()]
    by_year = [
        {"year": year} | _measured(figure)
        for year, figures in findings.by_year.items()
        for figure in figures.values()
    ]
    by_round = {
        slug(label): [
            {"round": number} | _interval(one.estimate()) for number, one in rounds.items()
        ]
        for label, rounds in findings.by_round.items()
    }
    refusals = [
        {
            "command": command,
            "code": code,
            "message": reason.message,
            "plugin": reason.plugin,
            "times": times,
        }
        for (command, code), (reason, times) in findings.refusals.items()
    ]
    return {
        "config": findings.config.typed,
        "rules": findings.config.toml["rules"],
        "seasons": plan.seasons,
        "years": plan.years,
        "teams": plan.teams,
        "rounds": _rounds(findings),
        "seed": plan.seed,
        "matches": findings.matches,
        "seconds": findings.seconds,
        "measures": measures,
        "by_round": by_round,
        "by_year": by_year,
        "refusals": refusals,
        "assumptions": [MODELLED, *assumptions(findings)],
    }
