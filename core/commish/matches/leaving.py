"""Drop-outs: retiring, sitting a season out, withdrawing, and handing a place on."""

from typing import Any, Literal

from attrs import define, evolve

from commish.competitions.actions import come_back, running
from commish.competitions.bracket import is_upset, still_in
from commish.competitions.drawing import leave_out_barred
from commish.competitions.endings import close_if_over
from commish.competitions.fields import CompetitionName
from commish.competitions.fixtures import fixtures_of, open_fixtures
from commish.competitions.timetable import Timetable
from commish.engine.actions import Action
from commish.engine.context import Context
from commish.errors import refusal
from commish.formats.fields import TeamRef
from commish.formats.words import count, listed
from commish.hooks import rosters
from commish.matches.lifecycle import close_forfeited, open_match
from commish.model.seasons import Competition
from commish.model.teams import Team
from commish.teams.purchases import between_matches

Results = Literal["keep", "strike", "forfeit"]
_TOLD = {
    "keep": "Their results stay in the table.",
    "strike": "Their results are struck from the table.",
    "forfeit": "Their results stay in the table, and what they had left is forfeited.",
}


def _taking_part(ctx: Context, team: Team) -> list[Competition]:
    every = ctx.league.competitions()
    return [one for one in every if team.id in one.entrants and one.final_table is None]


def _forfeit_the_rest(ctx: Context, competition: Competition, team: Team) -> None:
    for fixture in open_fixtures(ctx, competition):
        if team.id in fixture.teams:
            # Unchecked: a rule about the order of games has no say over games that nobody will play.
            teams, name = list(map(ctx.league.team, fixture.teams)), str(competition)
            match = open_match(ctx, teams, forfeited=True, competition=name, checked=False)
            close_forfeited(ctx, match, team)
    ctx.match = None  # or voiding the last of them would take all this back


def _leave(
    ctx: Context, team: Team, among: list[Competition], results: Results, retiring: bool
) -> int:
    """Returns how many fixtures are dropped."""
    dropped = 0
    for competition in among:
        if results == "forfeit":
            _forfeit_the_rest(ctx, competition, team)
        elif results == "strike" and competition.phase == "regular":
            competition.struck.append(team.id)
        dropped += sum(team.id in one.teams for one in open_fixtures(ctx, competition))
        if retiring and not competition.name:
            ctx.league.season.retired.append(team.id)
        elif competition.phase != "over" or still_in(ctx, competition, team.id):
            competition.withdrawn.append(team.id)
        close_if_over(ctx, competition)
    if dropped:
        ctx.say(f"Unplayed fixtures dropped: {dropped}.")
    return dropped


def _check_leaving(ctx: Context, team: Team, results: Results) -> None:
    season = ctx.league.season
    between_matches(ctx, team)
    if results != "forfeit" and still_in(ctx, season, team.id):
        message = f"{team} is still in the play-offs."
        ctx.refuse("in_playoffs", message, "Record its `match forfeit` first.")
    if results == "strike" and season.phase != "regular":
        raise refusal("season_closed", "The table is closed.", "Leave out --results strike.")


def _retire(ctx: Context, team: Team, results: Results) -> int:
    season = ctx.league.season
    dropped = _leave(ctx, team, _taking_part(ctx, team), results, retiring=True)
    team.retired = season.number
    season.retired += [] if team.id in season.retired else [team.id]
    ctx.call(rosters.retired, team)
    return dropped


def _end_rest(ctx: Context, team: Team) -> None:
    """So that it can leave again, on other terms."""
    for one in ctx.league.competitions():
        if one.phase == "regular" and team.id in one.withdrawn and team.id not in one.successors:
            come_back(one, team.id)
        elif not one.name and team.id in one.successors:
            message = f"{ctx.league.names[one.successors[team.id]]} has taken the place of {team}."
            raise refusal("too_late", message, "Leave out --results.")


@define
class _Leaving(Action):
    team: TeamRef
    results: Results = "keep"
    """keep: what it played counts, and the rest is dropped. strike: none of it counts for anybody.
    forfeit: what it played counts, and it forfeits the rest."""


@define
class Retire(_Leaving):
    """Retire a team. By default its results stay in the table, and its unplayed fixtures are dropped."""

    command = "team retire"
    example = '"Brine Rats" --results strike'
    for_coach_of = "team"
    consent = "commissioner"

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        _check_leaving(ctx, team, self.results)
        ctx.require(ctx.call(rosters.check_retirement, team))
        season = ctx.league.season
        if self.results != "keep" and team.id in season.withdrawn:
            _end_rest(ctx, team)
        told = "strike" if team.id in season.struck else self.results
        ctx.say(f"{team} retire. {_TOLD[told]}")
        if dropped := _retire(ctx, team, self.results):
            ctx.suggest("team replace", old=team.name)
        ctx.suggest("standings")
        return {"dropped_fixtures": dropped}


