"""Before each match, Commish tosses a coin to see who kicks off."""

from commish import Context, Match, Step, hookimpl


def toss(ctx: Context, match: Match) -> None:
    """Toss for the kick-off."""
    if not match.elsewhere:
        ctx.say(f"{ctx.pick('toss', match.teams)} kick off.")


@hookimpl
def steps() -> Step:
    return Step("pre_match", "toss", toss, after="start")
