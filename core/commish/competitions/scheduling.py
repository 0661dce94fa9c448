"""`schedule`: drawing the league's own rounds."""

from datetime import date
from typing import Annotated, Any

from attrs import define

from commish.competitions.advice import suggest_next
from commish.competitions.divisions import place_in_divisions, say_who_is_alone
from commish.competitions.drawing import drawing, keep_as_drawn, shuffled
from commish.competitions.fields import checked_date
from commish.competitions.fixtures import pairing
from commish.competitions.formats import RoundRobin
from commish.competitions.opening import open_competition
from commish.competitions.own_pairings import take_pairings
from commish.competitions.pairing_sheets import Pairing, read_pairings
from commish.competitions.round_robin import draw_afresh, groups_of
from commish.competitions.schedules import drawn
from commish.competitions.timetable import Timetable
from commish.engine.actions import Action
from commish.engine.context import Context
from commish.errors import refusal
from commish.formats.fields import Flag, FromFile
from commish.formats.words import count, fold, listed
from commish.hooks import competition as hooks
from commish.loading.settings import MOST_LEGS, Days, Few, Legs
from commish.model.seasons import Fixture, Schedule, Season

_MOST_NAMED = 8


@define
class ScheduleOptions:
    legs: Legs | None = None
    """How often each pair meets."""
    redraw: bool = False
    """Bring the draw up to date with the teams that there are now. What was played stays."""
    start: date | None = None
    """The day on which the first round is due, like 2001-10-31."""
    every: Days | None = None
    """The days from one round to the next. The default is 7."""
    shuffle: bool = False
    """Draw the order at random."""
    across: Few | None = None
    """How many games each team has against other divisions."""
    pairings: Annotated[list[Pairing] | None, Flag("--from"), FromFile(read_pairings, True)] = None
    """Your own pairings: a CSV file with the columns round, home and away, and due if wanted."""


@define
class DrawSchedule(ScheduleOptions, Action):
    """Draw a round robin for each division. Matches already played this season fill their fixtures."""

    command = "schedule"
    example = "--legs 2 --start 2001-10-07 --every 14"

    def run(self, ctx: Context) -> dict[str, Any]:
        season = ctx.league.season
        if season.phase != "regular":
            fix = "Run `commish season next`."
            raise refusal("season_closed", "The regular season is over.", fix)
        before = drawn(ctx, season)
        if season.legs and not self.redraw:
            self._only_date(ctx, season)
        elif len(season.entrants) < 2:
            raise refusal("too_few_teams", "A schedule needs two teams.", "Run `commish team new`.")
        elif ctx.rules.predate("0.3.0"):
            season.legs = self._legs(ctx)
            keep_as_drawn(ctx, season, Schedule())
        else:
            self._draw(ctx, season)
        after = drawn(ctx, season)
        matches = sum(len(one.teams) == 2 and not one.dropped for one in after)
        rounds = max((int(one.round) for one in after), default=0)
        divisions = f" in {count(len(season.divisions), 'division')}" if season.divisions else ""
        ctx.say(
            f"Season {season.number}: {count(len(season.entrants), 'team')}{divisions}, "
            f"{count(season.legs, 'leg')}, {count(rounds, 'round')}, "
            f"{count(matches, 'match', 'matches')}."
        )
        say_who_is_alone(ctx, season)
        if before:
            _say_what_moved(ctx, before, after)
        else:
            self._open_yearly(ctx, season)
        suggest_next(ctx, season)
        return {"legs": season.legs, "rounds": rounds, "matches": matches}

    def _legs(self, ctx: Context) -> int:
        return self.legs or ctx.league.season.legs or ctx.rules.settings.season.legs

    def _date(self, ctx: Context, timetable: Timetable) -> None:
        schedule = ctx.league.schedule(ctx.league.season.number)
        if start := self.start or (self.every and schedule.start):
            timetable.set_dates(checked_date(start, "--start"), self.every or schedule.every)
        elif self.every:
            raise refusal("bad_request", "--every needs a day to count from.", "Add --start DATE.")

    def _only_date(self, ctx: Context, season: Season) -> None:
        more = self.shuffle or self.pairings or self.across or self.legs not in (None, season.legs)
        if more or not (self.start or self.every):
            fix = "Pass --redraw to draw again."
            raise refusal("already_scheduled", "The fixtures are drawn.", fix)
        with Timetable.of(ctx, season) as timetable:
            self._date(ctx, timetable)

    def _draw(self, ctx: Context, season: Season) -> None:
        if self.pairings and (self.shuffle or self.legs or self.across):
            message = "Your own pairings say all."
            raise refusal("bad_request", message, "Leave out --legs, --shuffle and --across.")
        usual = season.games_across if season.legs else ctx.rules.settings.season.games_across
        season.games_across = usual if self.across is None else self.across
        with drawing(ctx, season) as timetable:
            self._date(ctx, timetable)
            season.legs = self._legs(ctx)
            if self.pairings:
                legs = take_pairings(ctx, season, timetable, self.pairings)
                season.legs = min(legs, MOST_LEGS)
                ctx.require(ctx.call(hooks.check_schedule, legs))
            elif self.shuffle:
                _draw_at_random(ctx, season, timetable)
            else:
                RoundRobin().draw(ctx, season, timetable)
        if self.across and len(season.divisions) < 2:
            raise refusal("bad_request", "--across needs two divisions.", "See `division set`.")

    def _open_yearly(self, ctx: Context, season: Season) -> None:
        for settings in ctx.rules.settings.season.competitions:
            if all(fold(one.name) != fold(settings.name) for one in season.competitions):
                open_competition(ctx, settings, where="league.toml, season, competitions")


def _draw_at_random(ctx: Context, season: Season, timetable: Timetable) -> None:
    if timetable.begun:
        message = "The season has begun, and what was played never moves."
        raise refusal("fixture_played", message, "Leave out --shuffle.")
    ctx.require(ctx.call(hooks.check_schedule, season.legs))
    timetable.remove(*timetable.fixtures)
    place_in_divisions(ctx, season, timetable)
    draw_afresh(ctx, season, timetable, [shuffled(ctx, group) for group in groups_of(season)])


def _say_what_moved(ctx: Context, before: list[Fixture], after: list[Fixture]) -> None:
    rounds = {fixture.id: fixture.round for fixture in before}
    if not any(fixture.id in rounds for fixture in after):
        ctx.say("Nothing had been played, so it is all drawn afresh.")
        return
    moved = [
        f"{pairing(ctx, one)} to round {one.round}"
        for one in after
        if rounds.get(one.id, one.round) != one.round
    ]
    more = [f"{len(moved) - _MOST_NAMED} more"] if len(moved) > _MOST_NAMED else []
    ctx.say(f"Moved: {listed(moved[:_MOST_NAMED] + more)}." if moved else "No fixture has moved.")
