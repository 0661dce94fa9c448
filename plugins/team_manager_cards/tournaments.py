"""The season: who may play whom, Tournament Games and their divisions, and the calendar."""

from collections.abc import Iterator
from typing import Annotated, Any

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
    Rules,
    Team,
    TieBreak,
    View,
    find,
    hookimpl,
    listed,
    quoted,
    standings,
)
from team_manager_cards import charts
from team_manager_cards.options import Date, Options
from team_manager_cards.rosters import fit_players, forced_hires

TOURNAMENT = "tournament"


@frozen(kw_only=True)
class TournamentKeys:
    tournament: str = ""
    """Make it a Tournament Game, for this tournament."""
    absent: Annotated[list[str], Flag("--absent")] = Factory(list)
    """A team that forfeits the Tournament Game by not being there. May be repeated."""


@define
class Absentees:
    teams: list[str] = Factory(list)


@define
class Edition:
    name: str
    teams: list[str] = Factory(list)
    """Those whose Tournament Game is over, the absent included."""
    winners: list[str] = Factory(list)
    complete: bool = False


@define
class Calendar:
    """A season's tournaments so far."""

    held: list[Edition] = Factory(list)


def on_offer(rules: Rules) -> list[charts.Tournament]:
    owned = rules.options(Options).expansions
    return [one for one in rules.rows(charts.TOURNAMENTS) if one.expansion in (None, *owned)]


def planned(rules: Rules) -> list[Date]:
    dates = [
        Date(tournament=one) if isinstance(one, str) else one
        for one in rules.options(Options).calendar
    ]
    where = "league.toml, calendar"
    return [
        Date(
            tournament=find(d.tournament, on_offer(rules), "tournament", where).name,
            after_games=d.after_games,
        )
        for d in dates
    ]


def _held(view: View) -> list[Edition]:
    return view.league.season.state(Calendar).held


def _taking_part(match: Match) -> list[str]:
    return [side.team for side in match.sides] + match.state(Absentees).teams


def _under_way(view: View, but: Match | None = None) -> list[Match]:
    return [m for m in view.league.started_matches() if m.stage == TOURNAMENT and m is not but]


def unfinished(view: View, but: Match | None = None) -> tuple[str, list[Team]] | None:
    """A tournament of which some divisions have started or played, with the teams still to come."""
    started, teams = _under_way(view, but), view.league.teams()
    last = _held(view)[-1] if _held(view) else None
    if last and last.complete:
        last = None
    if not (last or started):
        return None
    done = [*(last.teams if last else ()), *(id for match in started for id in _taking_part(match))]
    return last.name if last else started[0].round, [team for team in teams if team.id not in done]


