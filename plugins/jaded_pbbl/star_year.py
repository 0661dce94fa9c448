"""A season's count of what befell the league's Stars, kept as it happens. No rule reads it."""

from collections.abc import Iterable

from attrs import Factory, define

from commish import Context, Match, Payment, Player, Team, View, hookimpl
from jaded_pbbl.records import FREEBOOTER, stars_of, talent

PACKED = 6  # the author's mark of a team packed with Stars is more than this
_HALF_WINS = {"win": 2, "draw": 1}


@define
class StarYear:
    born: int = 0
    left: dict[str, int] = Factory(dict)
    """By why they left their clubs."""
    demands: int = 0
    unaffordable: int = 0
    asked: int = 0
    paid: int = 0
    disputes: int = 0
    priced_out: int = 0
    """Those who walked out of a dispute unpaid."""
    appearances: int = 0
    absences: int = 0
    records: dict[str, list[int]] = Factory(dict)
    """For each kind of side, its half wins and its matches."""

    def demand(self, amount: int, treasury: int) -> None:
        self.demands += 1
        self.asked += amount
        self.unaffordable += amount > treasury


def star_year(view: View) -> StarYear:
    return view.league.season.state(StarYear)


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
    players = (view.league.player(team, id) for id in ids)
    return sum(talent(player).star and FREEBOOTER not in player.tags for player in players)


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    if match.status != "played":
        return
    year, fielded = star_year(ctx), []
    for team, side in zip(match.teams, match.sides, strict=True):
        fielded.append(stars := _own_stars(ctx, team, side.lineup))
        year.appearances += stars
        year.absences += _own_stars(ctx, team, side.absent)
    for side, own, other in zip(match.sides, fielded, fielded[::-1], strict=True):
        if own > other:
            _count(year.records, "more", side.outcome)
        if own == 0 < other:
            _count(year.records, "none", side.outcome)
        if own > PACKED >= other:
            _count(year.records, "packed", side.outcome)
