"""The club is shut in August, so a fixture that falls due then has until 15 September."""

from commish import Timetable, hookimpl


@hookimpl
def shape_draw(timetable: Timetable) -> None:
    for fixture in timetable.fixtures:
        if fixture.due and fixture.due.month == 8 and not timetable.is_fixed(fixture):
            timetable.move(fixture, due=fixture.due.replace(month=9, day=15))
