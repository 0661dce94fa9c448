"""When two teams meet again in a season, it is a friendly, unless they were drawn to."""

from commish import Context, Match, hookimpl


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    if match.stage != "regular" or match.round:
        return
    pair = {team.id for team in match.teams}
    if any(
        one.teams == pair and one.stage == "regular" for one in ctx.league.results(match.season)
    ):
        match.stage = "friendly"
        ctx.say("They have met already this season, so this is a friendly.")
