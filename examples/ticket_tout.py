"""For bb2025: a Ticket Tout can be induced for 20,000, and adds D3 x 10,000 to the winnings."""

from commish import Context, Line, Match, Plugin, Team, hookimpl

TOUT = {"name": "Ticket Tout", "cost": "20k", "limit": 1}
PLUGIN = Plugin(needs=("bb2025",), table_edits={"inducements": {"add": [TOUT]}})


@hookimpl(codes=["ticket_tout"])
def winnings(ctx: Context, match: Match, team: Team) -> Line | None:
    if not match.has(team, "Ticket Tout"):  # an inducement goes by its row's name
        return None
    return Line("ticket tout", 10_000 * ctx.roll("D3", "tout", team))
