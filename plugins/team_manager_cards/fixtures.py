"""Who may play whom, and when."""

from collections.abc import Iterator

from commish import Hire, Match, Objection, Team, View, count, hookimpl, listed
from team_manager_cards.calendar import (
    TOURNAMENT,
    Entrants,
    divisions,
    in_season,
    next_date,
    planned,
    taking_part,
    unfinished,
    waited_for,
)
from team_manager_cards.options import Options
from team_manager_cards.rosters import forced_hires


def _present(match: Match) -> list[Team]:
    """Those who must be able to field a deck."""
    if match.status != "forfeited":
        return match.teams
    return [match.winner] if match.stage == TOURNAMENT and match.winner else []


def _check_date(view: View, match: Match) -> Iterator[Objection]:
    date = next_date(view, but=match)
    if date is None or date.tournament != match.round:
        due = f"next is the {date.tournament}" if date else "all have been held"
        yield Objection("not_in_calendar", f"By the calendar in league.toml, {due}.")
        return
    # A manager who stays away must not hold up the others.
    absent = set(taking_part(match)).difference(team.id for team in _present(match))
    if short := [
        f"{row.team} ({row.played})" for row in waited_for(view, date) if row.id not in absent
    ]:
        due = f"The {date.tournament} is due after {count(date.after_games, 'game')} each."
        fix = "Play on, or lower `after_games` in league.toml."
        yield Objection("not_due", f"{due} Still short: {listed(short)}.", fix=fix)


def _check_tournament(view: View, match: Match) -> Iterator[Objection]:
    name, waiting = unfinished(view, but=match) or (match.round, in_season(view))
    if not waiting:
        message = f"The {name} is still being played."
        yield Objection("tournament_under_way", message, fix="Finish it first.")
        return
    if name != match.round:
        message = f"{listed(waiting)} have still to play the {name}."
        yield Objection("tournament_unfinished", message)
    elif planned(view.rules) and not unfinished(view, but=match):
        yield from _check_date(view, match)
    part, sizes = taking_part(match), sorted({len(one) for one in divisions(view, waiting)})
    entrants = match.state(Entrants).teams
    if resting := [one for one in match.teams if not (one.retired or one in in_season(view))]:
        yield Objection("team_resting", f"{listed(resting)}: sitting this season out.")
    elif late := [team for team in view.league.teams() if team.id in set(part) - set(entrants)]:
        message = f"{listed(late)} joined after the {name} began, and must wait for the next."
        yield Objection("joined_late", message)
    elif again := [view.league.names[id] for id in part if id not in (team.id for team in waiting)]:
        yield Objection("already_played", f"{listed(again)} cannot take part in this {name} again.")
    elif len(sizes) == 1 and sizes[0] == len(waiting) > len(part):
        missing = listed(team for team in waiting if team.id not in part)
        fix = f"Add {missing}, or pass --absent for each."
        yield Objection("everyone_plays", "Every manager takes part.", fix=fix)
    elif len(part) not in sizes:
        message = f"A division has {listed(sizes, 'or')} teams, the absent included."
        yield Objection("division_size", message, fix="See `commish tournament list`.")


def objection_to_deck(view: View, team: Team, otherwise: str = "stay away") -> Objection | None:
    """Why a team cannot start a game, if it cannot."""
    if offers := forced_hires(view, team):
        fix = f"Run `commish {view.suggestion(Hire(team.name, offers[0].name))}`."
        return Objection("must_hire", f"{team} is short of players, and can afford one.", fix=fix)
    if not view.can_start(team):
        fit, least = view.fieldable(team), view.options(Options).players_to_start
        message = f"{team} has {count(fit, 'fit player')} and needs {least}."
        return Objection("cannot_field", message, fix=f"Hire, or {otherwise}.")
    return None


@hookimpl
def fewest_to_start(view: View) -> int:
    return view.options(Options).players_to_start


@hookimpl(
    codes=[
        "already_played",
        "cannot_field",
        "division_size",
        "everyone_plays",
        "joined_late",
        "must_hire",
        "not_due",
        "not_in_calendar",
        "team_count",
        "tournament_under_way",
        "tournament_unfinished",
    ]
)
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    if match.stage == TOURNAMENT:
        yield from _check_tournament(view, match)
    elif len(match.sides) != 2:
        message = "Only a Tournament Game has more than two teams."
        yield Objection("team_count", message, fix="Pass --tournament.")
    fix = "name it with --absent" if match.stage == TOURNAMENT else "record a `match forfeit`"
    for team in _present(match):
        if objection := objection_to_deck(view, team, fix):
            yield objection
