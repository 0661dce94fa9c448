"""Figures for the author's two questions: is there money enough, and are Stars a mixed blessing?"""

from collections.abc import Iterable, Iterator

import tabletop_common as tabletop
from commish import Context, Match, Measure, Payment, Player, Team, View, hookimpl
from jaded_pbbl.quirks.base import DISILLUSIONED, holding
from jaded_pbbl.records import FREEBOOTER, StarYear, star_year, stars_of, talent

PACKED = 6  # the author's mark of a team packed with Stars is more than this
_HALF_WINS = {"win": 2, "draw": 1}
_GIVEN_UP = ("fired", "released")


def _count(records: dict[str, list[int]], kind: str, outcome: str | None) -> None:
    halves, played = records.get(kind, (0, 0))
    records[kind] = [halves + _HALF_WINS.get(outcome or "", 0), played + 1]


@hookimpl
def star_born(ctx: Context) -> None:
    star_year(ctx).born += 1


@hookimpl
def released(ctx: Context, player: Player, why: str) -> None:
    if talent(player).star and FREEBOOTER not in player.tags:
        left = star_year(ctx).left
        left[why] = left.get(why, 0) + 1


@hookimpl
def paid(ctx: Context, team: Team, payment: Payment) -> None:
    if payment.player and any(star.id == payment.player for star in stars_of(team)):
        star_year(ctx).paid -= payment.amount


def _own_stars(view: View, team: Team, ids: Iterable[str]) -> int:
    current = {player.id: player for player in team.players}
    players = (current.get(id) or view.league.player(team, id) for id in ids)
    return sum(talent(player).star and FREEBOOTER not in player.tags for player in players)


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    if match.status != "played":
        return
    year, fielded = star_year(ctx), []
    for team, side in zip(match.teams, match.sides, strict=True):
        fielded.append(stars := _own_stars(ctx, team, side.lineup))
        year.appearances += stars
        year.absences += _own_stars(ctx, team, side.absent) if side.absent else 0
    for side, own, other in zip(match.sides, fielded, fielded[::-1], strict=True):
        for kind, holds in (
            ("more", own > other),
            ("none", own == 0 < other),
            ("packed", own > PACKED >= other),
        ):
            if holds:
                _count(year.records, kind, side.outcome)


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
    yield Measure(
        "Quirks on each Star", _per(sum(len(talent(s).quirks) for s in stars), len(stars))
    )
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
