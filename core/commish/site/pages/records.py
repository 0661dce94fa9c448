"""The leaders, the records, the champions and the fallen."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from commish.model.matches import Match, Side
from commish.model.pages import Grid
from commish.model.site import Panel
from commish.site.atlas import Atlas, day
from commish.site.parts import Document, Link


def season_page(atlas: Atlas, stem: str, season: int) -> str:
    return f"{stem}.html" if season == atlas.seasons[0].number else f"{stem}-{season}.html"


def seasons_menu(atlas: Atlas, stem: str) -> list[Link]:
    links = [Link(f"Season {s.number}", season_page(atlas, stem, s.number)) for s in atlas.seasons]
    return links if len(links) > 1 else []


def leaders(atlas: Atlas, season: int | None, top: int) -> list[Grid]:
    grids = []
    for what, title in atlas.boards.items():
        totals: Counter[str] = Counter()
        last: dict[str, Side] = {}
        for id, games in atlas.games.items():
            for match, side in games:
                if season in (None, match.season) and side.lineup[id].tallies.get(what):
                    totals[id] += side.lineup[id].tallies[what]
                    last[id] = side
        rows = [
            [atlas.player(id, last[id].lineup[id].name), atlas.team(last[id].team), total]
            for id, total in totals.most_common(top)
        ]
        grids += [Grid(["Player", "Team", "Total"], rows, title)] * bool(rows)
    return grids


def documents(atlas: Atlas) -> Iterator[Document]:
    for season in atlas.seasons:
        yield Document(
            season_page(atlas, "leaders", season.number),
            "Leaders",
            "leaders.html",
            f"Season {season.number}",
            leaders(atlas, season.number, 10) or ["Nobody has done anything yet."],
            extra={"tabs": seasons_menu(atlas, "leaders"), "columns": True},
        )
    champions = [[s.number, atlas.team(s.champion), s.trophy] for s in atlas.seasons if s.champion]
    fallen = [
        [
            atlas.player(id),
            player.position,
            atlas.team(team.id),
            len(atlas.games[id]),
            player.experience,
            *([atlas.match(m.id, day(m)) for m, _ in atlas.games[id][-1:]] or [""]),
        ]
        for id, (team, player) in atlas.players.items()
        if player.left == "dead"
    ]
    columns = ["Player", "Position", "Team", "Games", atlas.view.rules.terms.experience]
    grids = [
        Grid(["Season", "Champions", "Trophy"], champions, "Roll of honour"),
        Grid(["Record", "Figure", "Held by", "When"], list(_records(atlas)), "Records"),
    ]
    blocks: list[object] = [grid for grid in grids if grid.rows]
    blocks.append(
        Grid([*columns, "Last game"], fallen, "The fallen")
        if fallen
        else Panel("The fallen", ["Nobody has died yet."])
    )
    yield Document("records.html", "Records", "records.html", "All seasons", blocks)


def _margin(match: Match, side: Side) -> int:
    return side.score - max((s.score for s in match.sides if s is not side), default=0)


def _records(atlas: Atlas) -> Iterator[list[object]]:
    sides = [(m, side) for m in atlas.settled if m.status == "played" for side in m.sides]
    if not sides:
        return
    match, side = max(sides, key=lambda pair: pair[1].score)
    yield ["Highest score", side.score, atlas.team(side.team), atlas.match(match.id, day(match))]
    match, side = max(sides, key=lambda pair: _margin(*pair))
    if margin := _margin(match, side):
        yield ["Widest margin", margin, atlas.team(side.team), atlas.match(match.id, day(match))]
    runs = [
        list(run)
        for team in atlas.teams
        for won, run in groupby(atlas.matches_of(team.id), lambda pair: pair[1].outcome == "win")
        if won
    ]
    if run := max(runs, key=len, default=None):
        match, side = run[-1]
        yield ["Wins in a row", len(run), atlas.team(side.team), atlas.match(match.id, day(match))]
    feats = [(m, id, one) for m, side in sides for id, one in side.lineup.items()]
    for what, title in atlas.boards.items():
        best = max(feats, key=lambda feat: feat[2].tallies.get(what, 0), default=None)
        if best and best[2].tallies.get(what):
            match, id, one = best
            when = atlas.match(match.id, day(match))
            yield [f"{title} in a match", one.tallies[what], atlas.player(id, one.name), when]
    for grid in leaders(atlas, None, 1):
        player, _, total = grid.rows[0]
        yield [f"{grid.title} in a career", total, player, ""]
