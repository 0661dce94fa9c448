"""Overtime."""

from collections.abc import Iterator

from commish import Context, Match, Rules, Step, hookimpl
from house_rules_2001.options import Options


def allow_overtime(ctx: Context, match: Match) -> None:
    """There is overtime only in the play-offs. A coin decides who receives."""
    if match.period > 2 and not match.needs_winner:
        ctx.refuse("no_overtime", "Only a play-off match has overtime. Run `commish match finish`.")
    if match.period > 2:
        receivers = ctx.pick("coin", match.teams)
        ctx.say(f"{receivers} win the toss and receive. Unused re-rolls carry over.")


@hookimpl
def steps(rules: Rules) -> Iterator[Step]:
    if rules.options(Options).overtime:
        # Ahead of whatever comes first, so that nobody is asked anything and then refused.
        for first in ("rerolls", "star_form"):
            yield Step("half_time", "overtime", allow_overtime, before=first, optional=True)
