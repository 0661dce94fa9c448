"""Drawing the schedule, starting the play-offs, and turning the season."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Any

from attrs import Factory, define

from commish.competitions import fixtures
from commish.competitions.standings import standings
from commish.engine.actions import Action
from commish.engine.context import Context, execution_of
from commish.engine.view import View
from commish.errors import Objection, refusal
from commish.formats.fields import Between, Flag, OneOf, TeamRef
from commish.formats.words import count, find_in, listed
from commish.hooks import competition
from commish.loading.settings import Legs
from commish.model.journal import PLAYOFFS
from commish.model.matches import PLAYOFF
from commish.model.seasons import Fixture
from commish.model.teams import Team


def pairing(view: View, fixture: Fixture) -> str:
    names = [view.league.names.get(id, "?") for id in fixture.teams]
    return " v ".join(names) if len(names) > 1 else f"{names[0]}: bye"


def suggest_next_fixture(ctx: Context) -> None:
    """Point to the next match, or to what follows the last."""
    if not execution_of(ctx).advising:
        return
    season = ctx.league.season
    busy = {side.team for match in ctx.league.started_matches() for side in match.sides}
    if fixture := next((f for f in fixtures.open_fixtures(ctx) if busy.isdisjoint(f.teams)), None):
        ctx.suggest("match start", teams=[ctx.league.names[id] for id in fixture.teams])
    elif season.phase == "over":
        ctx.suggest("season next")
    elif season.legs and not any(fixtures.open_fixtures(ctx)):
        ctx.suggest("season playoffs")


def _loose_ends(ctx: Context, drop_unplayed: bool) -> Iterator[Objection]:
    for match in ctx.league.started_matches():
        message = f"Match {match.id}, {match}, is under way."
        yield Objection("match_under_way", message, waivable=False, fix="Finish or cancel it.")
    if ctx.league.season.phase == "regular":
        yield from ctx.call(competition.check_closing)
    unplayed = [pairing(ctx, fixture) for fixture in fixtures.open_fixtures(ctx)]
    if unplayed and drop_unplayed:
        ctx.say(f"Dropped unplayed: {listed(unplayed)}.")
    elif unplayed:
        shown = unplayed[:8] + ([f"{len(unplayed) - 8} more"] if len(unplayed) > 8 else [])
        yield Objection(
            "unplayed_fixtures",
            f"Still to be played: {listed(shown)}.",
            fix="Play each one, record a `match forfeit`, or pass --drop-unplayed.",
        )


def _as_drawn(ctx: Context) -> list[list[list[str]]]:
    """In a replay, the rounds as they were, less any team that is no longer in the league."""
    past = execution_of(ctx).chance.past
    then = past.after(f"schedule/{ctx.league.season.number}") if past else None
    known = set(ctx.league.names)
    return [[p for p in pairs if known.issuperset(p)] for pairs in then["rounds"]] if then else []


def _as_seeded(ctx: Context, seeds: list[Team]) -> list[Team]:
    """In a replay, the bracket follows the corrected table only until a tie has been played."""
    past, season = execution_of(ctx).chance.past, ctx.league.season.number
    then = past.after(f"season/{season}") if past else None
    if not (past and then and set(then["seeds"]) <= set(ctx.league.names)):
        return seeds
    drawn = [ctx.league.team(id) for id in then["seeds"]]
    if drawn == seeds or not any(r.stage == PLAYOFF and r.season == season for r in past.results):
        return seeds
    ctx.say(f"The table would now seed {listed(seeds)}. The play-offs stay as they were drawn.")
    return drawn


@define
class DrawSchedule(Action):
    """Draw a round robin. Matches already played this season fill their fixtures."""

    command = "schedule"
    example = "--legs 2"

    legs: Legs | None = None
    """How often each pair meets."""
    redraw: bool = False
    """Draw it again, for the teams that there are now."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season, teams = ctx.league.season, ctx.league.teams()
        legs = self.legs or season.legs or ctx.rules.settings.season.legs
        if season.phase != "regular":
            raise refusal(
                "season_closed", "The regular season is over.", "Run `commish season next`."
            )
        if season.legs and not self.redraw:
            raise refusal(
                "already_scheduled", "The fixtures are drawn.", "Pass --redraw to draw again."
            )
        if len(teams) < 2:
            raise refusal("too_few_teams", "A schedule needs two teams.", "Run `commish team new`.")
        ctx.require(ctx.call(competition.check_schedule, legs))
        season.legs = legs
        drawn = _as_drawn(ctx)
        rounds = drawn or fixtures.round_robin([team.id for team in teams], legs)
        for team, other in combinations(teams, 2):
            if objections := ctx.call(competition.check_pairing, team, other):
                ctx.say(f"{team} v {other} is left out: {objections[0].message}")
                rounds = drawn or [
                    [pair for pair in pairs if set(pair) != {team.id, other.id}] for pairs in rounds
                ]
        ctx.league.schedule(season.number).rounds = rounds
        matches = sum(len(pair) == 2 for pairs in rounds for pair in pairs)
        ctx.say(
            f"Season {season.number}: {count(len(teams), 'team')}, {count(legs, 'leg')}, "
            f"{count(len(rounds), 'round')}, {count(matches, 'match', 'matches')}."
        )
        suggest_next_fixture(ctx)
        return {"legs": legs, "rounds": len(rounds), "matches": matches}


