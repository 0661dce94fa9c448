"""When a fixture is called off, the home team pays the visitors 10,000 for their journey."""

from commish import Context, Match, fixture_of, hookimpl


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    if fixture := fixture_of(ctx, match):
        home, team = map(ctx.league.team, fixture.teams)
        ctx.pay(10_000, "a wasted journey", by=home, to=team, or_owe=True)
        ctx.say(f"{home} pay {team} {ctx.money(10_000)} for the journey.")
