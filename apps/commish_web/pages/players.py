"""Each player's career."""

from functools import partial

from commish import Grid
from commish.display.cells import parts_of
from commish.formats.words import heading
from commish.hooks import display
from commish_web.pages.teams import added_cells
from commish_web.parts import Document, Pages, Tag
from commish_web.site_map import SiteMap, day, match_link, verdict


def pages(site: SiteMap) -> Pages:
    for id in site.clubs:
        yield f"player-{id}.html", partial(_player, site, id)


def _player(site: SiteMap, id: str) -> Document:
    view, games, (team, player) = site.view, site.games(id), site.record(id)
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
    cells = added_cells(site, team, player) if player in team.players else {}
    if player in team.players:
        figures["Value"] = view.money(view.player_value(team, player).total)
        facts |= {name: site.link_for(cell) for name, cell in cells.items()}
        if why := view.absence(team, player):
            facts["Next match"] = [Tag("OUT", "loss"), why]
        said = [part for cell in cells.values() for part in parts_of(cell)]
        notes = view.call(display.player_notes, team, player)
        facts["Notes"] = "; ".join(note for note in notes if note not in said)
    glossary = site.glossary(cells.values())
    seen = {what for _, side in games for what in side.lineup[player.id].tallies}
    kinds = sorted(seen - {"appearances"})
    rows = [
        [
            [verdict(side), match_link(match.id, day(match))],
            site.team(side.team),
            site.opponents(match, side.team),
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
        [*([glossary] if glossary.rows else []), grid if rows else "No game played yet."],
        extra={"figures": list(figures.items()), "facts": [f for f in facts.items() if f[1]]},
        subject=("player", id),
    )
