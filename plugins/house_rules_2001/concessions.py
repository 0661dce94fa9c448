"""What giving up costs in the miniature game, before a match or during it."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Match, Rules, Step, View, hookimpl
from house_rules_2001.forfeits import excuse_forfeits
from house_rules_2001.options import Options


def penalise_forfeit(ctx: Context, match: Match) -> None:
    """A game that was not played costs the fans what giving it up would."""
    for team in match.teams:
        if match.side(team).outcome == "forfeit":
            tabletop.penalise_forfeit(ctx, team, ctx.options(Options).forfeit_fan_factor)


@hookimpl
def concedes_free(view: View, able_players: int) -> bool | None:
    options = view.options(Options)
    return able_players < options.forfeit_free_below if options.forfeits else None


@hookimpl
def concession_terms(view: View) -> tabletop.Concession | None:
    options = view.options(Options)
    if not options.forfeits:
        return None
    return tabletop.Concession(
        fan_factor=options.forfeit_fan_factor,
        winnings_to_opponent=False,
        mvps_to_opponent=False,
        desertions=False,
    )


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).forfeits:
        # Whether it was penalised decides who gets a final's prizes.
        yield Step(
            "forfeit",
            "excuses",
            excuse_forfeits,
            before="prizes",
            optional=True,
            otherwise="this base has no prizes to withhold",
            gives_way=True,
        )
        yield Step("forfeit", "lost_fans", penalise_forfeit, after="two_losses")
