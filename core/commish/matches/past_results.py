"""`results import`: matches played before the league came to Commish."""

from collections import Counter
from hashlib import sha256
from typing import Annotated, Any

from attrs import Factory, astuple, define, field

from commish.engine.actions import Action
from commish.engine.context import Context, execution_of
from commish.errors import Objection, refusal
from commish.formats.fields import Argument, FromFile
from commish.formats.sections import UNWRITTEN
from commish.formats.words import count, listed
from commish.hooks import match as hooks
from commish.matches.past_places import Places, Told, competition_named
from commish.matches.result_sheets import PastResult as PastResult
from commish.matches.result_sheets import read_results as read_results
from commish.model.journal import IMPORT
from commish.model.matches import Match, Side, Verdict
from commish.model.teams import Team

_GIVEN_UP: dict[str, tuple[Verdict, Verdict]] = {
    "home_conceded": ("concession", "win"),
    "away_conceded": ("win", "concession"),
    "home_forfeit": ("forfeit", "win"),
    "away_forfeit": ("win", "forfeit"),
    "double_forfeit": ("forfeit", "forfeit"),
}
_NUMBERS = ("home_score", "away_score", "home_casualties", "away_casualties")


@define
class Imports:
    """A digest of each batch, since one imported twice would double the table unnoticed."""

    digests: list[str] = Factory(list)


@define
class ImportResults(Action):
    """Put past results in this season's tables and knockouts. No team gains or loses anything else."""

    command = IMPORT
    example = "results.csv"

    results: Annotated[list[PastResult], Argument("FILE.csv"), FromFile(read_results, whole=True)]
    again: bool = False
    """Count them even if they were imported before."""
    voided: list[int] = field(factory=list, kw_only=True, metadata=UNWRITTEN)
    """The matches of it that a correction has taken out."""

    def run(self, ctx: Context) -> dict[str, Any]:
        rows = []
        with ctx.gathering():
            for result in self.results:
                with ctx.noting():
                    rows.append(_told(ctx, result))
                ctx.require(_faults(ctx, result), result.where)
        played = [row for row in rows if not row.result.to_play]
        ctx.involve(*(team for row in played for team in row.teams))
        self._note_batch(ctx, played)
        places, entered = Places(ctx, rows), []
        with ctx.gathering():
            for row in places.in_order():
                id = ctx.next_number("match")
                if id not in self.voided:
                    with ctx.noting():
                        _record(ctx, places, row, id)
                        entered.append((id, row))
        season = ctx.league.season.number
        ctx.summary = f"{count(len(entered), 'past result')} entered in season {season}'s table."
        ctx.say(ctx.summary)
        games = Counter(team.name for _, row in entered for team in row.teams)
        if games:
            ctx.say(f"Games for each team: {', '.join(f'{k} {n}' for k, n in games.items())}.")
        places.sum_up()
        ctx.suggest("standings")
        return {"imported": len(entered), "ids": [id for id, _ in entered]}

    def _note_batch(self, ctx: Context, rows: list[Told]) -> None:
        told = [(row.teams[0].id, row.teams[1].id, astuple(row.result)[2:8]) for row in rows]
        others = sorted({row.competition.name for row in rows} - {""})
        digest = sha256((repr(told) + "".join(others)).encode()).hexdigest()[:16]
        seen = ctx.league.season.state(Imports).digests
        if digest in seen and not self.again:
            message = "These results were imported already."
            ctx.refuse("already_imported", message, "Pass --again to count them twice.")
        elif not (self.again or execution_of(ctx).chance.past) and (old := _repeats(ctx, rows)):
            places = listed([*old[:3], *([f"{len(old) - 3} more"] if old[3:] else [])])
            message = f"The same teams, date and score are in the table already: {places}."
            fix = "Take those rows out, or pass --again to count them twice."
            ctx.refuse("already_imported", message, fix)
        seen.append(digest)


def _repeats(ctx: Context, rows: list[Told]) -> list[str]:
    """A sheet that is still kept has its old rows above the new."""
    known = {
        (one.played, frozenset((side.team, side.score) for side in one.sides))
        for one in ctx.league.results(ctx.league.season)
    }
    return [
        row.result.where or f"{row.teams[0]} v {row.teams[1]}"
        for row in rows
        if (row.result.played, frozenset((s.team, s.score) for s in row.sides)) in known
    ]


def _told(ctx: Context, result: PastResult) -> Told:
    home, away = (ctx.league.team(name, result.where) for name in (result.home, result.away))
    if home is away:
        raise refusal("bad_teams", f"{home} is on both sides.", "Change one.", result.where)
    for team in (home, away):
        if team.id not in ctx.league.season.teams:
            message = f"{team} retired before this season."
            ctx.refuse("team_retired", message, "Take the row out.", result.where)
        if match := ctx.league.match_of(team):
            raise refusal("team_busy", f"{team} is playing match {match.id}.", "Finish it first.")
    return Told(result, (home, away), _sides(result, home, away), competition_named(ctx, result))


def _faults(ctx: Context, result: PastResult) -> list[Objection]:
    faults = []
    if result.outcome.endswith("forfeit"):
        if any(getattr(result, key) for key in _NUMBERS):
            faults.append("A forfeit was never played. Clear its figures, or call it conceded.")
    elif not result.to_play and (result.home_score is None or result.away_score is None):
        faults.append("A score is missing. Fill it in, or take out a match not yet played.")
    if result.played and result.played > ctx.now.date():
        faults.append(f"{result.played} is still to come. Check the date.")
    return [Objection("bad_value", fault) for fault in faults]


def _sides(result: PastResult, home: Team, away: Team) -> list[Side]:
    sides = [
        Side(team=team.id, score=score or 0, tallies={} if hurt is None else {"casualties": hurt})
        for team, score, hurt in (
            (home, result.home_score, result.home_casualties),
            (away, result.away_score, result.away_casualties),
        )
    ]
    for side, other in (sides, sides[::-1]):
        lead = side.score - other.score
        side.outcome = "win" if lead > 0 else "loss" if lead < 0 else "draw"
    if result.outcome in _GIVEN_UP:
        sides[0].outcome, sides[1].outcome = _GIVEN_UP[result.outcome]
    return sides


def _record(ctx: Context, places: Places, row: Told, id: int) -> None:
    match = Match(
        id=id,
        season=ctx.league.season.number,
        sides=row.sides,
        played=row.result.played or ctx.now.date(),
        status="forfeited" if row.result.outcome.endswith("forfeit") else "played",
        elsewhere=True,
    )
    match.find_team, registrar = ctx.league.team, execution_of(ctx).registrar
    places.place(row, match)
    registrar.begin(match)
    registrar.free(match)
    ctx.call(hooks.result_imported, match)
    registrar.record(match)
    places.after(row, match)
