"""Prayers to Nuffle. Four of them earn SPPs, and the rest leave nothing behind."""

from collections.abc import Iterator
from typing import Annotated, Literal

from attrs import Factory, define, frozen

from bb2025.wares import induced
from commish import (
    Context,
    Count,
    Keys,
    Match,
    OneOf,
    Rolled,
    RolledRow,
    Table,
    Team,
    View,
    count,
    find,
    hookimpl,
    listed,
)


@frozen(kw_only=True)
class Prayer(RolledRow):
    name: str
    feat: Literal["", "completions", "catches", "crowd_casualties", "foul_casualties"] = ""
    spps: Count = 0


PRAYERS = Table("prayers", Prayer, "the Prayers to Nuffle")
PrayerName = Annotated[str, OneOf(lambda view, _: [row.name for row in view.rows(PRAYERS)])]


@frozen(kw_only=True)
class PrayerKeys:
    prayers: Annotated[tuple[PrayerName, ...], Rolled()] = ()
    """The Prayers that it bought and rolled at the table, like ["Perfect Passing"]."""


@define
class Answered:
    prayers: list[str] = Factory(list)


def prayers_of(view: View, match: Match, team: Team) -> list[Prayer]:
    names = match.side(team).state(Answered).prayers
    return [row for row in view.rows(PRAYERS) if row.name in names] if names else []


def _bought(view: View, match: Match, team: Team) -> int:
    return sum(number for row, number in induced(view, match, team) if row.prayer)


def _take_reported(ctx: Context, match: Match, team: Team) -> bool:
    part, bought = match.report_of(team), _bought(ctx, match, team)
    typed = part.keys(PrayerKeys).prayers
    names = [find(name, ctx.rows(PRAYERS), "prayer", part.where).name for name in typed]
    if len(set(names)) < len(names):
        message = "a team rolls again for a Prayer that it has already."
        ctx.refuse("bad_value", message, "Name each once.", part.where)
    if len(names) > bought:
        message = f"`prayers` names {len(names)}, and {team} bought {bought}."
        ctx.refuse("too_many_prayers", message, "Correct it, or `inducements`.", part.where)
    if names:
        match.side(team).state(Answered).prayers = names
        ctx.say(f"Prayers of {team}, as reported: {listed(names)}")
    return bool(names)


def _roll(ctx: Context, match: Match, team: Team) -> None:
    answered = match.side(team).state(Answered).prayers
    possible = {row.name for row, chances in ctx.rules.loaded(PRAYERS).chances if chances}
    while len(answered) < min(_bought(ctx, match, team), len(possible)):
        prayer = ctx.table(PRAYERS, team, title=f"Prayer of {team}")
        if prayer.name in answered:
            ctx.say("They have that one, and roll again.")
        else:
            answered.append(prayer.name)


def pray(ctx: Context, match: Match) -> None:
    """Each Prayer that was bought is a D16."""
    for team in match.teams:
        with ctx.noting():
            if not match.elsewhere:
                _roll(ctx, match, team)
            elif not _take_reported(ctx, match, team) and (bought := _bought(ctx, match, team)):
                had = count(bought, "Prayer")
                ctx.say(f"{team} had {had}. One that earns SPPs has to be named, under `prayers`.")


@hookimpl
def keys() -> Keys:
    return Keys("report.team", PrayerKeys)


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    for team in () if match.elsewhere else match.teams:
        with ctx.noting():
            _take_reported(ctx, match, team)


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    for prayer in prayers_of(view, match, team):
        earns = f" (report `{prayer.feat}`: +{prayer.spps} SPPs each)" if prayer.feat else ""
        yield f"Prayer: {prayer.name}{earns}"
