"""The season: who may play whom, Tournament Games and their divisions, and the calendar."""

from collections.abc import Iterable, Iterator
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
    Side,
    Team,
    TieBreak,
    View,
    at,
    count,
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


def _open_edition(view: View, but: Match | None = None) -> Edition | None:
    if (held := _held(view)) and not held[-1].complete:
        return held[-1]
    started = _under_way(view, but)
    return Edition(started[0].round, started[0].state(Entrants).teams) if started else None


def _to_play(view: View, edition: Edition) -> list[Team]:
    ids = set(edition.entrants).difference(edition.teams)
    return [team for team in view.league.teams() if team.id in ids]


def _close_if_over(view: View, edition: Edition) -> None:
    # One team that retirements have left over cannot play a division alone.
    edition.complete |= len(_to_play(view, edition)) < 2


def unfinished(view: View, but: Match | None = None) -> tuple[str, list[Team]] | None:
    """A tournament of which some divisions have started or played, with the teams still to come."""
    edition = _open_edition(view, but)
    if edition is None:
        return None
    playing = {id for match in _under_way(view, but) for id in _taking_part(match)}
    return edition.name, [team for team in _to_play(view, edition) if team.id not in playing]


def _editions(view: View, but: Match | None = None) -> list[Edition]:
    """Those that are over, and then the one under way."""
    current = _open_edition(view, but)
    return [one for one in _held(view) if one.complete] + ([current] if current else [])


def to_come(view: View, dates: Iterable[Date], but: Match | None = None) -> list[Date]:
    """The dates not yet begun. They go by name, as the calendar may be changed in mid-season."""
    left = list(dates)
    for edition in _editions(view, but):
        if date := next((one for one in left if one.tournament == edition.name), None):
            left.remove(date)
    return left


def start_command(name: str, teams: Iterable[str], absent: Iterable[str] = ()) -> str:
    words = ["match start", *map(quoted, teams), "--tournament", quoted(name)]
    return " ".join([*words, *(f"--absent {quoted(team)}" for team in absent)])


def divisions(view: View, teams: list[Team]) -> list[list[Team]]:
    """As equal as can be, dealt out down the table."""
    number = -(-len(teams) // view.options(Options).max_tournament_teams)
    order = [row.id for row in standings(view)]
    ranked = sorted(teams, key=lambda team: order.index(team.id))
    return [ranked[first::number] for first in range(number)]


def next_date(view: View, but: Match | None = None) -> Date | None:
    return next(iter(to_come(view, planned(view.rules), but)), None)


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
    if match.stage == "friendly":
        ctx.refuse(
            "bad_request", "A Tournament Game is never a friendly. Leave out one of the two."
        )
    match.stage, match.needs_winner = TOURNAMENT, True
    match.round = find(told.tournament, on_offer(ctx.rules), "tournament").name
    absent = match.state(Absentees).teams = list(
        dict.fromkeys(ctx.league.team(name).id for name in told.absent)
    )
    for team in map(ctx.league.team, absent):
        if other := ctx.league.match_of(team):
            ctx.refuse("team_busy", f"{team} is playing match {other.id}. Finish that first.")
    if match.report and any(side.team in absent for side in match.sides):
        ctx.refuse(
            "bad_request",
            f"{match.report.where}: an absent team has no [[teams]] entry. Take it out.",
        )
    edition = _open_edition(ctx)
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
    absent = set(_taking_part(match)).difference(team.id for team in _present(match))
    if short := [
        f"{row.team} ({row.played})"
        for row in standings(view)
        if row.played < date.after_games and not row.retired and row.id not in absent
    ]:
        message = (
            f"The {date.tournament} is due after {count(date.after_games, 'game')} each. "
            f"Still short: {listed(short)}. Play on, or lower `after_games` in league.toml."
        )
        yield Objection("not_due", message)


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
        yield from _check_date(view, match)
    part, sizes = _taking_part(match), sorted({len(one) for one in divisions(view, waiting)})
    entrants = match.state(Entrants).teams
    if late := [team for team in view.league.teams() if team.id in set(part) - set(entrants)]:
        yield Objection(
            "joined_late",
            f"{listed(late)} joined after the {name} began, and must wait for the next.",
        )
    elif again := [view.league.names[id] for id in part if id not in (team.id for team in waiting)]:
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


def _check_rematch(view: View, match: Match) -> Iterator[Objection]:
    pair, most = (
        {side.team for side in match.sides},
        view.options(Options).games_between_tournaments,
    )
    absent = view.league.season.state(Calendar).absent
    theirs = [
        r
        for r in view.league.results(match.season)
        if r.teams.union(absent.get(str(r.match), ())) & pair and r.stage != "friendly"
    ]
    since = max(
        (place + 1 for place, result in enumerate(theirs) if result.stage == TOURNAMENT), default=0
    )
    games = [result.teams == pair for result in theirs[since:]]
    if sum(games) >= most:
        yield Objection(
            "rematch_limit",
            f"{match} has been played {count(most, 'time')} since the last tournament.",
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
    for team in _present(match):
        if offers := forced_hires(view, team):
            fix = f"Run `commish team hire {quoted(team.name)} {quoted(offers[0].name)}`."
            yield Objection("must_hire", f"{team} is short of players, and can afford one. {fix}")
        elif (fit := len(fit_players(view, team))) < least:
            fix = (
                "name it with --absent" if match.stage == TOURNAMENT else "record a `match forfeit`"
            )
            yield Objection(
                "cannot_field",
                f"{team} has {count(fit, 'fit player')} and needs {least}. Hire, or {fix}.",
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
            held.append(Edition(match.round, list(match.state(Entrants).teams)))
        held[-1].teams += _taking_part(match)
        held[-1].winners += [match.winner.id] if match.winner else []
        ctx.league.season.state(Calendar).absent[str(match.id)] = list(match.state(Absentees).teams)
        _close_if_over(ctx, held[-1])
        ctx.suggest("tournament list")
    elif (date := next_date(ctx)) and date.after_games and games_by_all(ctx) >= date.after_games:
        ctx.say(f"The {date.tournament} is due.")
        ctx.suggest("tournament list")


@hookimpl
def retired(ctx: Context) -> None:
    for edition in _held(ctx)[-1:]:
        _close_if_over(ctx, edition)


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    if match.stage == TOURNAMENT:
        absent = [ctx.league.names[id] for id in match.state(Absentees).teams]
        ctx.suggest(start_command(match.round, map(str, match.teams), absent))


@hookimpl
def check_playoffs(view: View) -> Iterator[Objection]:
    still = unfinished(view)
    names = [still[0]] if still else []
    names += [date.tournament for date in to_come(view, planned(view.rules))]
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
        held, names = _editions(view), view.league.names
        rows: list[list[Any]] = [
            [
                one.name,
                "held" if one.complete else "under way",
                listed(names[id] for id in one.winners),
            ]
            for one in held
        ]
        date = next_date(view)
        for one in to_come(view, planned(view.rules)):
            if games_by_all(view) < one.after_games:
                status = f"after {count(one.after_games, 'game')} each"
            elif rows and rows[-1][1] != "held":
                status = f"after the {rows[-1][0]}"
            else:
                status = "due"
            rows.append([one.tournament, status, ""])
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
        due = date and games_by_all(view) >= date.after_games
        if due or unfinished(view) or not planned(view.rules):
            page.next = [start_command(name, group) for group in groups]
        return page
