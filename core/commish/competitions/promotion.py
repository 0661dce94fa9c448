"""Who goes up or down at a season's end."""

from itertools import pairwise

from commish.competitions.cut_offs import level_groups, settle_line
from commish.competitions.divisions import put_in_division, remove_empty
from commish.competitions.standings import table_of
from commish.engine.context import Context, execution_of
from commish.model.seasons import Competition, Season


def next_divisions(ctx: Context, season: Season, promote: int) -> dict[str, list[str]]:
    """A team that sat the season out stays where it is. One that retired takes a place going down."""
    table, active = table_of(ctx, season), {team.id for team in ctx.league.teams()}
    groups = level_groups(ctx, season, table)
    moves: dict[str, str] = {}
    for upper, lower in pairwise(season.divisions if promote else ()):
        above, below = (
            [r for r in table if r.division == name and not r.retired and r.id not in moves]
            for name in (upper, lower)
        )
        left = [id for id in season.divisions[upper] if id in season.retired]
        vacant = sum(id not in season.successors for id in left)
        up = min(promote, len(below), len(above) + vacant)
        safe = len(above) - max(0, up - vacant)
        above = settle_line(ctx, season, above, safe, groups, f"the last safe place in {upper}")
        below = settle_line(ctx, season, below, up, groups, f"promotion from {lower}")
        moves |= {row.id: upper for row in below[:up]} | {row.id: lower for row in above[safe:]}
    after = Competition(number=season.number + 1)
    after.divisions = {
        name: [id for id in ids if id in active] for name, ids in season.divisions.items()
    }
    for id, name in moves.items():
        put_in_division(after, name, [id])
    after.divisions = _as_divided(ctx, after)
    order = list(season.divisions)
    for name, ids in after.divisions.items():
        for id in ids:
            if (was := season.division_of(id)) and was != name and name in order:
                way = "go up" if order.index(name) < order.index(was) else "go down"
                ctx.say(f"{ctx.league.names[id]} {way} to {name}.")
    remove_empty(after)
    return after.divisions


def _as_divided(ctx: Context, after: Competition) -> dict[str, list[str]]:
    """In a replay, promotion follows the corrected table only until the next season is drawn or begun."""
    past, number = execution_of(ctx).chance.past, after.number
    then = past.after(f"season/{number}") if past else None
    if not (past and then and then.get("divisions")):
        return after.divisions
    known = set(ctx.league.names)
    kept = {name: [id for id in ids if id in known] for name, ids in then["divisions"].items()}
    begun = past.latest(f"schedule/{number}") or any(r.season == number for r in past.results)
    if not begun or kept == {name: ids for name, ids in after.divisions.items() if ids}:
        return after.divisions
    ctx.say(
        "The table would now send other teams up or down. The divisions stay as they were drawn."
    )
    return kept
