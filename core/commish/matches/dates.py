"""Whether the day on which a match is said to have been played can be right."""

from collections.abc import Iterator
from datetime import date, timedelta

from commish.engine.context import Context, execution_of
from commish.errors import Objection
from commish.model.matches import Match, Result

_TOO_EARLY = timedelta(days=60)


def objections_to_date(ctx: Context, match: Match, played: date) -> Iterator[Objection]:
    if played > ctx.now.date():
        yield Objection(
            "future_date", f"played = {played} is in the future.", fix="Check the date."
        )
    past = execution_of(ctx).chance.past
    then = past.after(f"match/{match.id}") if past else None
    if then and then["played"] == played.isoformat():
        return
    seasons = map(ctx.league.results, range(1, ctx.league.season.number + 1))
    results = past.results if past else next(filter(None, seasons), ())
    first = min((one.played for one in results if one.match != match.id), default=played)
    if first - played > _TOO_EARLY:
        message = f"played = {played} is months before the league's first match, on {first}."
        yield Objection("early_date", message, fix="Check the year.")
    elif (
        then
        and played.isoformat() < then["played"]
        and (ahead := _played_since(ctx, match, played))
    ):
        message = (
            f"played = {played} is before match {ahead.match}, which comes first in the books."
        )
        fix = (
            f"To move this match there, `commish match report {match.id}`, `commish void --match "
            f"{match.id}`, and give `match finish` that report without its line `match =`."
        )
        yield Objection("out_of_order", message, fix=fix)


def _played_since(ctx: Context, match: Match, played: date) -> Result | None:
    """A match that was entered before this one, and should on that date have come after it."""
    teams = {side.team for side in match.sides}
    # One that has the day on which this was entered may simply never have been given a date.
    later = (one for one in ctx.league.results() if played < one.played < ctx.now.date())
    return next((one for one in later if one.season < match.season or teams & one.teams), None)
