"""Opening a competition beside the league."""

from collections.abc import Sequence
from datetime import date
from string import ascii_uppercase

from commish.competitions.divisions import put_in_division
from commish.competitions.drawing import drawing, shuffled
from commish.competitions.endings import close_if_over
from commish.competitions.fields import checked_date
from commish.competitions.fixtures import pairing, round_name
from commish.competitions.schedules import drawn
from commish.competitions.seeding import as_it_was
from commish.competitions.standings import formats, table_of
from commish.engine.competition_format import Format
from commish.engine.context import Context
from commish.errors import refusal
from commish.formats.words import count, find_in, fold, listed, tidy_name
from commish.loading.settings import CompetitionSettings
from commish.model.seasons import Competition


def check_entrants(ctx: Context, ids: Sequence[str]) -> None:
    if len(set(ids)) < len(ids):
        raise refusal("bad_teams", "Name each team once.")
    for team in map(ctx.league.team, ids):
        if team.retired is not None:
            raise refusal("team_retired", f"{team} has retired.", "Leave it out.")
        if team.id in ctx.league.season.withdrawn:
            ctx.refuse("team_resting", f"{team} is sitting this season out.", "Leave it out.")


def _everybody(ctx: Context) -> list[str]:
    """Seeded by the league's table: its leaders first, the highest division's ahead."""
    season = ctx.league.season
    table = [row for row in table_of(ctx, season) if not row.retired]
    if not any(row.played for row in table):
        return season.entrants
    return [row.id for row in sorted(table, key=lambda row: row.rank)]


def _check_options(ctx: Context, settings: CompetitionSettings, format: Format, where: str) -> None:
    given = {"legs": settings.legs, "groups": settings.groups, "playoffs": settings.playoffs}
    for option, value in given.items():
        if (value or 0) > 1 and option not in format.takes:
            message = f"A {format.name} has no {option}."
            raise refusal("bad_request", message, "Leave that out.", where)
    if settings.rounds and "rounds" not in format.takes:
        ctx.say(f"A {format.name} has the rounds that it needs, so their number is passed over.")


def open_competition(
    ctx: Context,
    settings: CompetitionSettings,
    teams: Sequence[str] = (),
    start: date | None = None,
    every: int = 7,
    where: str = "",
) -> Competition:
    season, name = ctx.league.season, tidy_name(settings.name, "competition", where)
    if taken := next(
        (one for one in ctx.league.competitions() if fold(str(one)) == fold(name)), None
    ):
        message = f"This season has a competition called {taken} already."
        raise refusal("name_taken", message, "Choose another name.", where)
    format = find_in(settings.format, formats(ctx.rules), "format", where)
    check_entrants(ctx, teams)
    competition = Competition(number=season.number, name=name, format=format.name)
    ctx.heading(f"{name} opens")
    _check_options(ctx, settings, format, where)
    competition.teams = _seeded(ctx, competition, list(teams) or _everybody(ctx), settings.shuffle)
    groups = settings.groups or 1
    if len(competition.teams) < (wanted := max(2 * groups, settings.playoffs or 0)):
        message = f"{name} needs {wanted} teams, and has {len(competition.teams)}."
        raise refusal("too_few_teams", message, "Enter more, or ask for less.", where)
    for seed, id in enumerate(competition.teams if groups > 1 else ()):
        lap, place = divmod(seed, groups)
        letter = ascii_uppercase[groups - 1 - place if lap % 2 else place]
        put_in_division(competition, f"Group {letter}", [id])
    # Groups need a knockout, or there would be a winner for each.
    competition.playoff_teams = settings.playoffs or (2 * groups if groups > 1 else 0)
    competition.third_place = settings.third_place
    competition.legs = (settings.legs or 0) if "legs" in format.takes else 0
    competition.rounds = (settings.rounds or 0) if "rounds" in format.takes else 0
    _put_at_stake(ctx, competition, settings)
    season.competitions.append(competition)
    with drawing(ctx, competition) as timetable:
        if start:
            timetable.set_dates(checked_date(start, "--start"), every)
        ctx.say(
            f"{format.name.replace('_', ' ').capitalize()}: {count(len(competition.teams), 'team')}."
        )
        format.draw(ctx, competition, timetable)
    if competition.third_place and not (competition.seeds or competition.playoff_teams):
        message = f"{name} has no knockout, so no match for third place."
        raise refusal("bad_request", message, "Give it play-offs, or leave that out.", where)
    for group, ids in competition.divisions.items():
        ctx.say(f"{group}: {listed(ctx.league.names[id] for id in ids)}")
    say_round(ctx, competition, 1)
    close_if_over(ctx, competition)
    return competition


def _seeded(ctx: Context, competition: Competition, ids: list[str], shuffle: bool) -> list[str]:
    """In a replay the order stays as it was, though the table that gave it may have changed."""
    ids = shuffled(ctx, ids, competition.name) if shuffle else ids
    then = as_it_was(ctx, competition)
    kept = [id for id in then.teams if id in ids] if then else []
    return kept + [id for id in ids if id not in kept]


def _put_at_stake(ctx: Context, competition: Competition, settings: CompetitionSettings) -> None:
    own = ctx.rules.settings.season.own_trophies
    trophy = next((own[n] for n in own if fold(n) == fold(settings.trophy or settings.name)), None)
    if trophy or settings.trophy:
        competition.trophy = trophy.name if trophy else tidy_name(settings.trophy or "", "trophy")
    competition.prizes = list(settings.prizes or (trophy.prizes if trophy else ()))


def say_round(ctx: Context, competition: Competition, round: int) -> None:
    for fixture in drawn(ctx, competition):
        if fixture.round == str(round):
            ctx.say(f"{round_name(fixture.round)}: {pairing(ctx, fixture)}")
