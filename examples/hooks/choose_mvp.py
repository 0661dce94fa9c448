"""If any of a team's players scored, its MVP is drawn from among them."""

from commish import Context, Match, Player, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def choose_mvp(ctx: Context, match: Match, team: Team, candidates: list[Player]) -> Player | None:
    scorers = [player for player in candidates if match.side(team).tally(player, "touchdowns")]
    return ctx.pick("mvp", scorers, team) if scorers else None
