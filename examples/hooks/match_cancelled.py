"""When a match is called off, the home team pays the visitors 10,000 for their journey."""

from commish import Context, Match, hookimpl


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    home, *visitors = match.teams
    for team in visitors:
        ctx.pay(10_000, "a wasted journey", by=home, to=team, or_owe=True)
        ctx.say(f"{home} pay {team} {ctx.money(10_000)} for the journey.")
