"""The weather."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define, frozen

from commish import Context, Match, OneOf, Rolled, RolledRow, Table, View, find_in, hookimpl


@frozen(kw_only=True)
class Weather(RolledRow):
    name: str
    effect: str = ""
    nice: bool = False
    hampers: tuple[str, ...] = ()
    """The agility rolls that are at -1 in it."""
    short_passes_only: bool = False


WEATHER = Table("weather", Weather, "the weather, rolled before a match")
WeatherName = Annotated[str, OneOf(lambda view, _: [row.name for row in view.rows(WEATHER)])]


@frozen(kw_only=True)
class MatchKeys:
    weather: Annotated[WeatherName, Rolled()] = ""
    """The weather that the coaches rolled, by name."""


@define
class Sky:
    weather: str = ""


@define
class Climate:
    table: str = ""
    """The name of the one that a match's weather is rolled on, if not the usual one."""


def _table(view: View, match: Match) -> Table[Weather]:
    declared = view.rules.tables.get(match.state(Climate).table)
    return declared[-1][1] if declared else WEATHER


def _rows(view: View, match: Match) -> dict[str, Weather]:
    """By name. The match's own table has the last word."""
    return {row.name: row for table in (WEATHER, _table(view, match)) for row in view.rows(table)}


def weather_of(view: View, match: Match) -> Weather | None:
    return _rows(view, match).get(match.state(Sky).weather)


def change_weather(ctx: Context, match: Match, name: str | None) -> None:
    """To the weather named, or to a new roll."""
    row = find_in(name, _rows(ctx, match), "weather") if name else ctx.table(_table(ctx, match))
    match.state(Sky).weather = row.name
    ctx.say(f"The weather is now {row.name}. {row.effect}")


def roll_weather(ctx: Context, match: Match, table: Table[Weather] | None = None) -> None:
    """Roll on the Weather table.

    Another `table` of `WEATHER.row` rows takes its place for the whole match.
    """
    if table:
        ctx.rows(table)  # which fails if no plugin has declared it
        match.state(Climate).table = table.name
    if match.report and (reported := match.report.keys(MatchKeys).weather):
        with ctx.noting():
            weather = find_in(reported, _rows(ctx, match), "weather", match.report.where)
            match.state(Sky).weather = weather.name
            ctx.say(f"Weather: {weather.name}, as reported")
    else:
        match.state(Sky).weather = ctx.table(_table(ctx, match)).name


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    if not match.elsewhere and match.report and match.report.keys(MatchKeys).weather:
        roll_weather(ctx, match)


@hookimpl
def match_notes(view: View, match: Match) -> Iterator[str]:
    if weather := weather_of(view, match):
        yield f"Weather: {weather.name}. {weather.effect}".strip()
