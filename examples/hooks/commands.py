"""With `team fine`, the commissioner fines a team 20,000. What it cannot pay, it owes."""

from attrs import define

from commish import Action, Context, TeamRef, hookimpl


@define
class Fine(Action):
    """Fine a team 20,000."""

    command = "team fine"
    team: TeamRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        ctx.pay(20_000, "a fine", by=team, or_owe=True)
        ctx.say(f"{team} are fined {ctx.money(20_000)}.")


@hookimpl
def commands() -> type[Action]:
    return Fine