@define
class StartPlayoffs(Action):
    """Close the table and seed a knockout from it. The top seeds take any byes."""

    command = PLAYOFFS
    example = '--teams 6 --without "Brine Rats"'

    teams: Annotated[int, Between(2, 256)] | None = None
    """How many teams. The default is `playoff_teams` in league.toml."""
    without: Annotated[list[TeamRef], Flag("--without")] = Factory(list)
    """A team that cannot take part; the next one moves up. May be repeated."""
    trophy: Annotated[str | None, OneOf(lambda view, _: view.call(competition.trophies))] = None
    """What they play for."""
    drop_unplayed: bool = False
    """Drop the fixtures that are still unplayed."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season = ctx.league.season
        if season.phase != "regular":
            raise refusal(
                "season_closed", "This season's play-offs are drawn.", "See `commish fixtures`."
            )
        able = [row for row in standings(ctx) if not row.retired and row.id not in self.without]
        wanted = self.teams or max(2, min(ctx.rules.settings.season.playoff_teams, len(able)))
        ctx.heading(f"Play-offs of season {season.number}")
        seeds = _as_seeded(ctx, [ctx.league.team(row.id) for row in able[:wanted]])
        offered = ctx.call(competition.trophies)
        with ctx.gathering():
            ctx.require(_loose_ends(ctx, self.drop_unplayed))
            if wanted > len(seeds):
                message = f"The play-offs want {wanted} teams and {len(able)} can take part."
                ctx.require([Objection("too_few_teams", message, waivable=False)])
            ctx.require(ctx.call(competition.check_playoffs, seeds))
            season.trophy = self.trophy or next(iter(offered), "")
            if offered:
                season.trophy = find_in(season.trophy, {name: name for name in offered}, "trophy")
        season.phase, season.seeds = "play-offs", [team.id for team in seeds]
        if season.trophy:
            ctx.say(f"At stake: {season.trophy}")
        ctx.say("Seeds: " + ", ".join(f"{place} {team}" for place, team in enumerate(seeds, 1)))
        for tie in fixtures.bracket(ctx, season):
            if all(tie.teams):
                ctx.say(f"{tie.round.capitalize()}: {pairing(ctx, tie)}")
        suggest_next_fixture(ctx)
        return {"seeds": [team.name for team in seeds], "trophy": season.trophy}


@define
class NextSeason(Action):
    """Close this season and open the next, saying what carries over."""

    command = "season next"
    example = "--dry-run"

    drop_unplayed: bool = False
    """Drop the fixtures that are still unplayed."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season, teams = ctx.league.season, ctx.league.teams()
        if not season.teams:
            raise refusal(
                "no_teams", f"Season {season.number} has had no teams.", "Run `commish team new`."
            )
        ctx.involve(*teams)
        ctx.heading(f"Season {season.number} ends")
        ctx.require(list(_loose_ends(ctx, self.drop_unplayed)))
        table = standings(ctx)
        top = next((row for row in table if not row.retired), None)
        if not season.seeds and top and top.played:
            season.champion = top.id
        season.phase, season.final_table = "over", table
        champion = ctx.league.names.get(season.champion or "")
        ctx.say(f"Champions: {champion}" if champion else "It has no champion.")
        ctx.say(
            f"Carries over: {count(len(teams), 'team')}, with their treasuries, assets, players, "
            f"{ctx.rules.terms.experience}, improvements, injuries and matches still to be missed."
        )
        ctx.say("Resets: the table and its adjustments, the fixtures, and the season's statistics.")
        told = len(ctx.story)
        ctx.call(competition.season_ended, season)
        if len(ctx.story) == told:
            ctx.say("Expires: nothing.")
        opened = execution_of(ctx).registrar.open_season()
        ctx.say(f"Season {opened.number} is open, in free play until fixtures are drawn.")
        ctx.call(competition.season_started, opened)
        ctx.suggest("schedule")
        return {"id": opened.number, "champion": champion}
