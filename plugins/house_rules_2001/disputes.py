"""Settling a dispute by coin."""

from typing import Any

from attrs import define

from commish import Action, Context, TeamRef, hookimpl
from house_rules_2001.sections import require


@define
class Toss(Action):
    """Toss a coin over a rules dispute, and log it for the commissioner to rule on later."""

    command = "dispute toss"
    example = '"Ashford Anvils" "Brine Rats" "Can a prone player assist?"'
    for_coach_of = "team"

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
        ctx.suggest("rules note", topic=..., text="the ruling for the future")
        return {"winner": winner.name}


@hookimpl
def commands() -> type[Action]:
    return Toss


@hookimpl
def command_groups() -> dict[str, str]:
    return {"dispute": "Settle a dispute by the toss of a coin."}
