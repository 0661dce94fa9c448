"""The hooks of this edition, for an overlay that uses or needs it."""

from collections.abc import Iterable

from commish import Line, Lines, Match, Season, Team, View, hookspec


@hookspec(combine="summed")
def current_value(view: View, lines: Lines, team: Team) -> Iterable[Line] | Line | None:
    """Current Team Value. The first line is 'team_value'."""


@hookspec(combine="summed")
def petty_cash(view: View, lines: Lines, match: Match, team: Team) -> Iterable[Line] | Line | None:
    """What the underdog is given for inducements, once the favourite has bought his."""


@hookspec(combine="summed")
def redraft_budget(
    view: View, lines: Lines, team: Team, season: Season
) -> Iterable[Line] | Line | None:
    """What a team has for its redraft after a season, before the cap. The treasury is part of it."""
