"""An imported result has no winnings, so each team that played gets a flat 40,000."""

from commish import Context, Match, hookimpl


@hookimpl
def result_imported(ctx: Context, match: Match) -> None:
    if match.status == "played":
        for team in match.teams:
            ctx.pay(40_000, "flat winnings", to=team)
