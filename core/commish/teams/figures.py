"""What a correction compares of teams and players."""

from commish.engine.view import View
from commish.formats.words import heading
from commish.hooks import display
from commish.model.measures import Figures
from commish.model.state import Stateful, to_plain
from commish.model.teams import Player, Team


def team_figures(view: View, team: Team) -> Figures:
    terms = view.rules.terms
    values: dict[str, object] = {"name": team.name, "coach": team.coach}
    values |= {"treasury": view.money(team.treasury), "retired in season": team.retired}
    values |= {key.replace("_", " "): number for key, number in team.assets.items()}
    values[terms.value.lower()] = view.money(view.team_value(team).total)
    values[terms.rating] = view.team_rating(team).total
    values["notes"] = " / ".join(view.call(display.team_notes, team))
    return Figures(team.id, team.name, numbers_in(team) | values)


def player_figures(view: View, team: Team, player: Player) -> Figures:
    values: dict[str, object] = {"name": player.name, "number": player.number}
    values |= {"position": player.position, "status": player.left or "on the team"}
    values[view.rules.terms.experience] = player.experience
    values |= {
        what.replace("_", " "): n for what, n in player.career.items() if what != "experience"
    }
    values |= {"skills": ", ".join(player.skills), "injuries": ", ".join(player.injuries)}
    values |= {"improvements": ", ".join(player.advances), "matches to miss": player.misses}
    values |= {heading(stat): value for stat, value in player.stats.items()}
    if player in team.players:
        values["value"] = view.money(view.player_value(team, player).total)
        values["notes"] = " / ".join(view.call(display.player_notes, team, player))
    return Figures(f"{team.id}/{player.id}", f"{team}, {player}", numbers_in(player) | values)


def numbers_in(holder: Stateful) -> dict[str, object]:
    """Plugins' own. Their text is left out, since it may be an id."""
    fields = (pair for state in to_plain(holder.states).values() for pair in state.items())
    return {key.replace("_", " "): value for key, value in fields if isinstance(value, int | float)}
