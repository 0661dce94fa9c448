"""The Merchandising card pays even when the fans are banned."""

import tabletop_common as tabletop
from commish import Context, Lines, Team, hookimpl
from house_rules_2001.options import Options


@hookimpl
def winnings(ctx: Context, lines: Lines, team: Team) -> None:
    options, cards = ctx.options(Options), sum(line.code == "merchandising" for line in lines)
    if options.cards and cards and not lines.amount("merchandising"):
        each = team.has(tabletop.FAN_FACTOR) * options.merchandising_per_point
        lines.change("merchandising", cards * each)
