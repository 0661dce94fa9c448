"""The opposing coach chooses your Most Valuable Player."""

from commish import Context, Match, Player, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def choose_mvp(ctx: Context, match: Match, team: Team, candidates: list[Player]) -> Player:
    return ctx.ask("mvp", f"Who was the best of {team}?", candidates, coach=match.opponent(team))
