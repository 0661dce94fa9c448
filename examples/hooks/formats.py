"""A format for one club night: each team plays once, against its neighbour in rating."""

from commish import Competition, Context, Format, Timetable, hookimpl


class ClubNight(Format):
    """One round, paired by rating."""

    name = "club_night"
    takes = ()

    def draw(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        competition.rounds = 1
        teams = [ctx.league.team(id) for id in competition.entrants]
        teams.sort(key=lambda team: ctx.team_rating(team).total, reverse=True)
        for place in range(0, len(teams), 2):
            timetable.add(1, *teams[place : place + 2])  # an odd one out has a bye


@hookimpl
def formats() -> Format:
    return ClubNight()