def divisions(view: View, teams: list[Team]) -> list[list[Team]]:
    """As equal as can be, dealt out down the table."""
    number = -(-len(teams) // view.options(Options).max_tournament_teams)
    order = [row.id for row in standings(view)]
    ranked = sorted(teams, key=lambda team: order.index(team.id))
    return [ranked[first::number] for first in range(number)]


def next_date(view: View) -> Date | None:
    return next(iter(planned(view.rules)[len(_held(view)) :]), None)


def games_by_all(view: View) -> int:
    return min((row.played for row in standings(view) if not row.retired), default=0)


@hookimpl
def keys() -> list[Keys]:
    return [Keys("match start", TournamentKeys), Keys("report", TournamentKeys)]


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    told = match.report.keys(TournamentKeys) if match.report else ctx.keys(TournamentKeys)
    if not told.tournament:
        if told.absent:
            ctx.refuse(
                "bad_request", "Only a Tournament Game has absent teams. Name the tournament."
            )
        return
    if ctx.league.season.phase != "regular":
        ctx.refuse("season_closed", "The Blood Bowl has begun, so the other tournaments are over.")
    match.stage, match.needs_winner = TOURNAMENT, True
    match.round = find(told.tournament, on_offer(ctx.rules), "tournament").name
    absent = match.state(Absentees).teams = list(
        dict.fromkeys(ctx.league.team(name).id for name in told.absent)
    )
    if match.report and any(side.team in absent for side in match.sides):
        ctx.refuse(
            "bad_request",
            f"{match.report.where}: an absent team has no [[teams]] entry. Take it out.",
        )
    match.sides = [side for side in match.sides if side.team not in absent]


def _check_tournament(view: View, match: Match) -> Iterator[Objection]:
    name, waiting = unfinished(view, but=match) or (match.round, view.league.teams())
    if not waiting:
        yield Objection(
            "tournament_under_way", f"The {name} is still being played. Finish it first."
        )
        return
    if name != match.round:
        yield Objection(
            "tournament_unfinished", f"{listed(waiting)} have still to play the {name}."
        )
    elif planned(view.rules) and not unfinished(view, but=match):
        date = next_date(view)
        if date is None or date.tournament != name:
            due = f"next is the {date.tournament}" if date else "all have been held"
            yield Objection("not_in_calendar", f"By the calendar in league.toml, {due}.")
    part, sizes = _taking_part(match), sorted({len(one) for one in divisions(view, waiting)})
    if again := [view.league.names[id] for id in part if id not in (team.id for team in waiting)]:
        yield Objection("already_played", f"{listed(again)} cannot take part in this {name} again.")
    elif len(sizes) == 1 and sizes[0] == len(waiting) > len(part):
        missing = listed(team for team in waiting if team.id not in part)
        yield Objection(
            "everyone_plays", f"Every manager takes part. Add {missing}, or pass --absent for each."
        )
    elif len(part) not in sizes:
        message = (
            f"A division has {listed(sizes, 'or')} teams, "
            "the absent included. See `commish tournament list`."
        )
        yield Objection("division_size", message)
    if len(match.sides) < 2:
        yield Objection("team_count", "A Tournament Game needs two teams that are there.")


def _check_rematch(view: View, match: Match) -> Iterator[Objection]:
    pair, most = (
        {side.team for side in match.sides},
        view.options(Options).games_between_tournaments,
    )
    theirs = [
        r for r in view.league.results(match.season) if r.teams & pair and r.stage != "friendly"
    ]
    since = max(
        (place + 1 for place, result in enumerate(theirs) if result.stage == TOURNAMENT), default=0
    )
    games = [result.teams == pair for result in theirs[since:]]
    if sum(games) >= most:
        yield Objection(
            "rematch_limit", f"{match} has been played {most} times since the last tournament."
        )
    elif games[-1:] == [True] and len(view.league.teams()) > 2:
        yield Objection(
            "rematch_too_soon", f"{match} was their last game. One must play somebody else first."
        )


@hookimpl
def check_fixture(view: View, match: Match) -> Iterator[Objection]:
    if match.stage == TOURNAMENT:
        yield from _check_tournament(view, match)
    elif len(match.sides) != 2:
        yield Objection(
            "team_count", "Only a Tournament Game has more than two teams. Pass --tournament."
        )
    elif match.stage == "regular":
        yield from _check_rematch(view, match)
    least = view.options(Options).players_to_start
    for team in match.teams if match.status != "forfeited" else ():
        if offers := forced_hires(view, team):
            fix = f"Run `commish team hire {quoted(team.name)} {quoted(offers[0].name)}`."
            yield Objection("must_hire", f"{team} is short of players, and can afford one. {fix}")
        elif (fit := len(fit_players(view, team))) < least:
            fix = (
                "name it with --absent" if match.stage == TOURNAMENT else "record a `match forfeit`"
            )
            yield Objection(
                "cannot_field", f"{team} has {fit} fit players and needs {least}. Hire, or {fix}."
            )


@hookimpl
def check_report(view: View, match: Match) -> Iterator[Objection]:
    if (
        match.report
        and not match.elsewhere
        and match.report.keys(TournamentKeys) != TournamentKeys()
    ):
        told = match.report.keys(TournamentKeys)
        same = match.stage == TOURNAMENT and (
            not told.tournament
            or find(told.tournament, on_offer(view.rules), "tournament").name == match.round
        )
        if not same or not {view.league.team(name).id for name in told.absent} <= set(
            match.state(Absentees).teams
        ):
            message = (
                "`tournament` and `absent` were settled otherwise at `match start`. Take them out."
            )
            yield Objection("too_late", f"{match.report.where}: {message}")


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    held = _held(ctx)
    if match.stage == TOURNAMENT:
        if not held or held[-1].complete:
            held.append(Edition(match.round))
        held[-1].teams += _taking_part(match)
        held[-1].winners += [match.winner.id] if match.winner else []
        # One team that joined or was left over cannot play a division alone.
        held[-1].complete = sum(team.id not in held[-1].teams for team in ctx.league.teams()) < 2
    elif (date := next_date(ctx)) and date.after_games and games_by_all(ctx) >= date.after_games:
        ctx.say(f"The {date.tournament} is due.")
        ctx.suggest("tournament list")


@hookimpl
def retired(ctx: Context) -> None:
    for edition in _held(ctx)[-1:]:
        edition.complete |= sum(team.id not in edition.teams for team in ctx.league.teams()) < 2


@hookimpl
def check_playoffs(view: View) -> Iterator[Objection]:
    still = unfinished(view)
    names = [still[0]] if still else []
    names += [date.tournament for date in planned(view.rules)[len(_held(view)) :]]
    if names:
        yield Objection(
            "tournaments_first", f"The Blood Bowl comes last. Still to finish: {listed(names)}."
        )


@hookimpl
def check_rules(rules: Rules) -> None:
    planned(rules)


@hookimpl
def trophies() -> str:
    return "Blood Bowl"


@hookimpl
def tie_breaks() -> TieBreak:
    return TieBreak(
        "win_share",
        "the share of games won",
        lambda _, rows, __: {
            row.id: row.won / max(1, row.won + row.drawn + row.lost) for row in rows
        },
    )


@define
class ListTournaments(Query):
    """Show this season's tournaments, what is next, and how the managers could be divided."""

    command = "tournament list"

    def show(self, view: View) -> Page:
        held, names = _held(view), view.league.names
        rows: list[list[Any]] = [
            [
                one.name,
                "held" if one.complete else "under way",
                listed(names[id] for id in one.winners),
            ]
            for one in held
        ]
        for due in planned(view.rules)[len(held) :]:
            rows.append(
                [
                    due.tournament,
                    "due"
                    if games_by_all(view) >= due.after_games
                    else f"after {due.after_games} games each",
                    "",
                ]
            )
        date = next_date(view)
        name, waiting = unfinished(view) or (
            date.tournament if date else "NAME",
            view.league.teams(),
        )
        groups = (
            [[team.name for team in division] for division in divisions(view, waiting)]
            if waiting
            else []
        )
        data = {
            "tournaments": [
                dict(zip(("name", "status", "won_by"), row, strict=True)) for row in rows
            ],
            "divisions": groups,
        }
        page = Page(data, [Grid(["Tournament", "Status", "Won by"], rows)] if rows else [])
        if not planned(view.rules):
            page.blocks.append(
                "There is no calendar, so any can be held: "
                f"{listed(one.name for one in on_offer(view.rules))}."
            )
        if date or unfinished(view) or not planned(view.rules):
            page.next = [
                f"match start {' '.join(map(quoted, group))} --tournament {quoted(name)}"
                for group in groups
            ]
        return page
