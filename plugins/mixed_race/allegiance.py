"""A team that has two sets of allies to choose from keeps to the first that it hires from."""

from commish import Adjustment, Context, Player, Team, find_in, hookimpl
from mixed_race.allies import Allegiance, Welcome, every_row, is_ally, race_of, rows_for, side_of

RAN_OFF = "ran off"


def take_side(ctx: Context, team: Team, player: Player) -> None:
    """A team with a choice of allies makes it for ever with the first."""
    race = race_of(ctx, player)
    sides = [row.side for row in rows_for(ctx, team) if row.side and race in row.allies]
    if sides and not team.state(Allegiance).side:
        prompt = f"{player.name} would join either kind. Which are {team}, for ever?"
        side = team.state(Allegiance).side = ctx.ask("allegiance", prompt, sides, team)
        ctx.say(f"{team} take only the allies of {side} {team.team_list} teams from now on.")
        if player.temporary and not ctx.rules.predate("0.3.0"):
            player.state(Welcome).chose_side = True
    if sides and not player.temporary:
        # He was hired under that choice, so it stands even if the match is called off.
        for hired in (one for one in team.players if one.temporary and is_ally(ctx, team, one)):
            hired.state(Welcome).chose_side = False


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    if why == RAN_OFF or not is_ally(ctx, team, player):
        return
    welcome, allegiance = player.state(Welcome), team.state(Allegiance)
    played = why == "dead" or (ctx.match is not None and ctx.match.status == "played")
    if not player.temporary or played:
        # If he came with the team, or before these rules did, he is the only record of its choice.
        allegiance.side = side_of(ctx, team, player)
    elif welcome.chose_side:
        allegiance.side = ""
        ctx.say(f"{player.name} never played, so {team} have still to choose their allies.")
    welcome.chose_side = False


def _adjust_side(ctx: Context, team: Team, _: None, typed: str) -> None:
    sides = {row.side: row.side for row in every_row(ctx, team) if row.side}
    team.state(Allegiance).side = find_in(typed, sides | {"none": ""}, "allegiance")


@hookimpl
def adjustments() -> Adjustment:
    return Adjustment(
        "allegiance",
        "team",
        "which set of allies it has chosen",
        _adjust_side,
        lambda _, team, __: team.state(Allegiance).side or None,
    )