@define
class Rest(_Leaving):
    """Have a team sit this season out. It keeps its roster and its division, and is back for the next."""

    command = "team rest"
    example = '"Brine Rats"'
    for_coach_of = "team"
    consent = "commissioner"

    back: bool = False
    """It returns now, to any of its league fixtures that are still there."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team, season = ctx.league.team(self.team), ctx.league.season
        # Resting after its last game would only get it out of relegation.
        finished = season.phase != "regular" and not (self.back or still_in(ctx, season, team.id))
        if finished or season.phase == "over" or team.id not in season.teams:
            message = f"There is nothing left of season {season.number} for {team} to sit out."
            raise refusal("season_closed", message, "Run `commish season next` first.")
        if (team.id in season.withdrawn) != self.back:
            state = "is not" if self.back else "is already"
            raise refusal("bad_request", f"{team} {state} sitting this season out.")
        if self.back:
            return self._return(ctx, team)
        _check_leaving(ctx, team, self.results)
        played = ctx.league.results(season, team)
        ctx.say(
            f"{team} sit season {season.number} out. {_TOLD[self.results] if played else ''}".strip()
        )
        if dropped := _leave(ctx, team, _taking_part(ctx, team), self.results, retiring=False):
            ctx.suggest("schedule", redraw=True)
        return {"dropped_fixtures": dropped}

    def _return(self, ctx: Context, team: Team) -> dict[str, Any]:
        season = ctx.league.season
        between_matches(ctx, team)
        if season.phase != "regular" or team.id in season.successors:
            why = "The table is closed" if season.seeds else "Another team has taken its place"
            raise refusal("too_late", f"{why}, so {team} is back next season.")
        come_back(season, team.id)
        ctx.say(f"{team} are back in season {season.number}.")
        ctx.suggest("fixtures", team=team.name)
        return {"dropped_fixtures": 0}


@define
class Withdraw(Action):
    """Take a team out of one competition. In a knockout, its opponent goes through."""

    command = "competition withdraw"
    example = 'Open "Brine Rats"'
    for_coach_of = "team"
    consent = "commissioner"

    name: CompetitionName
    team: TeamRef
    results: Results = "keep"
    """As for `team retire`."""

    def run(self, ctx: Context) -> dict[str, Any]:
        competition, team = running(ctx, self.name, "team rest"), ctx.league.team(self.team)
        if team.id not in competition.entrants:
            raise refusal("not_entered", f"{team} is not in {competition}.")
        if (match := ctx.league.match_of(team)) and match.competition == competition.name:
            between_matches(ctx, team)
        ctx.say(f"{team} withdraw from {competition}.")
        dropped = _leave(ctx, team, [competition], self.results, retiring=False)
        ctx.suggest("fixtures", competition=competition.name)
        return {"dropped_fixtures": dropped}


@define
class Replace(Action):
    """Give a drop-out's place to a newcomer: its division, its fixtures to come and its knockout ties.

    The drop-out retires, unless it has already or is sitting the season out.
    """

    command = "team replace"
    example = '"Brine Rats" "Cinder Crows" --keep-record'

    old: TeamRef
    new: TeamRef
    keep_record: bool = False
    """The newcomer takes its results and points too. Otherwise it starts on none."""

    def run(self, ctx: Context) -> dict[str, Any]:
        old, new, season = ctx.league.team(self.old), ctx.league.team(self.new), ctx.league.season
        places = self._places(ctx, old, new)
        retiring = old.retired is None and old.id not in season.withdrawn
        if retiring:
            between_matches(ctx, old)
            ctx.require(ctx.call(rosters.check_retirement, old))
        record = ", and its record" if self.keep_record else ""
        ctx.say(f"{new} take over the place of {old} in {listed(places)}{record}.")
        taken = 0
        for competition in places:
            if self.keep_record:
                competition.struck = [id for id in competition.struck if id != old.id]
            with Timetable.of(ctx, competition) as timetable:
                timetable.hand_on(old, new, self.keep_record)
                leave_out_barred(ctx, timetable, {new.id})
            taken += sum(new.id in one.teams for one in open_fixtures(ctx, competition))
            close_if_over(ctx, competition)  # its only fixture may have been left out
        ctx.say(f"They have {count(taken, 'fixture')} to play.")
        if retiring:
            season.withdrawn = [id for id in season.withdrawn if id != old.id]
            ctx.say(f"{old} retire.")
            _retire(ctx, old, "keep")
        ctx.suggest("fixtures", team=new.name)
        return {"fixtures": taken, "competitions": list(map(str, places))}

    def _places(self, ctx: Context, old: Team, new: Team) -> list[Competition]:
        season = ctx.league.season
        if old is new:
            raise refusal("bad_teams", "Name two teams: the drop-out, and then the newcomer.")
        if new.retired is not None:
            raise refusal("team_retired", f"{new} has retired.", "Name a team that plays on.")
        between_matches(ctx, new)
        if season.phase == "regular" and _has_place(ctx, season, new):
            message = f"{new} has fixtures of its own in this season."
            raise refusal("already_drawn", message, "Name a team that is not in the draw.")
        places = [one for one in ctx.league.competitions() if _can_pass(ctx, one, old, new)]
        if not places:
            raise refusal(
                "no_place", f"{old} has no place left to hand on.", "See `commish fixtures`."
            )
        return places


def _has_place(ctx: Context, competition: Competition, team: Team) -> bool:
    if competition.seeds:
        return team.id in map(competition.holder, competition.seeds) or team.id in competition.seeds
    own = competition.name and team.id in competition.teams
    return bool(own) or any(team.id in one.teams for one in fixtures_of(ctx, competition))


def _can_pass(ctx: Context, competition: Competition, old: Team, new: Team) -> bool:
    if old.id not in competition.teams or old.id in competition.successors:
        return False
    if competition.phase == "over" or _has_place(ctx, competition, new):
        return False
    if not competition.seeds:
        return True
    # If the knockout has gone on without the drop-out, it is too late.
    trial = evolve(competition, successors=competition.successors | {old.id: new.id})
    return still_in(ctx, trial, new.id) and not is_upset(ctx, trial)
