"""Drawing a line through a table. Where it falls between level teams, the commissioner is asked."""

from collections.abc import Sequence

from commish.competitions.standings import Ranking
from commish.competitions.tie_breaks import Orders
from commish.engine.context import Context
from commish.engine.view import View
from commish.formats.words import listed
from commish.model.journal import DEAD_LEVEL
from commish.model.seasons import Competition, Standing
from commish.model.teams import Team

TOSS = "a toss"


def toss(ctx: Context, teams: Sequence[Team]) -> list[Team]:
    # Sorted, so that the order in which they were typed cannot sway it.
    rest, order = sorted(teams, key=lambda team: team.id), []
    while len(rest) > 1:
        faces = ", ".join(f"{face} {team}" for face, team in enumerate(rest, 1))
        ctx.aside(f"The toss: {faces}")
        order.append(rest.pop(ctx.roll(f"D{len(rest)}", "toss") - 1))
    return order + rest


def level_groups(
    view: View, competition: Competition, table: Sequence[Standing]
) -> list[list[Standing]]:
    """Within each division. None are level in a format that has an order of its own."""
    ranking, groups = Ranking(view, competition), []
    for division in dict.fromkeys(row.division for row in table):
        rows = [row for row in table if row.division == division]
        if ranking.format.rank(view, competition, rows) is None:
            groups += ranking.level_groups(rows)
    return groups


def level_at(
    rows: Sequence[Standing], places: int, groups: Sequence[Sequence[Standing]]
) -> list[Standing]:
    """Those whom nothing parts, if the line after so many places runs between them."""
    if not 0 < places < len(rows):
        return []
    astride = {rows[places - 1].id, rows[places].id}
    ids = next((ids for ids in ({row.id for row in g} for g in groups) if astride <= ids), set())
    return [row for row in rows if row.id in ids]


def settle_line(
    ctx: Context,
    competition: Competition,
    rows: Sequence[Standing],
    places: int,
    groups: Sequence[Sequence[Standing]],
    stake: str,
) -> list[Standing]:
    """The rows, in an order that is settled where the line falls. That order is recorded."""
    level = {row.id: row for row in level_at(rows, places, groups)}
    if not level or ctx.rules.predate("0.3.0"):
        return list(rows)
    rest, order = [ctx.league.team(id) for id in level], list[Team]()
    told = f"{listed(rest)} are dead level for {stake}."
    for _ in [row for row in rows[:places] if row.id in level]:
        options: list[Team | str] = [*rest, TOSS]
        prompt = f"{told} Who goes {'next' if order else 'above'}?"
        chosen = ctx.ask(DEAD_LEVEL, prompt, options, about=" ".join(sorted(level)))
        if isinstance(chosen, str):
            rest, told = toss(ctx, rest), f"{told} There is a toss."
            break
        order.append(chosen)
        rest.remove(chosen)
    order += rest
    ctx.say(f"{told} The order is {', then '.join(map(str, order))}.")
    competition.state(Orders).recorded.append([team.id for team in order])
    settled = (level[team.id] for team in order)
    return [next(settled) if row.id in level else row for row in rows]
