"""The league and the god that a team picks at its draft."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import define, frozen

from bb2025.lists import list_of
from commish import (
    Adjustment,
    Context,
    Founding,
    Keys,
    OneOf,
    Team,
    View,
    fold,
    hookimpl,
    listed,
)


@define
class Affiliation:
    league: str = ""
    favoured_of: str = ""


def _leagues(view: View, team: Team | None) -> tuple[str, ...]:
    return list_of(view, team).leagues if team else ()


def _gods(view: View, team: Team | None) -> tuple[str, ...]:
    if team is None:
        return ()
    on = list_of(view, team)
    return on.favoured_of if on.favoured_only_in in ("", league_of(view, team)) else ()


@frozen(kw_only=True)
class TeamKeys:
    league: Annotated[str, OneOf(_leagues)] = ""
    """Which of its list's leagues the team plays in. It decides which stars will come."""
    favoured_of: Annotated[str, OneOf(_gods)] = ""
    """Which of its list's gods favours it."""


def _among(chosen: str, choices: tuple[str, ...]) -> str:
    return chosen if chosen in choices else next(iter(choices), "")


def league_of(view: View, team: Team) -> str:
    return _among(team.state(Affiliation).league, _leagues(view, team))


def god_of(view: View, team: Team) -> str:
    return _among(team.state(Affiliation).favoured_of, _gods(view, team))


def ties_of(view: View, team: Team) -> list[str]:
    """Its league, its god and its special rules: all that opens a star or an inducement to it."""
    god = god_of(view, team)
    found = (
        league_of(view, team),
        god and f"Favoured of {god}",
        *list_of(view, team).special_rules,
    )
    return [one for one in found if one]


def _named(ctx: Context, team: Team, key: str, typed: str, where: str = "") -> str:
    choices = _leagues(ctx, team) if key == "league" else _gods(ctx, team)
    wanted = fold(typed).removeprefix(fold("Favoured of"))
    if found := next((one for one in choices if fold(one) == wanted), None):
        return found
    fix = f"Write {listed(choices, 'or')}." if choices else "Take it out."
    message = f'"{typed}" is no `{key}` that this {team.team_list} team can have.'
    ctx.refuse(f"unknown_{'league' if key == 'league' else 'god'}", message, fix, where)


def choose(ctx: Context, team: Team, named: TeamKeys, where: str = "") -> None:
    """Whatever is not named is asked, with what the team has now as the default."""
    held = team.state(Affiliation)
    if named.league:
        held.league = _named(ctx, team, "league", named.league, where)
    elif leagues := _leagues(ctx, team):
        offered = list(dict.fromkeys([league_of(ctx, team), *leagues]))
        held.league = ctx.ask("league", f"Which league do {team} play in?", offered, team)
    if named.favoured_of:
        held.favoured_of = _named(ctx, team, "favoured_of", named.favoured_of, where)
    elif gods := _gods(ctx, team):
        offered = list(dict.fromkeys([god_of(ctx, team), *gods]))
        held.favoured_of = ctx.ask("god", f"Which god favours {team}?", offered, team)
    if ties := ties_of(ctx, team):
        ctx.say(", ".join(ties))


def affiliate(ctx: Context, founding: Founding) -> None:
    """The team picks its league and its god, where its list has a choice."""
    with ctx.noting():
        choose(ctx, founding.team, founding.roster.keys(TeamKeys), founding.roster.where)


def assume_affiliation(ctx: Context, founding: Founding) -> None:
    """A team with a past whose file names no league or god is taken to have its list's first."""
    team, held = founding.team, founding.team.state(Affiliation)
    for key, choices in (("league", _leagues(ctx, team)), ("favoured_of", _gods(ctx, team))):
        if choices and not getattr(held, key):
            setattr(held, key, choices[0])
            if len(choices) > 1:
                ctx.say(
                    f"Its file has no `{key}`, so that is {choices[0]}. `adjust` can change it."
                )


def _adjust_league(ctx: Context, team: Team, _: None, typed: str) -> None:
    team.state(Affiliation).league = _named(ctx, team, "league", typed)


def _adjust_god(ctx: Context, team: Team, _: None, typed: str) -> None:
    team.state(Affiliation).favoured_of = _named(ctx, team, "favoured_of", typed)


@hookimpl
def adjustments() -> Iterator[Adjustment]:
    yield Adjustment(
        "league", "team", "its league", _adjust_league, lambda v, t, _: league_of(v, t) or None
    )
    yield Adjustment(
        "favoured_of", "team", "its god", _adjust_god, lambda v, t, _: god_of(v, t) or None
    )


@hookimpl
def keys() -> Keys:
    return Keys("team", TeamKeys)


@hookimpl
def team_notes(view: View, team: Team) -> str | None:
    return ", ".join(ties_of(view, team)) or None


@hookimpl
def team_data(view: View, team: Team) -> dict[str, Any]:
    return {
        "league": league_of(view, team) or None,
        "favoured_of": god_of(view, team) or None,
        "special_rules": list(list_of(view, team).special_rules),
    }
