"""Settling a dispute by coin."""

from typing import Any

from attrs import define

from commish import Action, Context, Ruling, TeamRef, View, hookimpl
from house_rules_2001.options import Options
from house_rules_2001.sections import require


@define
class Toss(Action):
    """Toss a coin over a rules dispute, and log it for the commissioner to rule on later."""

    command = "dispute toss"
    example = '"Ashford Anvils" "Brine Rats" "Can a prone player assist?"'

    team: TeamRef
    opponent: TeamRef
    question: str

    def run(self, ctx: Context) -> dict[str, Any]:
        require(ctx, "disputes")
        teams = [ctx.league.team(self.team), ctx.league.team(self.opponent)]
        if teams[0] is teams[1]:
            ctx.refuse("bad_teams", "A dispute needs two teams.")
        ctx.match, winner = ctx.league.match_of(teams[0]), ctx.pick("coin", teams)
        ctx.say(
            f"Dispute: {' '.join(self.question.split())} The coin goes the way of {winner}, for this game."
        )
        ctx.suggest('rules note TOPIC "the ruling for the future"')
        return {"winner": winner.name}


@hookimpl
def commands() -> type[Action]:
    return Toss


@hookimpl
def reference(view: View) -> list[Ruling]:
    options = view.options(Options)
    texts = {
        "disputes": (
            "After five minutes, ask a commissioner. With none at hand, "
            "use `commish dispute toss` and ask for a ruling later."
        ),
        "challenges": f"Within {options.response_hours} hours: agree a time, forfeit, or find a substitute. "
        f"Nobody may challenge a team rated {options.rating_gap} or "
        f"more below him, until a rating of {options.gap_waived_from}.",
        "rematches": (
            f"{options.meetings_per_season} meetings in a regular season, "
            "and each team plays somebody else in between."
        ),
        "forfeits": f"No winnings, and {options.forfeit_losses} losses in the table.",
    }
    return [
        Ruling(section.capitalize(), text)
        for section, text in texts.items()
        if getattr(options, section)
    ]
