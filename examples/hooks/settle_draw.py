"""There is no overtime: a knockout match that ends level goes to the team with the lower rating."""

from commish import Context, Match, Team, hookimpl


@hookimpl
def settle_draw(ctx: Context, match: Match, level: list[Team]) -> Team | None:
    ratings = {team: ctx.team_rating(team).total for team in level}
    lowest = [team for team in level if ratings[team] == min(ratings.values())]
    if not match.needs_winner or len(lowest) > 1:
        return None
    ctx.say(f"{lowest[0]} go through as the underdogs.")
    return lowest[0]
