"""What a forfeit costs in any game: its winnings, and two losses."""

from collections.abc import Iterator

from attrs import define

from commish import Context, Lines, Match, Rules, Step, Team, count, hookimpl
from house_rules_2001.options import Options


@define
class Excuse:
    """One side's, in a match that was not played."""

    too_few: bool = False


def penalised(match: Match, team: Team) -> bool:
    side = match.side(team)
    return side.outcome == "concession" or (
        side.outcome == "forfeit" and not side.state(Excuse).too_few
    )


def count_losses(ctx: Context, match: Match) -> None:
    """A forfeit is two losses, unless the team could not have fielded three players."""
    options = ctx.options(Options)
    for team in match.teams:
        side = match.side(team)
        if side.outcome == "forfeit" and not penalised(match, team):
            side.outcome = "loss"
            players = count(options.forfeit_free_below, "player")
            ctx.say(f"{team} could not field {players}, so it is an ordinary loss.")
        elif penalised(match, team) and match.stage == "regular":
            side.counts_as = options.forfeit_losses
            ctx.say(f"For {team} it counts as {count(side.counts_as, 'loss', 'losses')}.")


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    # Judged before any step runs: a base may pay the team, and let its injured return, first.
    options = ctx.options(Options)
    if options.forfeits and match.status == "forfeited":
        for team in match.teams:
            too_few = len(ctx.fit_players(team)) < options.forfeit_free_below
            match.side(team).state(Excuse).too_few = too_few


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).forfeits:
        yield Step("post_match", "two_losses", count_losses, before="winnings")
        yield Step("forfeit", "two_losses", count_losses)


@hookimpl
def winnings(ctx: Context, lines: Lines, match: Match, team: Team) -> None:
    if ctx.options(Options).forfeits and penalised(match, team):
        lines.clear()
