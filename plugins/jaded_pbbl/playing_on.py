"""The Star Bonus that keeps a casualty on the pitch. What he suffers is put by until it ends."""

from attrs import Factory, define

import tabletop_common as tabletop
from commish import Context, Match, Player, Team, fold, hookimpl
from tabletop_common import Casualty, Infirmary, Injury
from tabletop_common.casualties import Case


@define
class PlayingOn:
    """One side's."""

    stars: list[str] = Factory(list)
    """Those who have the Bonus now."""
    put_by: dict[str, list[list[Injury]]] = Factory(dict)
    """For each Star, what is left of each of his casualties."""


def play_on(ctx: Context, casualty: Casualty) -> None:
    """An Unstoppable Star stays on the pitch, and the casualty counts later."""
    state = casualty.match.side(casualty.team).state(PlayingOn)
    if casualty.injuries and casualty.player.id in state.stars and not casualty.match.report:
        state.put_by.setdefault(casualty.player.id, []).append(casualty.injuries)
        names = " and ".join(injury.name for injury in casualty.injuries)
        ctx.say(f"Nothing stops {casualty.player} yet. Noted for later: {names}")
        casualty.injuries = []


def _take_toll(match: Match, team: Team, id: str) -> bool:
    side = match.side(team)
    put_by = side.state(PlayingOn).put_by.pop(id, [])
    side.state(Infirmary).cases += [Case(id, injuries) for injuries in put_by]
    return bool(put_by)


def set_playing_on(ctx: Context, match: Match, team: Team, star: Player, has_bonus: bool) -> None:
    state = match.side(team).state(PlayingOn)
    state.stars = [id for id in state.stars if id != star.id] + ([star.id] if has_bonus else [])
    if not has_bonus and _take_toll(match, team, star.id):
        ctx.say(f"His injuries catch up with {star}, and he is out of this match.")


def count_casualties(ctx: Context, match: Match) -> None:
    """The casualties of a Star who played on to the end count now, with any more in the report."""
    for team in match.teams:
        for id, put_by in list(match.side(team).state(PlayingOn).put_by.items()):
            star = ctx.league.player(team, id)
            told = match.line_of(team, star).keys(tabletop.InjuryKeys)
            noted = [name for one in put_by for name in (one[0].name, *one[0].aliases)]
            if told.injury and fold(told.injury) not in map(fold, noted):
                tabletop.suffer(ctx, Casualty(match, team, star, told, settled=True))
            _take_toll(match, team, id)


@hookimpl
def report_received(match: Match) -> None:
    # A casualty that was put by looks like one that was healed, which no report may add to.
    for side in match.sides:
        infirmary, put_by = side.state(Infirmary), side.state(PlayingOn).put_by
        infirmary.cases = [case for case in infirmary.cases if case.player not in put_by]


@hookimpl
def side_notes(match: Match, team: Team) -> list[str]:
    return [
        f"Playing on: {team.player(id)} ({injuries[0].name})"
        for id, put_by in match.side(team).state(PlayingOn).put_by.items()
        if any(player.id == id for player in team.players)
        for injuries in put_by
    ]
