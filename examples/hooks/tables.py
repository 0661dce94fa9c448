"""A young team's winnings include a grant, from a table that goes by the games it has played."""

from pathlib import Path

from attrs import frozen

from commish import BandRow, Context, Line, Money, Table, Team, hookimpl


@frozen(kw_only=True)
class Grant(BandRow):
    gold: Money


# tables.toml has rows = [{ band = "0-4", gold = "30k" }, ...]
GRANTS = Table("grants", Grant, "grants, by games played", Path(__file__).with_name("tables.toml"))


@hookimpl
def tables() -> Table[Grant]:
    return GRANTS


@hookimpl(codes=["grant"])
def winnings(ctx: Context, team: Team) -> Line | None:
    gold = ctx.look_up(GRANTS, ctx.league.games_played(team)).gold
    return Line("grant", gold) if gold else None
