"""A Star with no club joins one for good, as a Free Agent or as a Freebooter who settles."""

from commish import Context, Objection, Player, Team, Trade, View
from jaded_pbbl.records import LET_GO, talent
from tabletop_common.hooks import free_agent_signed


def _old_club(view: View, team: Team, star: Player) -> Team | None:
    id = talent(star).last_club
    return None if id in ("", team.id) or view.rules.predate("0.3.0") else view.league.team(id)


def objections_to_placing(view: View, team: Team, star: Player, price: int) -> list[Objection]:
    """Letting a Star go is no way round the rules for selling him."""
    old_club = _old_club(view, team, star)
    if old_club is None or not (talent(star).let_go or star.left in LET_GO):
        return []
    return view.objections_to_trade(Trade((old_club, team), ([star], []), (0, price)))


def place(ctx: Context, team: Team, star: Player, price: int, why: str) -> None:
    """Sign him, once his price has been paid. A Rookie has no old club to tell."""
    old_club = _old_club(ctx, team, star)
    ctx.sign(team, star, why)
    if old_club:
        ctx.call(free_agent_signed, team, star, old_club, price)
