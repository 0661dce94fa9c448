"""Each player's career."""

from collections.abc import Iterator

from commish import Grid, Player, Team
from commish.formats.words import heading
from commish.hooks import display
from commish_web.pages.teams import added_cells
from commish_web.parts import Document
from commish_web.site_map import SiteMap, day, verdict


def documents(site: SiteMap) -> Iterator[Document]:
    for team, player in site.players.values():
        yield _player(site, team, player)


def _player(site: SiteMap, team: Team, player: Player) -> Document:
    view, games = site.view, site.games[player.id]
    written = view.rules.written(player.stats)
    figures: dict[str, object] = {heading(key): value for key, value in written.items()}
    figures |= {"Games": len(games)}
    figures |= {site.tally(k): n for k, n in player.career.items() if k != "appearances"}
    figures[view.rules.terms.experience] = player.experience
    facts: dict[str, object] = {
        "Team": site.team(team.id),
        "Skills": ", ".join(player.skills),
        "Improvements": ", ".join(player.advances),
        "Injuries": ", ".join(player.injuries),
        "Left": player.left,
    }
    if player in team.players:
        figures["Value"] = view.money(view.player_value(team, player).total)
        cells = added_cells(site, team, player)
        notes = view.call(display.player_notes, team, player)
        facts |= cells | {"Out": view.absence(team, player)}
        facts["Notes"] = "; ".join(note for note in notes if note not in cells.values())
    seen = {what for _, side in games for what in side.lineup[player.id].tallies}
    kinds = sorted(seen - {"appearances"})
    rows = [
        [
            [verdict(side), site.match(match.id, day(match))],
            site.team(side.team),
            site.opponents(match, side),
            *(side.lineup[player.id].tallies.get(what, "") for what in kinds),
        ]
        for match, side in reversed(games)
    ]
    grid = Grid(["Match", "For", "Against", *map(site.tally, kinds)], rows, "Career")
    return Document(
        f"player-{player.id}.html",
        player.name,
        "teams.html",
        f"#{player.number}, {player.position}",
        [grid if rows else "No game played yet."],
        extra={"figures": list(figures.items()), "facts": [f for f in facts.items() if f[1]]},
    )
