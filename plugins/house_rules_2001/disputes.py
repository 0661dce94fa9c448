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
        question = " ".join(self.question.split())
        if not question:
            ctx.refuse("bad_request", "Say what the dispute is about, in quotes, after the teams.")
        match = ctx.league.match_of(teams[0])
        ctx.match = match if match and teams[1] in match.teams else None
        winner = ctx.pick("coin", teams)
        ctx.say(f'Dispute: "{question}" The coin goes the way of {winner}, for this game.')
        ctx.suggest('rules note TOPIC "the ruling for the future"')
        return {"winner": winner.name}


@hookimpl
def commands() -> type[Action]:
    return Toss


@hookimpl
def reference(view: View) -> list[Ruling]:
    options = view.options(Options)
    mighty = "challenger" if options.gap_waived_for == "challenger" else "challenged team"
    texts = {
        "teams": (
            f"A coach may add a team once his own is rated {options.second_team_rating} "
            f"({options.second_team_rating_big_guys} if it is all Big Guys), and they never meet. "
            f"A team may retire after {options.retire_after_matches} matches or with under "
            f"{options.retire_below_players} fit players, {options.retirements_per_season} "
            "a season for each coach."
        ),
        "disputes": (
            "After five minutes, ask a commissioner. With none at hand, "
            "use `commish dispute toss` and ask for a ruling later."
        ),
        "challenges": f"Within {options.response_hours} hours: agree a time, forfeit, or find a substitute. "
        f"Nobody may challenge a team rated {options.rating_gap} or "
        f"more below him, unless the {mighty} is on {options.gap_waived_from} or more.",
        "rematches": (
            f"{options.meetings_per_season} meetings in a regular season, "
            "and each team plays somebody else in between."
        ),
        "forfeits": (
            f"No winnings, and {options.forfeit_losses} losses in the table. "
            f"With under {options.forfeit_free_below} players to field, it is an ordinary loss."
        ),
    }
    return [
        Ruling(section.capitalize(), text)
        for section, text in texts.items()
        if getattr(options, section)
    ]
