"""The leaders, the records, the champions and the fallen."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from commish import Grid, Match, Panel, Side
from commish_web.parts import Document, Link, Pages
from commish_web.site_map import SiteMap, day


def season_page(site: SiteMap, stem: str, season: int) -> str:
    return f"{stem}.html" if season == site.seasons[0].number else f"{stem}-{season}.html"


def seasons_menu(site: SiteMap, stem: str) -> list[Link]:
    links = [Link(f"Season {s.number}", season_page(site, stem, s.number)) for s in site.seasons]
    return links if len(links) > 1 else []


def leaders(
    site: SiteMap, season: int | None, top: int, competition: str | None = None
) -> list[Grid]:
    """As `league.leaders` has them, with one pass over the matches for all the boards."""
    league, last_team = site.view.league, {}
    totals = {what: Counter[str]() for what in site.boards}
    for id in sorted(
        r.match for r in league.results(season) if competition in (None, r.competition)
    ):
        for side in league.match(id).sides:
            for player, appearance in side.lineup.items():
                last_team[player] = side.team
                for what, number in appearance.tallies.items():
                    if number and what in totals:
                        totals[what][player] += number
    grids = []
    for what, title in site.boards.items():
        best = totals[what].most_common(top)
        if rows := [[site.player(id), site.team(last_team[id]), total] for id, total in best]:
            grids.append(Grid(["Player", "Team", "Total"], rows, title))
    return grids


def pages(site: SiteMap) -> Pages:
    for number in (season.number for season in site.seasons):
        yield season_page(site, "leaders", number), partial(_leaders, site, number)
    yield "records.html", partial(_all_time, site)


def _leaders(site: SiteMap, season: int) -> Document:
    return Document(
        season_page(site, "leaders", season),
        "Leaders",
        "leaders.html",
        f"Season {season}",
        leaders(site, season, 10) or ["Nobody has done anything yet."],
        extra={"tabs": seasons_menu(site, "leaders"), "columns": True, "kind": "leaders"},
    )


def _all_time(site: SiteMap) -> Document:
    champions = [
        [one.number, site.competitions.get(one, "League"), site.team(one.champion), one.trophy]
        for season in site.seasons
        for one in site.view.league.competitions(season)
        if one.champion
    ]
    awards = [
        [season.number, one.name, one.player, site.team(one.team), site.view.money(one.prize)]
        for season in site.seasons
        for one in season.honours
    ]
    fallen = [
        [
            site.player(player.id),
            player.position,
            site.team(team.id),
            len(site.games(player.id)),
            player.experience,
            *([site.match(m.id, day(m)) for m, _ in site.games(player.id)[-1:]] or [""]),
        ]
        for team, player in map(site.record, site.clubs)
        if player.left == "dead"
    ]
    columns = ["Player", "Position", "Team", "Games", site.view.rules.terms.experience]
    grids = [
        Grid(["Season", "Competition", "Champions", "Trophy"], champions, "Roll of honour"),
        Grid(["Season", "Award", "Player", "Team", "Prize"], awards, "Awards"),
        Grid(["Record", "Figure", "Held by", "When"], list(_records(site)), "Records"),
    ]
    blocks: list[object] = [grid for grid in grids if grid.rows]
    blocks.append(
        Grid([*columns, "Last game"], fallen, "The fallen")
        if fallen
        else Panel("The fallen", ["Nobody has died yet."])
    )
    return Document("records.html", "Records", "records.html", "All seasons", blocks)


def _margin(match: Match, side: Side) -> int:
    return side.score - max((s.score for s in match.sides if s is not side), default=0)


def _records(site: SiteMap) -> Iterator[list[object]]:
    matches = sorted(site.view.league.matches(), key=lambda match: (match.played, match.id))
    settled = [
        (m, side) for m in matches if m.status in ("played", "forfeited") for side in m.sides
    ]
    sides = [(match, side) for match, side in settled if match.status == "played"]
    if not sides:
        return
    match, side = max(sides, key=lambda pair: pair[1].score)
    yield ["Highest score", side.score, site.team(side.team), site.match(match.id, day(match))]
    match, side = max(sides, key=lambda pair: _margin(*pair))
    if margin := _margin(match, side):
        yield ["Widest margin", margin, site.team(side.team), site.match(match.id, day(match))]
    runs = [
        list(run)
        for team in site.teams
        for won, run in groupby(
            (one for one in settled if one[1].team == team), lambda pair: pair[1].outcome == "win"
        )
        if won
    ]
    if run := max(runs, key=len, default=None):
        match, side = run[-1]
        yield ["Wins in a row", len(run), site.team(side.team), site.match(match.id, day(match))]
    feats = [(m, id, one) for m, side in sides for id, one in side.lineup.items()]
    for what, title in site.boards.items():
        best = max(feats, key=lambda feat: feat[2].tallies.get(what, 0), default=None)
        if best and best[2].tallies.get(what):
            match, id, one = best
            when = site.match(match.id, day(match))
            yield [f"{title} in a match", one.tallies[what], site.player(id, one.name), when]
    for grid in leaders(site, None, 1):
        player, _, total = grid.rows[0]
        yield [f"{grid.title} in a career", total, player, ""]
