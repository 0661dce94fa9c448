"""Arranging a Tournament Game, and `tournament list`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from attrs import Factory, define, frozen

from commish import (
    Context,
    Flag,
    Grid,
    Keys,
    Match,
    Objection,
    Page,
    Query,
    Report,
    Side,
    View,
    at,
    count,
    hookimpl,
    listed,
    quoted,
)
from team_manager_cards.calendar import (
    TOURNAMENT,
    Absentees,
    Entrants,
    divisions,
    editions,
    games_by_all,
    next_date,
    on_offer,
    open_edition,
    planned,
    to_come,
    tournament_called,
    unfinished,
)


@frozen(kw_only=True)
class TournamentKeys:
    tournament: str = ""
    """Make it a Tournament Game, for this tournament."""
    absent: Annotated[list[str], Flag("--absent")] = Factory(list)
    """A team that forfeits the Tournament Game by not being there. May be repeated."""


def start_command(name: str, teams: Iterable[str], absent: Iterable[str] = ()) -> str:
    words = ["match start", *map(quoted, teams), "--tournament", quoted(name)]
    return " ".join([*words, *(f"--absent {quoted(team)}" for team in absent)])


@hookimpl
def keys() -> list[Keys]:
    return [Keys("match start", TournamentKeys), Keys("report", TournamentKeys)]


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    told = match.report.keys(TournamentKeys) if match.report else ctx.keys(TournamentKeys)
    if told.absent and not told.tournament:
        ctx.refuse("bad_request", "Only a Tournament Game has absent teams. Name the tournament.")
    if not told.tournament:
        return
    if ctx.league.season.phase != "regular":
        ctx.refuse("season_closed", "The Blood Bowl has begun, so the other tournaments are over.")
    if match.stage == "friendly":
        message = "A Tournament Game is never a friendly. Leave out one of the two."
        ctx.refuse("bad_request", message)
    match.stage, match.needs_winner = TOURNAMENT, True
    match.round = tournament_called(ctx.rules, told.tournament)
    absent = list(dict.fromkeys(ctx.league.team(name).id for name in told.absent))
    match.state(Absentees).teams = absent
    for team in map(ctx.league.team, absent):
        if other := ctx.league.match_of(team):
            ctx.refuse("team_busy", f"{team} is playing match {other.id}. Finish that first.")
    if match.report and any(side.team in absent for side in match.sides):
        message = "an absent team has no [[teams]] entry. Take it out."
        ctx.refuse("bad_request", f"{match.report.where}: {message}")
    edition = open_edition(ctx)
    everyone = [team.id for team in ctx.league.teams()]
    match.state(Entrants).teams = list(edition.entrants) if edition else everyone
    match.sides = [side for side in match.sides if side.team not in absent]
    if absent and len(match.sides) < 2:
        _call_off(ctx, match)


def _call_off(ctx: Context, match: Match) -> None:
    """With nobody to play against, the absent forfeit and a team that came wins."""
    absent = list(map(ctx.league.team, match.state(Absentees).teams))
    if match.report:
        command = start_command(match.round, map(str, match.teams), map(str, absent))
        message = f"one team cannot play a game, so there is no report. Run `commish {command}`."
        ctx.refuse("team_count", at(match.report.where, message))
    ctx.involve(*absent)
    for side in match.sides:
        side.outcome = "win"
    match.sides += [Side(team=team.id, outcome="forfeit") for team in absent]
    match.status, match.state(Absentees).teams = "forfeited", []


@hookimpl(codes=["too_late"])
def check_report(view: View, match: Match, report: Report) -> Iterator[Objection]:
    if match.elsewhere or (told := report.keys(TournamentKeys)) == TournamentKeys():
        return
    same = match.stage == TOURNAMENT and (
        not told.tournament or tournament_called(view.rules, told.tournament) == match.round
    )
    named = (view.league.team(name).id for name in told.absent)
    if not (same and set(named) <= set(match.state(Absentees).teams)):
        message = (
            "`tournament` and `absent` were settled otherwise at `match start`. Take them out."
        )
        yield Objection("too_late", f"{report.where}: {message}")


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    if match.stage == TOURNAMENT:
        absent = [ctx.league.names[id] for id in match.state(Absentees).teams]
        ctx.suggest(start_command(match.round, map(str, match.teams), absent))


@define
class ListTournaments(Query):
    """Show this season's tournaments, what is next, and how the managers could be divided."""

    command = "tournament list"

    def show(self, view: View) -> Page:
        rows, dates = [], planned(view.rules)
        for held in editions(view):
            winners = listed(view.league.names[id] for id in held.winners)
            rows.append([held.name, "held" if held.complete else "under way", winners])
        for one in to_come(view, dates):
            if games_by_all(view) < one.after_games:
                status = f"after {count(one.after_games, 'game')} each"
            elif rows and rows[-1][1] != "held":
                status = f"after the {rows[-1][0]}"
            else:
                status = "due"
            rows.append([one.tournament, status, ""])
        date, still = next_date(view), unfinished(view)
        name, waiting = still or (date.tournament if date else "NAME", view.league.teams())
        groups = [[team.name for team in division] for division in divisions(view, waiting)]
        tournaments = [dict(zip(("name", "status", "won_by"), row, strict=True)) for row in rows]
        page = Page({"tournaments": tournaments, "divisions": groups}, [])
        if rows:
            page.blocks.append(Grid(["Tournament", "Status", "Won by"], rows))
        if not dates:
            names = listed(one.name for one in on_offer(view.rules))
            page.blocks.append(f"There is no calendar, so any can be held: {names}.")
        if still or not dates or (date and games_by_all(view) >= date.after_games):
            page.next = [start_command(name, group) for group in groups]
        return page
