"""What a forfeit costs in any game: its winnings, and two losses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import define

from commish import (
    Context,
    Lines,
    Match,
    Result,
    Rules,
    Standing,
    Step,
    Team,
    TieBreak,
    View,
    count,
    hookimpl,
)
from house_rules_2001.options import Options
from house_rules_2001.teams import able_players, thrown_together


@define
class Excuse:
    """One side's, in a match that was not played."""

    too_few: bool = False
    own_team: bool = False
    """It gave way to another team of its own coach."""


def penalised(match: Match, team: Team) -> bool:
    side = match.side(team)
    return side.outcome == "concession" or (
        side.outcome == "forfeit" and side.state(Excuse) == Excuse()
    )


def excuse_forfeits(ctx: Context, match: Match) -> None:
    """A forfeit that the team could not help is an ordinary loss."""
    for team in match.teams:
        side = match.side(team)
        if side.outcome == "forfeit" and not penalised(match, team):
            side.outcome = "loss"
            why = f"could not field {count(ctx.options(Options).forfeit_free_below, 'player')}"
            why = "gave way to their own coach's team" if side.state(Excuse).own_team else why
            ctx.say(f"{team} {why}, so it is an ordinary loss.")


def _weigh(view: View, match: Match) -> list[Team]:
    in_a_table = match.stage in ("regular", "competition") and not match.is_tie
    losers = [team for team in match.teams if penalised(match, team) and in_a_table]
    for team in losers:
        match.side(team).counts_as = view.options(Options).forfeit_losses
    return losers


def count_losses(ctx: Context, match: Match) -> None:
    """A forfeit is two losses, unless the team could not have fielded three players."""
    excuse_forfeits(ctx, match)
    for team in _weigh(ctx, match):
        ctx.say(f"For {team} it counts as {count(match.side(team).counts_as, 'loss', 'losses')}.")


@hookimpl
def result_imported(ctx: Context, match: Match) -> None:
    if ctx.options(Options).forfeits and not ctx.rules.predate("0.3.0"):
        _weigh(ctx, match)


def _fewest_forfeits(
    _: View, rows: Sequence[Standing], results: Sequence[Result]
) -> dict[str, float]:
    doubled = Counter(
        side.team
        for result in results
        for side in result.sides
        if side.counts_as > 1 and side.outcome != "win"
    )
    return {row.id: -doubled[row.id] for row in rows}


@hookimpl
def tie_breaks(rules: Rules) -> TieBreak:
    options = rules.options(Options)
    about = "fewest forfeits that counted as more than one loss"
    return TieBreak(
        "penalised_forfeits",
        about,
        _fewest_forfeits,
        always=options.forfeits and options.forfeits_break_ties,
    )


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    # Judged before any step runs: a base may pay the team, and let its injured return, first.
    options = ctx.options(Options)
    if options.forfeits and match.status == "forfeited":
        for team in match.teams:
            excuse = match.side(team).state(Excuse)
            excuse.too_few = able_players(ctx, team) < options.forfeit_free_below
            excuse.own_team = options.own_ties_unpenalised and thrown_together(ctx, match)


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).forfeits:
        yield Step("post_match", "two_losses", count_losses, before="winnings")
        yield Step("forfeit", "two_losses", count_losses)


@hookimpl
def winnings(ctx: Context, lines: Lines, match: Match, team: Team) -> None:
    options, side = ctx.options(Options), match.side(team)
    # One who stays away from a game that others play was never asked for an excuse.
    excused = side.outcome == "forfeit" and able_players(ctx, team) < options.forfeit_free_below
    if options.forfeits and penalised(match, team) and not excused:
        lines.clear()
