"""Figures for the author's two questions: is there money enough, and are Stars a mixed blessing?"""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Measure, Team, View, hookimpl
from jaded_pbbl.quirks.quirk import DISILLUSIONED, holding
from jaded_pbbl.records import stars_of, talent
from jaded_pbbl.star_year import PACKED, StarYear, star_year

_GIVEN_UP = ("fired", "released")


def _per(total: float, number: float) -> float | None:
    return total / number if number else None


def _money(view: View, year: StarYear, teams: list[Team]) -> Iterator[Measure]:
    winnings = sum(tabletop.season_winnings(view, team) for team in teams)
    for label, part, whole in (
        ("Stars' demands, as a share of winnings", year.asked, winnings),
        ("Paid to Stars, as a share of winnings", year.paid, winnings),
        ("Demands that the club could not afford", year.unaffordable, year.demands),
    ):
        yield Measure(label, _per(part, whole), "share")
    for label, total in (
        ("Demands by Stars a team", year.demands),
        ("Contract Disputes a team", year.disputes),
        ("Stars lost for want of money a team", year.priced_out),
    ):
        yield Measure(label, _per(total, len(teams)))


def _careers(year: StarYear, teams: list[Team]) -> Iterator[Measure]:
    stars = [star for team in teams for star in stars_of(team)]
    numbers = [len(stars_of(team)) for team in teams]
    for label, total in (
        ("Stars a team", len(stars)),
        ("Stars born a team", year.born),
        ("Stars who walked out a team", year.left.get("walked out", 0)),
        ("Stars sacked a team", sum(year.left.get(w, 0) for w in _GIVEN_UP)),
        ("Stars who died a team", year.left.get("dead", 0)),
    ):
        yield Measure(label, _per(total, len(teams)))
    quirks = sum(len(talent(star).quirks) for star in stars)
    yield Measure("Quirks on each Star", _per(quirks, len(stars)))
    for label, part, whole in (
        ("Teams with no Star", numbers.count(0), len(teams)),
        ("Teams with over six Stars", sum(number > PACKED for number in numbers), len(teams)),
        ("Stars Disillusioned", sum(bool(holding(s, DISILLUSIONED)) for s in stars), len(stars)),
        ("Matches missed by Stars", year.absences, year.absences + year.appearances),
    ):
        yield Measure(label, _per(part, whole), "share")


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    year, teams = star_year(view), view.league.teams()
    yield from _careers(year, teams)
    yield from _money(view, year, teams)
    for kind, label in (
        ("more", "Win share of the side with more Stars"),
        ("none", "Win share with no Star against some"),
        ("packed", "Win share with over six Stars against fewer"),
    ):
        halves, played = year.records.get(kind, (0, 0))
        yield Measure(label, _per(halves, 2 * played), "share")


@hookimpl
def assumptions() -> str:
    return "A win share counts a draw as half, and goes by the club's own Stars in the line-up."
