"""What a forfeit costs in any game: its winnings, and two losses."""

from commish import Context, Lines, Match, Rules, Step, Team, hookimpl
from house_rules_2001.options import Options
from house_rules_2001.teams import fit_players


def penalised(match: Match, team: Team) -> bool:
    return match.side(team).outcome in ("concession", "forfeit")


def count_losses(ctx: Context, match: Match) -> None:
    """A forfeit is two losses, unless the team could not have fielded three players."""
    options = ctx.options(Options)
    for team in match.teams:
        side = match.side(team)
        if side.outcome == "forfeit" and fit_players(ctx, team) < options.forfeit_free_below:
            side.outcome = "loss"
            ctx.say(
                f"{team} could not field {options.forfeit_free_below}, so it is an ordinary loss."
            )
        elif penalised(match, team) and match.stage == "regular":
            side.counts_as = options.forfeit_losses
            ctx.say(f"For {team} it counts as {side.counts_as} losses.")


@hookimpl
def steps(rules: Rules) -> list[Step]:
    return [
        Step("post_match", "two_losses", count_losses, before="winnings"),
        Step("forfeit", "two_losses", count_losses),
    ] * rules.options(Options).forfeits


@hookimpl
def winnings(ctx: Context, lines: Lines, match: Match, team: Team) -> None:
    if ctx.options(Options).forfeits and penalised(match, team):
        lines.drop(*(line.code for line in lines))
