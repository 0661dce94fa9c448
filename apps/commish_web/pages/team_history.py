"""A team's further pages: its results, its accounts, its value and those who have left."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from commish import Grid, Payment, Result, Team
from commish.journal.history import History
from commish_web import charts
from commish_web.parts import Document, Link, Pages
from commish_web.site_map import SiteMap, day, match_link, player_link, stage_of, verdict

_TABS = {"results": "Results", "ledger": "Ledger", "value": "Value", "former": "Former"}
Maker = Callable[[SiteMap, Team], dict[str, Any]]


def pages(site: SiteMap) -> Pages:
    value = partial(_value, cache(partial(History, site.view)))
    makers: dict[str, Maker] = dict(zip(_TABS, (_results, _ledger, value, _former), strict=True))
    for id, link in site.teams.items():
        for kind, make in makers.items():
            yield f"{kind}-{link.href}", partial(_page, site, id, kind, make)


def tabs(team: Link) -> list[Link]:
    return [Link("Roster", team.href), *(Link(t, f"{k}-{team.href}") for k, t in _TABS.items())]


def about(team: Team) -> str:
    return f"{team.team_list}, coached by {team.coach}{', retired' if team.retired else ''}"


def _page(site: SiteMap, id: str, kind: str, make: Maker) -> Document:
    team, link = site.view.league.team(id), site.team(id)
    extra = make(site, team) | {"team": link, "tabs": tabs(link)}
    name, subject = f"{kind}-{link.href}", ("team", id)
    return Document(name, team.name, "teams.html", about(team), (), "club.html", extra, subject)


def results_grid(site: SiteMap, team: Team, results: Iterable[Result], title: str) -> Grid:
    rows = []
    for result in results:
        sides = sorted(result.sides, key=lambda side: side.team != team.id)
        score = "forfeit" if result.forfeited else "-".join(str(side.score) for side in sides)
        outcome = [verdict(sides[0]), match_link(result.match, score), *site.marks(result)]
        rows.append([site.opponents(result, team.id), outcome, stage_of(result), day(result)])
    return Grid(["Against", "Result", "Stage", "Date"], rows, title)


def ledger_grid(site: SiteMap, team: Team, newest_first: Iterable[Payment], title: str) -> Grid:
    """The balances are worked back from the treasury, so the latest lines need no earlier one."""
    rows, balance, money = [], team.treasury, site.view.money
    for one in newest_first:
        why = match_link(one.match, one.why) if one.match else one.why
        rows.append([why, money(one.amount, True), money(balance)])
        balance -= one.amount
    return Grid(["For", "Amount", "Balance"], rows, title)


def _results(site: SiteMap, team: Team) -> dict[str, Any]:
    grid = results_grid(site, team, site.journal.latest_results(team=team.id), "Results")
    return {"shown": grid if grid.rows else "No match has been played yet.", "kind": "results"}


def _ledger(site: SiteMap, team: Team) -> dict[str, Any]:
    grid = ledger_grid(site, team, reversed(site.view.league.ledger(team)), "Ledger")
    return {"shown": grid if grid.rows else "No money has moved yet.", "kind": "ledger"}


def _former(site: SiteMap, team: Team) -> dict[str, Any]:
    rows = [[player_link(p), p.position, p.left] for p in site.view.league.former_players(team)]
    grid = Grid(["Player", "Position", "Left"], rows, "Former players")
    return {"shown": grid if rows else "Nobody has left yet.", "kind": "former"}


def _value(history: Callable[[], History], site: SiteMap, team: Team) -> dict[str, Any]:
    view, values = site.view, history().team_values(team.id)
    labels = [str(n) if n else "Start" for n in range(len(values))]
    if values[-1] != (now := view.team_value(team).total):
        values, labels = [*values, now], [*labels, "Now"]
    points = [[label, view.money(value)] for label, value in zip(labels, values, strict=True)]
    return {
        "chart": charts.line(values, labels) if len(values) > 1 else None,
        "shown": Grid(["After game", view.rules.terms.value], points),
        "kind": "values",
    }
