"""A bounty on a player, paid to the team that kills him."""

from typing import Annotated

from attrs import define

import commish
from commish import Cell, Context, Flag, Money, Player, PlayerRef, Team, TeamRef, View, hookimpl


@define
class Bounty:
    gold: int = 0


@define
class Post(commish.Action):
    """Put a price on a player's head."""

    command = "bounty post"
    example = '"Brine Rats" 7 20k --by "Ashford Anvils"'

    team: TeamRef
    number: PlayerRef
    amount: Money
    by: Annotated[TeamRef, Flag("--by")]
    """The team that pays."""

    def run(self, ctx: Context) -> None:
        player = ctx.league.team(self.team).player(self.number)
        ctx.pay(self.amount, f"a bounty on {player.name}", by=ctx.league.team(self.by))
        player.state(Bounty).gold += self.amount
        ctx.say(f"{player} has {ctx.money(player.state(Bounty).gold)} on his head.")


@define
class Wanted(commish.Query):
    """List the bounties."""

    command = "bounty list"

    def show(self, view: View) -> commish.Page:
        rows = [
            (Cell.team(team), Cell.player(player), gold)
            for team in view.league.teams()
            for player in team.players
            if (gold := player.state(Bounty).gold)
        ]
        return commish.Page.table(["Team", "Player", "Bounty"], rows, empty="Nobody is wanted.")


@hookimpl
def commands() -> list[type]:
    return [Post, Wanted]


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    bounty, match = player.state(Bounty), ctx.match
    if why == "dead" and bounty.gold and match and team in match.teams:
        killers = match.opponent(team)
        ctx.pay(bounty.gold, f"the bounty on {player.name}", to=killers)
        ctx.say(f"{killers} collect {ctx.money(bounty.gold)} for {player.name}.")
        bounty.gold = 0
