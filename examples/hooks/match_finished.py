"""A sponsor pays a team 30,000 whenever it has won its last three matches of the season."""

from commish import Context, Match, hookimpl


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    if team := match.winner:
        latest = ctx.league.results(match.season, team)[-3:]
        if [result.winner for result in latest] == [team.id] * 3:
            ctx.pay(30_000, "a winning run", to=team)
            ctx.say(f"{team} have won three in a row, and earn {ctx.money(30_000)}.")
