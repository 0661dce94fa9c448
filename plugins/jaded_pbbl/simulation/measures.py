"""Figures for the author's two questions: is there money enough, and are Stars a mixed blessing?"""

from collections import Counter
from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Measure, View, hookimpl
from jaded_pbbl.quirks.quirk import DISILLUSIONED, holding
from jaded_pbbl.records import stars_of, talent
from jaded_pbbl.star_year import PACKED, star_year


def _mean(label: str, total: int, number: int) -> Measure:
    return Measure(label, total / number if number else None)


def _share(label: str, part: int, whole: int) -> Measure:
    return Measure(label, part / whole if whole else None, "share")


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    year, clubs = star_year(view), view.league.teams()
    teams, left = len(clubs), Counter(year.left)
    stars = [star for club in clubs for star in stars_of(club)]
    numbers = [len(stars_of(club)) for club in clubs]
    sulking = sum(bool(holding(star, DISILLUSIONED)) for star in stars)
    winnings = sum(tabletop.season_winnings(view, club) for club in clubs)
    yield _mean("Stars a team", len(stars), teams)
    yield _mean("Stars born a team", year.born, teams)
    yield _mean("Stars who walked out a team", left["walked out"], teams)
    yield _mean("Stars sacked a team", left["fired"] + left["released"], teams)
    yield _mean("Stars who died a team", left["dead"], teams)
    yield _mean("Quirks on each Star", sum(len(talent(star).quirks) for star in stars), len(stars))
    yield _share("Teams with no Star", numbers.count(0), teams)
    yield _share("Teams with over six Stars", sum(number > PACKED for number in numbers), teams)
    yield _share("Stars Disillusioned", sulking, len(stars))
    yield _share("Matches missed by Stars", year.absences, year.absences + year.appearances)
    yield _share("Stars' demands, as a share of winnings", year.asked, winnings)
    yield _share("Paid to Stars, as a share of winnings", year.paid, winnings)
    yield _share("Demands that the club could not afford", year.unaffordable, year.demands)
    yield _mean("Demands by Stars a team", year.demands, teams)
    yield _mean("Contract Disputes a team", year.disputes, teams)
    yield _mean("Stars lost for want of money a team", year.priced_out, teams)
    for kind, label in (
        ("more", "Win share of the side with more Stars"),
        ("none", "Win share with no Star against some"),
        ("packed", "Win share with over six Stars against fewer"),
    ):
        halves, played = year.records.get(kind, (0, 0))
        yield _share(label, halves, 2 * played)


@hookimpl
def assumptions() -> str:
    return "A win share counts a draw as half, and goes by the club's own Stars in the line-up."
