"""Named rivals meet in the last round of the league."""

from attrs import frozen

from commish import Competition, Context, Plugin, Timetable, hookimpl


@frozen
class Options:
    pairs: tuple[tuple[str, str], ...] = ()
    """The rivals, like [["Ashford Anvils", "Brine Rats"]]. A team has one rival at most."""


PLUGIN = Plugin(options=Options)


@hookimpl
def shape_draw(ctx: Context, competition: Competition, timetable: Timetable) -> None:
    if competition.name or timetable.begun:
        return
    for names in ctx.options(Options).pairs:
        team, rival = (ctx.league.team(name).id for name in names)
        if not timetable.between(team, rival):
            continue
        theirs = [one for one in timetable.fixtures if team in one.teams]
        last = max(theirs, key=lambda one: int(one.round))
        # The rival changes places with whoever was to be there, so everyone still plays everyone.
        if last.teams == [team]:
            games = (one for one in timetable.in_round(int(last.round)) if one.open)
            busy = next(one for one in games if one.division == last.division and not one.pinned)
            timetable.swap_teams(team, next(id for id in busy.teams if id != rival))
            last = busy
        [other] = [id for id in last.teams if id != team]
        timetable.swap_teams(rival, other)
        timetable.move(last)  # which pins it, so that no redraw moves it
