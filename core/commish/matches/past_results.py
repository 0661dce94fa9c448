"""`results import`: matches played before the league came to Commish."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import Factory, astuple, define

from commish.competitions.schedules import drawn
from commish.engine.actions import Action
from commish.engine.context import Context, execution_of
from commish.errors import Objection, Refused, refusal
from commish.formats.fields import Argument, Count, FromFile
from commish.formats.sheets import read_sheet, whole_number
from commish.formats.strict import first_faults, structure
from commish.formats.words import count
from commish.hooks import match as hooks
from commish.model.matches import Match, Side, Verdict
from commish.model.seasons import Fixture
from commish.model.teams import Team

_GIVEN_UP: dict[str, tuple[Verdict, Verdict]] = {
    "home_conceded": ("concession", "win"),
    "away_conceded": ("win", "concession"),
    "home_forfeit": ("forfeit", "win"),
    "away_forfeit": ("win", "forfeit"),
    "double_forfeit": ("forfeit", "forfeit"),
}
_REQUIRED = ("home", "away", "home_score", "away_score")
_NUMBERS = ("home_score", "away_score", "home_casualties", "away_casualties")
_COLUMNS = {key: key for key in (*_REQUIRED, *_NUMBERS, "outcome", "played")}
_COLUMNS |= {"home team": "home", "away team": "away", "date": "played", "round": ""}


@define
class PastResult:
    home: str
    away: str
    home_score: Count | None = None
    away_score: Count | None = None
    home_casualties: Count | None = None
    away_casualties: Count | None = None
    outcome: Literal[
        "played", "home_conceded", "away_conceded", "home_forfeit", "away_forfeit", "double_forfeit"
    ] = "played"
    played: date | None = None
    where: str = ""


@define
class Imports:
    """A digest of each batch, since one imported twice would double the table unnoticed."""

    digests: list[str] = Factory(list)


def read_results(path: Path) -> list[PastResult]:
    results = []

    def read_rows() -> Iterator[Objection]:
        for row in read_sheet(path, _COLUMNS, _REQUIRED):
            cells = {key: whole_number(c) if key in _NUMBERS else c for key, c in row.cells.items()}
            try:
                results.append(structure(cells | {"where": row.where}, PastResult, row.where))
            except Refused as refused:
                yield from refused.reasons

    if faults := first_faults(read_rows(), str(path)):
        raise Refused(faults)
    return results


@define
class ImportResults(Action):
    """Put past results in this season's table. No team gains or loses anything else.

    The columns are home, away, home_score and away_score, and optionally home_casualties,
    away_casualties, played (a date) and outcome: played, home_conceded, away_conceded,
    home_forfeit, away_forfeit or double_forfeit.
    """

    command = "results import"
    example = "results.csv"

    results: Annotated[list[PastResult], Argument("FILE.csv"), FromFile(read_results, whole=True)]
    again: bool = False
    """Count them even if they were imported before."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season = ctx.league.season
        if season.phase != "regular":
            raise refusal(
                "season_closed", "The table is closed.", "Run `commish season next` first."
            )
        pairs = []
        with ctx.gathering():
            for result in self.results:
                with ctx.noting():
                    pairs.append(_teams(ctx, result))
                ctx.require(_faults(ctx, result), result.where)
        ctx.involve(*(team for pair in pairs for team in pair))
        self._note_batch(ctx, pairs)
        unplayed: dict[frozenset[str], list[Fixture]] = {}
        for fixture in drawn(ctx, season):
            if not (fixture.result or (fixture.dropped and fixture.pinned)):
                unplayed.setdefault(frozenset(fixture.teams), []).append(fixture)
        ids = []
        with ctx.gathering():
            for result, (home, away) in zip(self.results, pairs, strict=True):
                theirs = unplayed.get(frozenset((home.id, away.id)))
                if season.legs and not theirs:
                    message = f"{home} v {away} has no fixture left to fill."
                    fix = (
                        "Take the row out, or run `commish schedule --redraw`, with --legs "
                        "if they meet again."
                    )
                    ctx.require([Objection("not_scheduled", message, fix=fix)], result.where)
                ids.append(_record(ctx, result, home, away, theirs.pop(0).round if theirs else ""))
        ctx.say(f"{count(len(ids), 'past result')} entered in season {season.number}'s table.")
        games = Counter(team.name for pair in pairs for team in pair)
        ctx.say(", ".join(f"{name} {number}" for name, number in games.items()))
        ctx.suggest("standings")
        return {"imported": len(ids), "ids": ids}

    def _note_batch(self, ctx: Context, pairs: list[tuple[Team, Team]]) -> None:
        rows = [
            (home.id, away.id, astuple(result)[2:-1])
            for result, (home, away) in zip(self.results, pairs, strict=True)
        ]
        digest = sha256(repr(rows).encode()).hexdigest()[:16]
        seen = ctx.league.season.state(Imports).digests
        if digest in seen and not self.again:
            message = "These results were imported already."
            ctx.refuse("already_imported", message, "Pass --again to count them twice.")
        seen.append(digest)


def _teams(ctx: Context, result: PastResult) -> tuple[Team, Team]:
    home, away = (ctx.league.team(name, result.where) for name in (result.home, result.away))
    if home is away:
        raise refusal("bad_teams", f"{home} is on both sides.", "Change one.", result.where)
    for team in (home, away):
        if team.id not in ctx.league.season.teams:
            message = f"{team} retired before this season."
            ctx.refuse("team_retired", message, "Take the row out.", result.where)
        if match := ctx.league.match_of(team):
            raise refusal("team_busy", f"{team} is playing match {match.id}.", "Finish it first.")
    return home, away


def _faults(ctx: Context, result: PastResult) -> list[Objection]:
    faults = []
    if result.outcome.endswith("forfeit"):
        if any(getattr(result, key) for key in _NUMBERS):
            faults.append("A forfeit was never played. Clear its figures, or call it conceded.")
    elif result.home_score is None or result.away_score is None:
        faults.append("A score is missing. Fill it in, or take out a match not yet played.")
    if result.played and result.played > ctx.now.date():
        faults.append(f"{result.played} is still to come. Check the date.")
    return [Objection("bad_value", fault) for fault in faults]


def _record(ctx: Context, result: PastResult, home: Team, away: Team, round: str) -> int:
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
    match = Match(
        id=ctx.next_number("match"),
        season=ctx.league.season.number,
        sides=sides,
        played=result.played or ctx.now.date(),
        round=round,
        status="forfeited" if result.outcome.endswith("forfeit") else "played",
        elsewhere=True,
    )
    match.find_team, registrar = ctx.league.team, execution_of(ctx).registrar
    registrar.begin(match)
    registrar.free(match)
    ctx.call(hooks.result_imported, match)
    registrar.record(match)
    return match.id
