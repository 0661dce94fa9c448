"""Where each imported result belongs: its competition, its round, or its tie in a knockout."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from attrs import define

from commish.competitions.fixtures import open_between, open_fixtures, pairing
from commish.competitions.schedules import drawn, results_in
from commish.competitions.seeding import as_seeded, open_bracket
from commish.competitions.standings import format_of, table_of
from commish.competitions.told_brackets import DEPTHS, Tie, has_ties, seeds_for
from commish.engine.context import Context
from commish.errors import Objection, Refused, refusal
from commish.formats.meeting_sheets import FRIENDLY as NO_ROUND
from commish.formats.words import count, fold, listed, quoted
from commish.hooks import competition as hooks
from commish.matches.result_sheets import PastResult
from commish.model.matches import COMPETITION, FINAL, FRIENDLY, PLAYOFF, THIRD_PLACE, Match, Side
from commish.model.seasons import Competition, Fixture
from commish.model.teams import Team


@define(eq=False)
class Told:
    """A row of results, with its names looked up."""

    result: PastResult
    teams: tuple[Team, Team]
    sides: list[Side]
    competition: Competition

    def __str__(self) -> str:
        return f"{self.teams[0]} v {self.teams[1]}"


def competition_named(ctx: Context, result: PastResult) -> Competition:
    season, name = ctx.league.season, result.competition
    try:
        return ctx.league.competition(name)
    except Refused as refused:
        if fold(name) in map(fold, season.divisions):
            return season
        fix = (
            f"Open it first with `commish competition new {quoted(name[:80])} --format F`; or if "
            'that column means something else, pass --column "ignore=HEADING".'
        )
        raise refusal("unknown_competition", refused.reasons[0].cause, fix, result.where) from None


class Places:
    def __init__(self, ctx: Context, rows: list[Told]) -> None:
        self._ctx, self._rows = ctx, rows
        self._moved = 0
        self._unplayed: dict[tuple[str, frozenset[str]], list[Fixture]] = defaultdict(list)
        self._knockouts: set[Competition] = set()
        """Those that never had a table, so that every match of theirs is a tie."""
        for competition in dict.fromkeys(row.competition for row in rows):
            fixtures = drawn(ctx, competition)
            if (
                competition.name
                and competition.seeds
                and not (fixtures or competition.playoff_teams)
            ):
                self._knockouts.add(competition)
            for one in fixtures:
                if not (one.result or (one.dropped and one.pinned)):
                    self._unplayed[competition.name, frozenset(one.teams)].append(one)
        for row in rows:
            closed = row.competition.phase != "regular" and row.result.round != NO_ROUND
            if closed and not self._is_tie(row):
                fix = 'Give a knockout match its round, such as "final"; or run `commish season next`.'
                raise refusal("season_closed", "The table is closed.", fix, row.result.where)

    def _is_tie(self, row: Told) -> bool:
        round = row.result.round
        named = bool(round) and not round.isdigit()
        return round != NO_ROUND and (named or row.competition in self._knockouts)

    def in_order(self) -> Iterator[Told]:
        """The tables first, since a knockout closes its own. Each is drawn as it is reached."""
        ties: dict[Competition, list[Told]] = defaultdict(list)
        for row in self._rows:
            if self._is_tie(row):
                ties[row.competition].append(row)
            elif not row.result.to_play:
                yield row
        for competition, rows in ties.items():
            if not all(row.result.to_play for row in rows):
                rows.sort(key=_turn)
                self._draw(competition, rows)
                yield from (row for row in rows if not row.result.to_play)

    def _draw(self, competition: Competition, rows: list[Told]) -> None:
        ctx, settings = self._ctx, self._ctx.rules.settings.season
        ties = [
            Tie((row.teams[0].id, row.teams[1].id), _settle(ctx, row), row.result.round)
            for row in rows
            if row.result.round != THIRD_PLACE
        ]
        competition.third_place |= len(ties) < len(rows)
        for row in (row for row in rows if row.result.round == THIRD_PLACE):
            _settle(ctx, row)
        begun = any(one.is_tie for one in results_in(ctx, competition))
        begun |= any(
            m.is_tie and m.competition == competition.name for m in ctx.league.started_matches()
        )
        if begun or (competition.seeds and has_ties(competition.seeds, ties)):
            return
        order = competition.seeds
        sizes = [len(order)]
        if not order:
            order = [row.id for row in table_of(ctx, competition) if not row.retired]
            usual = competition.playoff_teams if competition.name else settings.playoff_teams
            # A later round cannot be the first, if games were played before it.
            first = DEPTHS.get(ties[0].round) if ties else None
            most = len(order) if first is None else min(len(order), 2 ** (first + 1))
            sizes = [size for size in (usual, *range(2, most + 1)) if 2 <= size <= most]
        seeds = next(filter(None, (seeds_for(ties, order, size) for size in sizes)), None)
        if seeds is None:
            message = f"The knockout matches of {competition} fit no bracket."
            fix = "List every round of it, the earliest first, and check who won each match."
            raise refusal("not_in_bracket", message, fix, rows[0].result.where)
        if competition.phase == "regular":
            self._close_table(competition)
        ctx.say(f"The knockout of {competition} is drawn to agree with the file.")
        open_bracket(ctx, competition, as_seeded(ctx, competition, seeds), None, 7)

    def _close_table(self, competition: Competition) -> None:
        ctx = self._ctx
        if unplayed := open_fixtures(ctx, competition):
            ctx.say(f"Dropped unplayed: {count(len(unplayed), 'fixture')} of {competition}.")
        if not competition.name:
            competition.trophy = next(iter(ctx.call(hooks.trophies)), "")
            own = ctx.rules.settings.season.own_trophies.get(competition.trophy)
            competition.prizes = list(own.prizes) if own else []

    def place(self, row: Told, match: Match) -> None:
        """Give a match its stage, its competition and its round."""
        competition, where = row.competition, row.result.where
        if row.result.round == NO_ROUND:
            match.stage = FRIENDLY
            return
        if outside := [team for team in row.teams if team.id not in competition.teams]:
            message = f"{listed(outside)}: not in {competition}."
            raise refusal("not_entered", message, "Enter it, or take the row out.", where)
        if competition.name:
            match.stage, match.competition = COMPETITION, competition.name
        if not self._is_tie(row):
            match.round = self._round(row)
            return
        if not (tie := open_between(self._ctx, row.teams, competition)):
            ties = listed(pairing(self._ctx, one) for one in open_fixtures(self._ctx, competition))
            message = f"{row} is no open tie of {competition}." + (
                f" Open: {ties}." if ties else ""
            )
            raise refusal("not_in_bracket", message, "Check the matches before it.", where)
        match.stage = COMPETITION if competition.name else PLAYOFF
        match.round, match.needs_winner = tie[0].round, True

    def _round(self, row: Told) -> str:
        ctx, competition, round = self._ctx, row.competition, row.result.round
        theirs = self._unplayed[competition.name, frozenset(team.id for team in row.teams)]
        if fixture := next((f for f in theirs if f.round == round), theirs[0] if theirs else None):
            theirs.remove(fixture)
            self._moved += round not in ("", fixture.round)
            return round or fixture.round
        if not format_of(ctx, competition).free_play:
            fix = (
                "Take the row out, or run `commish schedule --redraw`, with --legs "
                "if they meet again."
            )
            if competition.name:
                fix = "Take the row out, or see `commish fixture add`."
            message = f"{row} has no fixture left to fill."
            ctx.require([Objection("not_scheduled", message, fix=fix)], row.result.where)
        return round

    def after(self, row: Told, match: Match) -> None:
        """No prize is paid: whatever was won at the time is in the team's own figures."""
        if match.is_tie and match.round == FINAL:
            row.competition.phase = "over"
            if winner := match.winner:
                row.competition.champion = winner.id
                self._ctx.say(f"{winner} are the champions of {row.competition}.")

    def sum_up(self) -> None:
        if self._moved:
            self._ctx.say(
                f"The draw has {count(self._moved, 'of them', 'of them')} in another round. To have "
                "the file's own, `undo` both, and draw with `commish schedule --from FILE`."
            )


def _turn(row: Told) -> tuple[int, int, date]:
    """A sheet may have its latest match at the top."""
    round = row.result.round
    depth = 0 if round == THIRD_PLACE else DEPTHS.get(round, 99)
    return -depth, int(round) if round.isdigit() else 0, row.result.played or date.max


def _settle(ctx: Context, row: Told) -> str | None:
    """The id of the team that went through."""
    result = row.result
    if result.to_play:
        return None
    if row.sides[0].outcome == "draw":
        named = ctx.league.team(result.winner, result.where) if result.winner else None
        if named not in row.teams:
            fix = "Add a column winner, and name the team that went through."
            raise refusal(
                "needs_winner", f"{row} is a knockout match, and level.", fix, result.where
            )
        for side, team in zip(row.sides, row.teams, strict=True):
            side.outcome = "win" if team is named else "loss"
    return next((side.team for side in row.sides if side.outcome == "win"), None)
