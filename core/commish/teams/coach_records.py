"""What each coach has done. It is worked out from the results, and so follows any correction."""

from collections import Counter, defaultdict
from itertools import combinations

from attrs import Factory, define

from commish.engine.context import Context
from commish.engine.league_state import COACHES, documents_of
from commish.engine.view import View
from commish.formats.words import fold
from commish.model.coaches import Coach, CoachBook, Spell
from commish.model.matches import FRIENDLY, Result, Showing
from commish.model.teams import Team

_WORTH = {"win": 2, "draw": 1}


@define
class Tally:
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    score_for: int = 0
    score_against: int = 0

    def add(self, side: Showing, against: int, lead: int) -> None:
        """`lead` is above 0 for a win, and below for a loss."""
        self.played += 1
        self.won += lead > 0
        self.drawn += lead == 0
        self.lost += lead < 0
        self.score_for += side.score
        self.score_against += against


@define
class Career:
    coach: Coach
    elo: float
    total: Tally = Factory(Tally)
    teams: dict[str, Tally] = Factory(lambda: defaultdict(Tally))
    """By id, those that he has handed over included."""
    seasons: dict[int, Tally] = Factory(lambda: defaultdict(Tally))
    against: dict[str, Tally] = Factory(lambda: defaultdict(Tally))
    """By the other coach's id."""
    titles: list[tuple[int, str, str]] = Factory(list)
    """Each with its season, its competition and the id of his team."""


def coach_book(view: View) -> CoachBook:
    return documents_of(view.league).get_or_blank(COACHES, CoachBook)


def on_record(ctx: Context, coach: Coach) -> Coach:
    """His stored record, which outlasts his name and his teams."""
    book = coach_book(ctx)
    if all(one.id != coach.id for one in book.coaches):
        book.coaches.append(coach)
    return next(one for one in book.coaches if one.id == coach.id)


def hand_over(ctx: Context, team: Team) -> None:
    """Before a team passes to another coach, so that its results so far stay this one's."""
    played, spells = len(ctx.league.results(team=team)), coach_book(ctx).spells.get(team.id, [])
    if played > max((spell.results for spell in spells), default=0):
        coach = on_record(ctx, ctx.league.coach(team))
        coach_book(ctx).spells[team.id] = [*spells, Spell(coach.id, played)]


def careers(view: View) -> dict[str, Career]:
    """By id. Friendlies are left out, and only a game that was played moves Elo."""
    book, settings = coach_book(view), view.rules.settings.coaches
    found = {coach.id: Career(coach, settings.elo_start) for coach in view.league.coaches()}
    by_name = {fold(one.coach.name): one for one in found.values()}
    present = {team.id: by_name[fold(team.coach)] for team in view.league.teams(retired=True)}
    for id, career in present.items():
        career.teams[id] = Tally()
    games, last_led = Counter[str](), dict[tuple[int, str, str], Career]()

    def in_charge(team: str) -> Career:
        spell = next((s for s in book.spells.get(team, ()) if games[team] <= s.results), None)
        return found[book.merged.get(spell.coach, spell.coach)] if spell else present[team]

    for result in view.league.results():
        games.update(result.teams)
        if result.stage != FRIENDLY:
            led = [in_charge(side.team) for side in result.sides]
            _count(result, led)
            _rate(result, led, settings.elo_k)
            for side, career in zip(result.sides, led, strict=True):
                last_led[result.season, result.competition, side.team] = career
    for number in range(1, view.league.season.number + 1):
        for one in view.league.competitions(number):
            if one.champion:
                career = last_led.get((number, one.name, one.champion), present[one.champion])
                career.titles.append((number, one.trophy or str(one), one.champion))
    return found


def _lead(side: Showing, other: Showing) -> int:
    return _WORTH.get(side.outcome, 0) - _WORTH.get(other.outcome, 0)


def _count(result: Result, led: list[Career]) -> None:
    for side, career in zip(result.sides, led, strict=True):
        against = max(other.score for other in result.sides if other is not side)
        for tally in (career.total, career.teams[side.team], career.seasons[result.season]):
            tally.add(side, against, _WORTH.get(side.outcome, 0) - 1)
        for other, rival in zip(result.sides, led, strict=True):
            if rival is not career:
                neither = len(led) == 2 and side.outcome not in _WORTH  # both may have forfeited
                career.against[rival.coach.id].add(
                    side, other.score, -1 if neither else _lead(side, other)
                )


def _rate(result: Result, led: list[Career], most: int) -> None:
    """A game of several is a game between each two of them, at a share of the stake."""
    if result.forfeited:
        return
    before, stake = [career.elo for career in led], most / (len(led) - 1)
    for i, j in combinations(range(len(led)), 2):
        expected = 1 / (1 + 10 ** ((before[j] - before[i]) / 400))
        lead = _lead(result.sides[i], result.sides[j])
        change = stake * ((1 if lead > 0 else 0 if lead < 0 else 0.5) - expected)
        led[i].elo += change
        led[j].elo -= change
