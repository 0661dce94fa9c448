"""What to do next in a competition, and what is still to be done before it moves on."""

from collections.abc import Iterator, Sequence

from commish.competitions.fixtures import open_fixtures, pairing
from commish.competitions.standings import format_of
from commish.engine.context import Context, execution_of
from commish.errors import Objection
from commish.formats.words import listed
from commish.model.seasons import Competition

_MOST_NAMED = 8


def suggest_next(ctx: Context, competition: Competition) -> None:
    """Point to the next match, or to what follows the last."""
    if ctx.actor or not execution_of(ctx).advising:  # what comes next is not a coach's business
        return
    busy = {side.team for match in ctx.league.started_matches() for side in match.sides}
    to_play = open_fixtures(ctx, competition)
    if fixture := next((one for one in to_play if busy.isdisjoint(one.teams)), None):
        which = {"competition": str(competition)} if ctx.league.season.competitions else {}
        ctx.suggest("match start", teams=[ctx.league.names[id] for id in fixture.teams], **which)
    elif to_play:
        return
    elif not competition.name:
        if competition.phase == "over" or competition.legs:
            over = competition.phase == "over" or not ctx.rules.settings.season.has_playoffs
            ctx.suggest("season next" if over else "season playoffs")
    elif competition.phase == "regular":
        format = format_of(ctx, competition)
        more = competition.playoff_teams or not format.is_over(ctx, competition)
        if more and not format.free_play:
            ctx.suggest("competition next", name=competition.name)


def loose_ends(
    ctx: Context, competitions: Sequence[Competition], drop_unplayed: bool
) -> Iterator[Objection]:
    names = {one.name for one in competitions}
    for match in ctx.league.started_matches():
        if match.competition in names:
            message = f"Match {match.id}, {match}, is under way."
            yield Objection("match_under_way", message, waivable=False, fix="Finish or cancel it.")
    unplayed = [
        pairing(ctx, fixture) + (f" ({one})" if one.name and len(names) > 1 else "")
        for one in competitions
        for fixture in open_fixtures(ctx, one)
    ]
    more = [f"{len(unplayed) - _MOST_NAMED} more"] if len(unplayed) > _MOST_NAMED else []
    if unplayed and drop_unplayed:
        ctx.say(f"Dropped unplayed: {listed(unplayed)}.")
    elif unplayed:
        yield Objection(
            "unplayed_fixtures",
            f"Still to be played: {listed(unplayed[:_MOST_NAMED] + more)}.",
            fix="Play each one, record a `match forfeit`, or pass --drop-unplayed.",
        )
