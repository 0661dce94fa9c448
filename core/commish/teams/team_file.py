"""A team written as the file that `team add --existing` reads."""

from typing import Any

from commish.engine.view import View
from commish.errors import CORE
from commish.formats.toml import toml_line
from commish.formats.words import listed
from commish.model.teams import Player, Team
from commish.teams.adjustments import adjustments_for


def team_file(view: View, team: Team) -> str:
    unread: set[str] = set()

    def figures(player: Player | None) -> dict[str, Any]:
        found = {}
        for key, (plugin, one) in adjustments_for(view, team, player).items():
            if one.read:
                found[key] = one.read(view, team, player)
            elif plugin != CORE:
                unread.add(key)
        return {key: value for key, value in found.items() if value is not None}

    top = {"name": team.name, "coach": team.coach, "list": team.team_list} | figures(None)
    parts = [_lines(top | {key: team.has(key) for key in view.items(team)})]
    for player in team.players:
        if not player.temporary:
            entry = {"number": player.number, "name": player.name, "position": player.position}
            entry |= {"from": player.team_list} if player.team_list != team.team_list else {}
            position = view.position_of(player)
            untouched = position and position.stats == player.stats and not player.injuries
            entry |= figures(player) | ({} if untouched else player.stats)
            parts.append("[[players]]\n" + _lines(entry))
    head = "# Enter this with `commish team add --existing FILE`.\n"
    if unread:
        head += f"# Add by hand, where they apply: {listed(sorted(unread))}.\n"
    return head + "\n\n".join(parts)


def _lines(keys: dict[str, Any]) -> str:
    return "\n".join(toml_line(key, value) for key, value in keys.items())
