"""A deck that injuries leave too small, whether they came by `match casualty` or in the report."""

from collections.abc import Iterator

from attrs import Factory, frozen

from commish import Context, Match, Objection, Player, Team, View, count, hookimpl, listed
from team_manager_cards.calendar import TOURNAMENT
from team_manager_cards.decks import bench_of, dugout_of
from team_manager_cards.haul import CardKeys
from team_manager_cards.injuries import InjuryKeys
from team_manager_cards.options import Options


@frozen
class Losses:
    """The ids of those whom a report takes out of one side's game."""

    injured: set[str] = Factory(set)
    absent: set[str] = Factory(set)

    @property
    def gone(self) -> set[str]:
        return self.injured | self.absent


def _losses(match: Match, team: Team) -> Losses:
    losses = Losses()
    for line in match.report_of(team).players:
        # A line may not have its id yet, and the core refuses one that names nobody.
        ids = {
            p.id for p in team.players if (p.id == line.id if line.id else p.number == line.number)
        }
        if line.absent:
            losses.absent.update(ids)
        elif line.keys(InjuryKeys).injury:
            losses.injured.update(ids)
    return losses


def _players_left(view: View, match: Match, team: Team, losses: Losses) -> int:
    """The most that a deck can have ended with: each loss brings on a substitute, if there is one."""
    dugout = dugout_of(match, team)
    bench = [player.id for player in bench_of(view, match, team)]
    own = min(len(dugout.deck), len({*dugout.deck, *bench} - losses.gone))
    return own + dugout.induced_stars + match.report_of(team).keys(CardKeys).stars


def force_forfeits(ctx: Context, match: Match) -> None:
    """A deck that was too small even with every star that it won cannot have finished the game."""
    least = ctx.options(Options).players_to_play_on
    playing = [team for team in match.teams if not match.report_of(team).conceded]
    if len(playing) == 1:  # the game ended when the last of the others forfeited
        return
    left = {}
    for team in playing:
        # Before 0.3.0, only what `match casualty` had recorded was counted.
        losses = Losses() if ctx.rules.predate("0.3.0") else _losses(match, team)
        if dugout_of(match, team).hurt or losses.injured:
            left[team] = _players_left(ctx, match, team, losses)
    short = [team for team in left if left[team] < least]
    if short and short == playing and match.needs_winner and match.stage != TOURNAMENT:
        message = f"{listed(short)} each fell below {least} players, and this game needs a winner."
        fix = "Set `conceded = true` for the one that did so first."
        ctx.refuse("needs_winner", message, fix, waivable=False)
    for team in short:
        ctx.say(
            f"{team} had {count(left[team], 'player')} left, counting stars induced and won. "
            f"Fewer than {least} is a forfeit."
        )
        match.report_of(team).conceded = True


def _never_came_on(view: View, match: Match, team: Team) -> list[Player]:
    """Substitutes whom a report injures, though nobody left the deck to make way."""
    losses = _losses(match, team)
    # Only in a game that was started here is it known who was in the deck.
    if match.elsewhere or losses.gone.intersection(dugout_of(match, team).deck):
        return []
    return [player for player in bench_of(view, match, team) if player.id in losses.injured]


@hookimpl(codes=["cannot_field", "not_in_deck"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    least = view.options(Options).players_to_start
    for team in match.teams:
        where, started = match.report_of(team).where, len(match.side(team).lineup)
        if started < least and _losses(match, team).absent:
            message = f"without its absent players, {team} had {started} and needed {least}."
            fix = "Take `absent` out, or record a forfeit."
            yield Objection("cannot_field", message, place=where, fix=fix)
        for player in _never_came_on(view, match, team):
            message = f"{player} was on the bench, and nobody was hurt to bring him on."
            fix = "Correct the number, or mark as `absent` the player whose place he had."
            yield Objection("not_in_deck", message, place=where, fix=fix)


@hookimpl(codes=["must_forfeit"])
def match_cancelled(ctx: Context, match: Match) -> None:
    least = ctx.options(Options).players_to_play_on
    for team in match.teams:
        dugout = dugout_of(match, team)
        if dugout.hurt and dugout.players < least:
            left = count(dugout.players, "player")
            message = f"{team} are down to {left}, and cancelling would spare them the forfeit."
            ctx.refuse("must_forfeit", message, "Run `commish match finish`.")
