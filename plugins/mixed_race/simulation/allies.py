"""When a coach who cannot be asked takes an ally, and what a simulation reports of them."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import (
    Action,
    Hire,
    Line,
    Match,
    Measure,
    Position,
    Purchase,
    Rules,
    Team,
    View,
    hookimpl,
    may_buy,
)
from mixed_race.allies import allied_races, allies_of, lists_of, rows_for
from mixed_race.fans import Disapproval
from mixed_race.options import Options
from mixed_race.rerolls import rerolls_lost

# A point of fan factor, and a re-roll in one half in six, at about their prices.
BETTER_BY = 20_000
FANS_TO_SPARE = 5


def _offers(view: View, team: Team, over: int) -> list[Position]:
    lists = (one for race in allied_races(view, team) for one in lists_of(view, race))
    found = (position for one in lists for position in one.positions)
    return sorted((p for p in found if over <= p.cost <= team.treasury), key=lambda p: -p.cost)


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    bar = tabletop.lineman(view, team).cost + BETTER_BY
    if view.league.match_of(team) or team.treasury < bar:
        return None
    fewest, most = tabletop.roster_limits(view, team)
    if len(team.players) >= most or sum(not p.misses for p in team.players) < fewest - 1:
        return None
    foreigners = sum(p.team_list != team.team_list for p in team.players)
    if foreigners >= view.options(Options).free_allies:
        tolerant = any(row.fans_do_not_mind for row in rows_for(view, team))
        if not tolerant and tabletop.fans_of(view, team) < FANS_TO_SPARE:
            return None
        # Past the free ones, he has to be clearly better than anyone at home.
        filled = [player.position for player in team.players]
        vacant = (p for p in tabletop.specialists(view, team) if filled.count(p.name) < p.limit)
        bar = max([bar, *(position.cost + BETTER_BY for position in vacant)])
        if len(allies_of(view, team)) >= team.has(tabletop.REROLLS):
            return None
    for position in _offers(view, team, bar):
        if may_buy(view, Purchase(team, position)):
            return Hire(team.id, position.name, position.team_list)
    return None


@hookimpl(codes=["allies"])
def strength(view: View, match: Match, team: Team) -> Line | None:
    lost = rerolls_lost(match, team)
    each = tabletop.model_in_force(view.rules).reroll
    return Line("re-rolls lost to allies", -lost * each, "allies") if lost else None


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    teams, fans = view.league.teams(), tabletop.edition_of(view.rules).fans_title
    for label, total in (
        ("Allies a team", sum(len(allies_of(view, team)) for team in teams)),
        (f"{fans} lost to allies a team", view.league.season.state(Disapproval).points),
    ):
        yield Measure(label, total / len(teams) if teams else None)


@hookimpl
def assumptions(rules: Rules) -> Iterator[str]:
    yield (
        "Where allies can be hired off a list, a coach who is at most one player short takes the "
        f"dearest that costs {BETTER_BY:,} more than his lineman. Past the "
        f"{rules.options(Options).free_allies} that the fans allow, he wants a fan factor of "
        f"{FANS_TO_SPARE}, a re-roll for each ally, and nobody as good on his own list."
    )
    yield "The re-rolls that allies lose in the first half are lost for the whole match."
