"""What a player and a team are worth: Team Value and Current Team Value."""

from collections.abc import Iterator
from typing import Any

import tabletop_common as tabletop
from bb2025 import hooks
from bb2025.journeymen import JOURNEYMAN, RIOTOUS
from bb2025.lists import CHARACTERISTICS, DEDICATED_FANS, has_rule, keywords_of
from bb2025.options import Options
from bb2025.prizes import trophy_rerolls
from bb2025.progress import stat_of
from bb2025.rosters import signed_players
from bb2025.skills import access, skill_table
from commish import Line, Lines, Player, Team, View, hookimpl


def worth_of(view: View, player: Player, advance: str) -> int:
    """What an advancement adds to his value."""
    if stat := stat_of(advance):
        return sum(row.value for row in view.rows(CHARACTERISTICS) if row.name.lower() == stat)
    options, skill = view.options(Options), skill_table(view.rules).get(advance)
    if skill is None:
        return options.primary_value
    primary = access(view, player, skill) == "primary"
    value = options.primary_value if primary else options.secondary_value
    return value + (options.elite_value if skill.elite else 0)


def current_value_of(view: View, team: Team) -> Lines:
    return view.call(hooks.current_value, team)


@hookimpl(codes=["advancements"])
def player_value(view: View, player: Player) -> Iterator[Line]:
    for advance in player.advances:
        yield Line(advance, worth_of(view, player, advance), "advancements")


@hookimpl(codes=["players", "trophy"])
def team_value(view: View, team: Team) -> Iterator[Line]:
    yield from tabletop.worth_of_players(view, team, signed_players(team))
    yield from (one for one in tabletop.worth_of_assets(view, team) if one.code != DEDICATED_FANS)
    if trophy_rerolls(view, team):
        yield Line("the trophy's re-roll", view.items(team)[tabletop.REROLLS].cost, "trophy")


@hookimpl(codes=["team_value", "absent", "journeymen", "low_cost_linemen"])
def current_value(view: View, team: Team) -> Iterator[Line]:
    yield Line("Team Value", view.team_value(team).total, "team_value")
    absent = [player for player in signed_players(team) if view.absence(team, player)]
    loaned = [one for one in team.players if JOURNEYMAN in one.tags and RIOTOUS not in one.tags]
    for label, players, sign in (("absent", absent, -1), ("journeymen", loaned, 1)):
        if players:
            yield Line(label, sign * sum(view.player_value(team, one).total for one in players))
    if has_rule(view, team, "Low Cost Linemen"):
        playing = [player for player in signed_players(team) if player not in absent] + loaned
        cheap = (player for player in playing if "Lineman" in keywords_of(view, player))
        yield Line("Low Cost Linemen", -sum(tabletop.profile_of(view, one).cost for one in cheap))


@hookimpl(codes=["worth"])
def team_rating(view: View, team: Team) -> Line:
    worth, each = view.team_value(team).total, view.options(Options).gold_per_rating_point
    return Line(f"for a Team Value of {view.money(worth)}", worth // each, "worth")


@hookimpl
def team_notes(view: View, team: Team) -> str:
    lines = current_value_of(view, team)
    shown = view.working(lines) if len(lines.lines) > 1 else view.money(lines.total)
    return f"Current Team Value: {shown.removeprefix('+')}"


@hookimpl
def team_data(view: View, team: Team) -> dict[str, Any]:
    return {"current_value": current_value_of(view, team).total}
