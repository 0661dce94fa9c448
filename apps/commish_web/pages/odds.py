"""Each team's chances, as the commissioner last posted them."""

from functools import partial
from itertools import groupby

from commish import Cell, Grid, count
from commish.engine.rules import composition_of
from commish_web import posted_odds
from commish_web.parts import Document, Pages
from commish_web.posted_odds import PostedOdds, as_chance, odds_file
from commish_web.site_map import SiteMap, date_of

_NOTES = (
    "Points are the mean at the end of the table. A chance is the share of those seasons in which "
    "it happened, so 0% may be a long shot and 100% not quite safe. The matches were modelled, not "
    "played: the model knows each roster, but takes all coaches to be equal."
)


def are_posted(site: SiteMap) -> bool:
    return site.view.league.season.phase != "over" and odds_file(site.view).is_file()


def pages(site: SiteMap) -> Pages:
    if are_posted(site):
        yield "odds.html", partial(_odds, site)


def _odds(site: SiteMap) -> Document:
    odds = posted_odds.read(odds_file(site.view))
    known = (one for one in odds.teams if one.team in site.teams)  # a founding can be undone
    grids, playoffs = [], any(one.playoffs for one in odds.teams)
    columns = ["Team", "Points", *(["Play-offs"] if playoffs else []), "Champion"]
    for division, teams in groupby(known, key=lambda one: one.division):
        rows = []
        for one in teams:
            chances = [one.playoffs, one.champion] if playoffs else [one.champion]
            figures = f"{one.points:.1f}", *map(as_chance, chances)
            rows.append([site.team(one.team), *map(Cell.figure, figures)])
        grids.append(Grid(columns, rows, division))
    lead = f"Season {site.view.league.season.number}"
    return Document("odds.html", "Odds", "odds.html", lead, [_age(site, odds), *grids, _NOTES])


def _age(site: SiteMap, odds: PostedOdds) -> str:
    league = site.view.league
    made = (
        f"On {date_of(odds.made)}, after {count(odds.results, 'result')}, the rest of the season "
        f"was played out {count(odds.seasons, 'time')}."
    )
    if (newer := len(league.results(league.season)) - odds.results) > 0:
        return f"{made} These odds leave out {count(newer, 'later result')}."
    now = site.journal.next_entry(), composition_of(site.view.rules).fingerprint
    changed = now != (odds.next_entry, odds.rules)
    return f"{made} The league has changed since." if changed else made
