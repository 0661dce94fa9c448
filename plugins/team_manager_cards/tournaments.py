"""Arranging a Tournament Game, and `tournament list`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from attrs import Factory, define, frozen

from commish import (
    Cell,
    Context,
    Flag,
    Grid,
    Keys,
    Match,
    Objection,
    OneOf,
    Page,
    Query,
    Report,
    Side,
    StartMatch,
    Team,
    View,
    count,
    hookimpl,
    listed,
)
from team_manager_cards.calendar import (
    TOURNAMENT,
    Absentees,
    Entrants,
    divisions,
    editions,
    in_season,
    is_due,
    next_date,
    on_offer,
    open_edition,
    planned,
    to_come,
    tournament_called,
    unfinished,
)

_TEAMS = OneOf(lambda view, _: [team.name for team in view.league.teams()])


@frozen(kw_only=True)
class TournamentKeys:
    tournament: Annotated[str, OneOf(lambda view, _: [t.name for t in on_offer(view.rules)])] = ""
    """Make it a Tournament Game, for this tournament."""
    absent: Annotated[list[str], Flag("--absent"), _TEAMS] = Factory(list)
    """A team that forfeits the Tournament Game by not being there. May be repeated."""


def start_command(name: str, teams: Iterable[Team], absent: Iterable[Team] = ()) -> StartMatch:
    extra = {"tournament": name, "absent": [team.name for team in absent]}
    return StartMatch([team.name for team in teams], extra=extra)


@hookimpl
def keys() -> list[Keys]:
    return [Keys("match start", TournamentKeys), Keys("report", TournamentKeys)]


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    told = match.report.keys(TournamentKeys) if match.report else ctx.keys(TournamentKeys)
    if told.absent and not told.tournament:
        ctx.refuse(
            "bad_request", "Only a Tournament Game has absent teams.", "Name the tournament."
        )
    if not told.tournament:
        return
    if ctx.league.season.phase != "regular":
        ctx.refuse("season_closed", "The Blood Bowl has begun, so the other tournaments are over.")
    if match.stage == "friendly":
        message = "A Tournament Game is never a friendly."
        ctx.refuse("bad_request", message, "Leave out one of the two.")
    match.stage, match.needs_winner = TOURNAMENT, True
    match.round = tournament_called(ctx.rules, told.tournament)
    absent = list(dict.fromkeys(ctx.league.team(name).id for name in told.absent))
    match.state(Absentees).teams = absent
    ctx.ask_consent(*map(ctx.league.team, absent))
    for team in map(ctx.league.team, absent):
        if other := ctx.league.match_of(team):
            ctx.refuse(
                "team_busy",
                f"{team} is playing match {other.id}.",
                "Finish that first.",
                waivable=False,
            )
    if match.report and any(side.team in absent for side in match.sides):
        message = "an absent team has no [[teams]] entry."
        ctx.refuse("bad_request", message, "Take it out.", match.report.where)
    edition = open_edition(ctx)
    everyone = [team.id for team in in_season(ctx)]
    match.state(Entrants).teams = list(edition.entrants) if edition else everyone
    match.sides = [side for side in match.sides if side.team not in absent]
    if absent and len(match.sides) < 2:
        _call_off(ctx, match)


def _call_off(ctx: Context, match: Match) -> None:
    """With nobody to play against, the absent forfeit and a team that came wins."""
    absent = list(map(ctx.league.team, match.state(Absentees).teams))
    if match.report:
        command = ctx.suggestion(start_command(match.round, match.teams, absent))
        message = "one team cannot play a game, so there is no report."
        ctx.refuse("team_count", message, f"Run `commish {command}`.", match.report.where)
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
        message = "`tournament` and `absent` were settled otherwise at `match start`."
        yield Objection("too_late", message, place=report.where, fix="Take them out.")


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    if match.stage == TOURNAMENT:
        absent = map(ctx.league.team, match.state(Absentees).teams)
        ctx.suggest(start_command(match.round, match.teams, absent))


@define
class ListTournaments(Query):
    """Show this season's tournaments, what is next, and how the managers could be divided."""

    command = "tournament list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        rows: list[list[str]] = []
        dates, waits_for = planned(view.rules), ""
        for held in editions(view):
            winners = [Cell.team(view.league.team(id)) for id in held.winners]
            won_by = Cell.of("several", winners, listed(winners))
            rows.append([held.name, "held" if held.complete else "under way", won_by])
            waits_for = "" if held.complete else held.name
        for one in to_come(view, dates):
            if not is_due(view, one):
                status = f"after {count(one.after_games, 'game')} each"
            else:
                status = f"after the {waits_for}" if waits_for else "due"
            rows.append([one.tournament, status, ""])
            waits_for = one.tournament
        date, still = next_date(view), unfinished(view)
        name, waiting = still or (date.tournament if date else "NAME", in_season(view))
        groups = divisions(view, waiting)
        divided = [[team.name for team in group] for group in groups]
        tournaments = [dict(zip(("name", "status", "won_by"), row, strict=True)) for row in rows]
        page = Page({"tournaments": tournaments, "divisions": divided})
        if rows:
            page.blocks.append(Grid(["Tournament", "Status", "Won by"], rows))
        if not dates:
            names = listed(one.name for one in on_offer(view.rules))
            page.blocks.append(f"There is no calendar, so any can be held: {names}.")
        if still or not dates or (date and is_due(view, date)):
            for group in groups:
                absent = [team for team in group if not view.can_start(team)]
                page.next.append(view.suggestion(start_command(name, group, absent)))
        return page


@hookimpl
def command_groups() -> dict[str, str]:
    return {"tournament": "See the season's tournaments."}
