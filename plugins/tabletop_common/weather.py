"""The weather."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define, frozen

from commish import Context, Match, OneOf, Rolled, RolledRow, Table, View, find, hookimpl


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


def weather_of(view: View, match: Match) -> Weather | None:
    return next((row for row in view.rows(WEATHER) if row.name == match.state(Sky).weather), None)


def change_weather(ctx: Context, match: Match, name: str | None) -> None:
    """To the weather named, or to a new roll."""
    row = find(name, ctx.rows(WEATHER), "weather") if name else ctx.table(WEATHER)
    match.state(Sky).weather = row.name
    ctx.say(f"The weather is now {row.name}. {row.effect}")


def roll_weather(ctx: Context, match: Match) -> None:
    """Roll on the Weather table."""
    if match.report and (reported := match.report.keys(MatchKeys).weather):
        with ctx.noting():
            weather = find(reported, ctx.rows(WEATHER), "weather", match.report.where)
            match.state(Sky).weather = weather.name
            ctx.say(f"Weather: {weather.name}, as reported")
    else:
        match.state(Sky).weather = ctx.table(WEATHER).name


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    if not match.elsewhere and match.report and match.report.keys(MatchKeys).weather:
        roll_weather(ctx, match)


@hookimpl
def match_notes(view: View, match: Match) -> Iterator[str]:
    if weather := weather_of(view, match):
        yield f"Weather: {weather.name}. {weather.effect}".strip()
