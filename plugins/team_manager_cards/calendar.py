"""A season's tournaments: those held, the one under way, and those to come."""

from collections.abc import Iterable, Iterator
from math import ceil

from attrs import Factory, define

from commish import (
    Context,
    Match,
    Objection,
    Rules,
    Standing,
    Team,
    View,
    find,
    fixtures,
    hookimpl,
    listed,
    objections_to_meeting,
    standings,
)
from team_manager_cards import charts
from team_manager_cards.options import Date, Options

TOURNAMENT = "tournament"


@define
class Absentees:
    teams: list[str] = Factory(list)


@define
class Entrants:
    """The teams that were in the league when a Tournament Game's first division began."""

    teams: list[str] = Factory(list)


@define
class Edition:
    name: str
    entrants: list[str] = Factory(list)
    teams: list[str] = Factory(list)
    """Those whose Tournament Game is over, the absent included."""
    winners: list[str] = Factory(list)
    complete: bool = False


@define
class Calendar:
    """A season's tournaments so far."""

    held: list[Edition] = Factory(list)
    absent: dict[str, list[str]] = Factory(dict)
    """By match number, since a result names only the teams that played."""


def on_offer(rules: Rules) -> list[charts.Tournament]:
    owned = rules.options(Options).expansions
    return [one for one in rules.rows(charts.TOURNAMENTS) if one.expansion in (None, *owned)]


def tournament_called(rules: Rules, typed: str, where: str = "") -> str:
    return find(typed, on_offer(rules), "tournament", where).name


def planned(rules: Rules) -> list[Date]:
    dates = []
    for one in rules.options(Options).calendar:
        date = Date(tournament=one) if isinstance(one, str) else one
        name = tournament_called(rules, date.tournament, "league.toml, calendar")
        dates.append(Date(tournament=name, after_games=date.after_games))
    return dates


def _held(view: View) -> list[Edition]:
    return view.league.season.state(Calendar).held


def taking_part(match: Match) -> list[str]:
    return [side.team for side in match.sides] + match.state(Absentees).teams


def _under_way(view: View, but: Match | None = None) -> list[Match]:
    return [m for m in view.league.started_matches() if m.stage == TOURNAMENT and m is not but]


def open_edition(view: View, but: Match | None = None) -> Edition | None:
    if (held := _held(view)) and not held[-1].complete:
        return held[-1]
    started = _under_way(view, but)
    return Edition(started[0].round, started[0].state(Entrants).teams) if started else None


def in_season(view: View) -> list[Team]:
    """A team that is sitting the season out has no part in its tournaments."""
    entrants = set(view.league.season.entrants)
    return [team for team in view.league.teams() if team.id in entrants]


def _to_play(view: View, edition: Edition) -> list[Team]:
    ids = set(edition.entrants).difference(edition.teams)
    return [team for team in in_season(view) if team.id in ids]


def _close_if_over(view: View, edition: Edition) -> None:
    # One team that retirements have left over cannot play a division alone.
    edition.complete |= len(_to_play(view, edition)) < 2


def unfinished(view: View, but: Match | None = None) -> tuple[str, list[Team]] | None:
    """A tournament of which some divisions have started or played, with the teams still to come."""
    edition = open_edition(view, but)
    if edition is None:
        return None
    playing = {id for match in _under_way(view, but) for id in taking_part(match)}
    return edition.name, [team for team in _to_play(view, edition) if team.id not in playing]


def editions(view: View, but: Match | None = None) -> list[Edition]:
    """Those that are over, and then the one under way."""
    current = open_edition(view, but)
    return [one for one in _held(view) if one.complete] + ([current] if current else [])


def to_come(view: View, dates: Iterable[Date], but: Match | None = None) -> list[Date]:
    """The dates not yet begun. They go by name, as the calendar may be changed in mid-season."""
    left = list(dates)
    for edition in editions(view, but):
        if date := next((one for one in left if one.tournament == edition.name), None):
            left.remove(date)
    return left


def divisions(view: View, teams: list[Team]) -> list[list[Team]]:
    """As equal as can be, dealt out down the table."""
    number = ceil(len(teams) / view.options(Options).max_tournament_teams)
    places = {row.id: place for place, row in enumerate(standings(view))}
    # One that rests and has never played is not in the table.
    ranked = sorted(teams, key=lambda team: places.get(team.id, len(places)))
    return [ranked[first::number] for first in range(number)]


def next_date(view: View, but: Match | None = None) -> Date | None:
    return next(iter(to_come(view, planned(view.rules), but)), None)


def _has_a_game_left(view: View, team: Team) -> bool:
    others = (other for other in view.league.teams() if other is not team)
    return any(not objections_to_meeting(view, team, other) for other in others)


def waited_for(view: View, date: Date) -> Iterator[Standing]:
    """Those short of the games that a tournament is due after, if they can still play one."""
    short = [row for row in standings(view) if row.played < date.after_games and not row.retired]
    drawn = view.league.season.legs
    to_play = {id for one in fixtures(view) if one.open for id in one.teams} if short else ()
    for row in short:
        team = view.league.team(row.id)
        if view.can_start(team) and (row.id in to_play if drawn else _has_a_game_left(view, team)):
            yield row


def is_due(view: View, date: Date) -> bool:
    return not date.after_games or not any(waited_for(view, date))


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    held = _held(ctx)
    if match.stage == TOURNAMENT:
        if not held or held[-1].complete:
            held.append(Edition(match.round, list(match.state(Entrants).teams)))
        held[-1].teams += taking_part(match)
        if match.winner:
            held[-1].winners.append(match.winner.id)
        ctx.league.season.state(Calendar).absent[str(match.id)] = list(match.state(Absentees).teams)
        _close_if_over(ctx, held[-1])
        ctx.suggest("tournament list")
    elif ctx.watched and (date := next_date(ctx)) and date.after_games and is_due(ctx, date):
        ctx.say(f"The {date.tournament} is due.")
        ctx.suggest("tournament list")


@hookimpl
def retired(ctx: Context) -> None:
    if held := _held(ctx):
        _close_if_over(ctx, held[-1])


@hookimpl(codes=["tournaments_first"])
def check_playoffs(view: View) -> Iterator[Objection]:
    still = unfinished(view)
    names = [still[0]] if still else []
    names += [date.tournament for date in to_come(view, planned(view.rules))]
    if names:
        message = f"The Blood Bowl comes last. Still to finish: {listed(names)}."
        yield Objection("tournaments_first", message)


@hookimpl(codes=["unknown_tournament"])
def check_rules(rules: Rules) -> None:
    planned(rules)


@hookimpl
def trophies() -> str:
    return "Blood Bowl"
