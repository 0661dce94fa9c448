"""What this edition adds to an imagined match, and to a simulation's report."""

from collections.abc import Iterator
from random import Random

import tabletop_common as tabletop
from bb2025.progress import unspent
from bb2025.values import current_value_of
from bb2025.wares import induced
from commish import Line, Match, Measure, Report, Team, View, hookimpl


@hookimpl(codes=["extras"])
def strength(view: View, match: Match, team: Team) -> Line | None:
    """Re-rolls and players are counted already."""
    bought = induced(view, match, team)
    gold = sum(
        row.cost * n for row, n in bought if row.gives != tabletop.REROLLS and not row.rookie_dice
    )
    share = tabletop.model_in_force(view.rules).extras
    return Line("inducements", round(gold * share), "extras") if gold else None


@hookimpl
def imagine_report(match: Match, report: Report, rng: Random) -> None:
    """Each casualty that a player is credited with gets a victim."""
    for own, other in zip(report.teams, reversed(report.teams), strict=True):
        culprits = [
            line.number for line in other.players for _ in range(line.extra.get("casualties", 0))
        ]
        victims = [line for line in own.players if line.extra.get("injury")]
        rng.shuffle(victims)
        for line, culprit in zip(victims, culprits, strict=False):
            line.extra["hurt_by"] = culprit


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    teams, season = view.league.teams(), view.league.season.number
    payments = (one for team in teams for one in view.league.ledger(team) if one.season == season)
    mistakes = -sum(one.amount for one in payments if one.why.startswith("expensive mistake"))
    current = sum(current_value_of(view, team).total for team in teams)
    saved = sum(unspent(player) for team in teams for player in team.players)
    yield Measure("Current Team Value", current / len(teams) if teams else None, "money")
    yield Measure(
        "Lost to expensive mistakes a team", mistakes / len(teams) if teams else None, "money"
    )
    yield Measure("Unspent SPPs a team", saved / len(teams) if teams else None)


@hookimpl
def assumptions() -> str:
    return "Nobody stalls or throws a team-mate, and no Prayer is acted on but Perfect Passing."
