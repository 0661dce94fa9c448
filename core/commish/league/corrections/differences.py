"""What a correction changes, in the commissioner's terms."""

from collections.abc import Iterator
from datetime import datetime

from commish.engine.books import Books, Store
from commish.engine.league_state import LeagueState
from commish.engine.rules import Rules
from commish.engine.view import View
from commish.hooks import display
from commish.league.standings import standings

Figures = dict[str, dict[str, str]]
"""For each team or player, the figures that people would notice."""


def figures(store: Store, rules: Rules, now: datetime) -> Figures:
    view = View(rules, LeagueState(Books(store), rules.settings.name), now)
    found: Figures = {}
    for team in view.league.teams(retired=True):
        found[team.name] = {"treasury": view.money(team.treasury)}
        found[team.name] |= {key.replace("_", " "): str(n) for key, n in team.assets.items() if n}
        found[team.name]["notes"] = "; ".join(view.gather(display.team_notes, team))
        for player in team.players:
            found[f"{team}, {player}"] = {
                rules.terms.experience: str(player.experience),
                "skills": ", ".join(player.skills),
                "injuries": ", ".join(player.injuries),
                "matches to miss": str(player.misses),
                "notes": "; ".join(view.gather(display.player_notes, team, player)),
            } | {stat.upper(): str(value) for stat, value in player.stats.items()}
    for number in range(1, view.league.season.number + 1):
        season = "" if number == view.league.season.number else f" in season {number}"
        for row in standings(view, number):
            found.setdefault(row.team, {})[f"points{season}"] = f"{row.points:g}"
            found[row.team][f"place{season}"] = str(row.rank)
            found[row.team][f"won-drawn-lost{season}"] = f"{row.won}-{row.drawn}-{row.lost}"
            found[row.team][rules.terms.score + season] = f"{row.score_for}-{row.score_against}"
            for what, tally in row.tallies_for.items():
                found[row.team][what + season] = f"{tally}-{row.tallies_against.get(what, 0)}"
        champion = view.league.names.get(view.league.season_of(number).champion or "", "")
        found[f"Season {number}"] = {"champion": champion}
    return found


def differences(before: Figures, after: Figures) -> Iterator[str]:
    for who in before | after:
        if who not in after or who not in before:
            yield f"{who}: {'is now' if who in after else 'is no longer'} on the books"
        elif moved := [
            f"{what} {before[who].get(what) or 'none'} → {after[who].get(what) or 'none'}"
            for what in before[who] | after[who]
            if before[who].get(what) != after[who].get(what)
        ]:
            yield f"{who}: {'; '.join(moved)}"
