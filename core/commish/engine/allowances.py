"""Around an entry that runs again: the shirts and the money that its teams had at the time."""

from collections.abc import Iterator
from contextlib import contextmanager

from commish.engine.context import Context, borrow, execution_of
from commish.engine.past import Past
from commish.engine.shirts import worn_as_then
from commish.errors import CORE, Objection
from commish.model.journal import Told


@contextmanager
def as_it_was(ctx: Context, past: Past) -> Iterator[None]:
    run, notes = execution_of(ctx), list[str]()
    teams = [ctx.league.team(id) for id in past.teams if id in ctx.league.names]
    lent = {team: past.allowances.means.get(team.id, 0) - team.treasury for team in teams}
    lent = {team: amount for team, amount in lent.items() if amount > 0}
    for team, amount in lent.items():
        team.treasury += amount
    with worn_as_then(past, teams, notes):
        yield
    for team, amount in lent.items():
        team.treasury -= amount
        run.overrule(
            Objection("cannot_afford", f"{team} had {ctx.money(amount)} more at the time.")
        )
        if team.treasury < 0:
            borrow(ctx, team, -team.treasury, "owed for what was kept")
    run.rulings += [Told(note, CORE) for note in notes]
