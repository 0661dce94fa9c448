"""A forecast, for people, as JSON and for the site."""

from collections.abc import Mapping, Sequence

from commish import Cell, Grid, Page, count
from commish.display.pages import Paragraph
from commish_playtest.estimates import Running
from commish_playtest.forecast import FIGURES, Odds
from commish_playtest.summary import COMPARING, MODELLED, short_names
from commish_web.posted_odds import Chances, as_chance

_HEADINGS = ("Points", "Play-offs", "Champion")


def page(found: Sequence[Odds], season: int, times: int, seed: int) -> Page:
    names = short_names([odds.config.typed for odds in found])
    data = [{"config": odds.config.typed, "teams": _teams(odds)} for odds in found]
    page = Page(data, [f"The rest of season {season}, played {count(times, 'time')}. Seed {seed}."])
    for name, odds in zip(names, found, strict=True):
        page.blocks.append(_grid(odds, name if len(found) > 1 else "", odds is not found[0]))
    notes = [
        f'{name}: the rules refused "{key[0]}" {count(refused, "time")}, and the season went on '
        f"without it. The first time: {odds.reasons[key]}"
        for name, odds in zip(names, found, strict=True)
        for key, refused in odds.refusals.items()
    ]
    notes.append(
        "Points are the mean at the end of the table. A chance is the share of these seasons in "
        "which it happened, so 0% may be a long shot and 100% not quite safe."
    )
    notes += [COMPARING, MODELLED] if len(found) > 1 else [MODELLED]
    page.blocks += map(Paragraph, notes)
    return page


def _in_order(odds: Odds) -> list[str]:
    """By division, and then by points."""
    divisions = list(odds.divisions.values())
    by_points = sorted(odds.divisions, key=lambda team: -odds.figures[team, "points"].mean)
    return sorted(by_points, key=lambda team: divisions.index(odds.divisions[team]))


def _means(odds: Odds, team: str) -> dict[str, float]:
    # Rounded, or a running mean would give 0.30000000000000004 for three in ten.
    return {name: round(odds.figures[team, name].mean, 9) for name in FIGURES}


def _teams(odds: Odds) -> list[dict[str, object]]:
    return [{"team": team, **_means(odds, team)} for team in _in_order(odds)]


def chances(odds: Odds, ids: Mapping[str, str]) -> list[Chances]:
    """A team that the league does not have yet, which a waiting command would found, is left out."""
    return [
        Chances(team=ids[team], division=odds.divisions[team] or "", **_means(odds, team))
        for team in _in_order(odds)
        if team in ids
    ]


def _grid(odds: Odds, title: str, compared: bool) -> Grid:
    divided = any(odds.divisions.values())
    columns = ["Division", "Team"] if divided else ["Team"]
    shown = dict(zip(FIGURES, _HEADINGS, strict=True))
    if not (compared or any(odds.figures[team, "playoffs"].mean for team in odds.divisions)):
        del shown["playoffs"]
    for heading in shown.values():
        columns += [heading, "Change"] if compared else [heading]
    rows = []
    for team in _in_order(odds):
        row: list[object] = [odds.divisions[team] or "", team] if divided else [team]
        for name in shown:
            row.append(Cell.figure(_shown(name, _means(odds, team)[name])))
            if compared:
                row.append(Cell.figure(_change(name, odds.changes[team, name])))
        rows.append(row)
    return Grid(columns, rows, title)


def _shown(name: str, figure: float) -> str:
    return f"{figure:.1f}" if name == "points" else as_chance(figure)


def _change(name: str, change: Running) -> str:
    if (estimate := change.estimate()) is None:
        return ""
    text = f"{estimate.mean:+z.1f}" if name == "points" else f"{estimate.mean:+z.0%}"
    return f"{text} *" if estimate.excludes_zero else text
