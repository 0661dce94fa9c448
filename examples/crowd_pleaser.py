"""A coach names the crowd's favourite, who earns his team 5,000 for each flourish in a match."""

from attrs import define, frozen

from commish import Action, Context, Count, Keys, Match, PlayerRef, Step, TeamRef, hookimpl

FOR_A_FLOURISH = 5_000


@define
class Crowd:
    favourite: str = ""


@frozen
class Showing:
    flourishes: Count = 0
    """Leaps, somersaults and bows."""


@define
class NameFavourite(Action):
    """Name the player whom the crowd loves best."""

    command = "team favourite"
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        player = team.player(self.number)
        team.state(Crowd).favourite = player.id
        ctx.say(f"{player} is the crowd's favourite.")


def throw_coins(ctx: Context, match: Match) -> None:
    """The crowd pays for its favourite's flourishes."""
    for team in match.teams:
        for line in match.report_of(team).players:
            coins = line.keys(Showing).flourishes * FOR_A_FLOURISH
            if coins and line.id == team.state(Crowd).favourite:
                ctx.pay(coins, "flourishes", to=team)
                ctx.say(f"The crowd throws {ctx.money(coins)} to {team}.")


@hookimpl
def commands() -> type[Action]:
    return NameFavourite


@hookimpl
def keys() -> Keys:
    return Keys("report.player", Showing, blanks=("flourishes",))


@hookimpl
def steps() -> Step:
    return Step("post_match", "throw_coins", throw_coins)
