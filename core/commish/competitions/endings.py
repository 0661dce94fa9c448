"""Crowning a champion, and paying the prizes."""

from collections.abc import Sequence

from attrs import define

from commish.competitions.bracket import bracket_of
from commish.competitions.cut_offs import level_at, level_groups, settle_line
from commish.competitions.fixtures import open_fixtures
from commish.competitions.schedules import results_in
from commish.competitions.standings import format_of, table_of
from commish.engine.context import Context
from commish.engine.view import View
from commish.formats.words import listed
from commish.hooks import competition as hooks
from commish.model.matches import FINAL, THIRD_PLACE, Match
from commish.model.seasons import Competition, Standing

_PLACES = {1: "first", 2: "second", 3: "third"}


def title_of(competition: Competition) -> str:
    return competition.name or f"season {competition.number}"


def pay_prizes(
    ctx: Context, competition: Competition, order: Sequence[str], first: int = 1
) -> None:
    for place, (id, prize) in enumerate(
        zip(order, competition.prizes[first - 1 :], strict=False), first
    ):
        if id and prize:
            team, name = ctx.league.team(id), competition.trophy or title_of(competition)
            why = f"{name}, {_PLACES.get(place, f'place {place}')} prize"
            ctx.pay(prize, why, to=team)
            ctx.say(f"{why[0].upper()}{why[1:]}: {ctx.money(prize)} for {team}")


def crown(ctx: Context, competition: Competition, order: Sequence[str]) -> None:
    """`order` has the champion, and those behind it who may have a prize."""
    champion = ctx.league.team(order[0])
    competition.phase, competition.champion = "over", champion.id
    ctx.heading(f"{champion} are the champions of {title_of(competition)}!")
    pay_prizes(ctx, competition, order)
    ctx.call(hooks.competition_won, competition, champion)


def _in_order(match: Match) -> list[str]:
    """A team that gave the match up has no prize from it."""
    return [
        side.team for outcome in ("win", "loss") for side in match.sides if side.outcome == outcome
    ]


def after_match(ctx: Context, competition: Competition, match: Match) -> None:
    winner = match.winner
    if match.is_tie and match.round == FINAL and winner:
        crown(ctx, competition, _in_order(match))
        if match.is_final:
            ctx.call(hooks.crowned, ctx.league.season, winner, match)
    elif match.is_tie and match.round == THIRD_PLACE and winner:
        ctx.say(f"{winner} take third place.")
        pay_prizes(ctx, competition, _in_order(match), first=3)
    elif match.is_tie and match.round:
        ctx.say(f"{winner} go through." if winner else "Both teams go out.")
    close_if_over(ctx, competition)


def close_if_over(ctx: Context, competition: Competition) -> None:
    """After anything that may have left nothing to play."""
    if competition.phase == "play-offs":
        _close_bracket(ctx, competition)
    elif competition.name and competition.phase == "regular" and not competition.playoff_teams:
        _close_if_played_out(ctx, competition)
    if competition.champion and competition.third_place:
        _give_third_unopposed(ctx, competition)


def _paid_places(competition: Competition) -> range:
    """First place matters even with no prize."""
    return range(1, max(1, len(competition.prizes)) + 1)


def _close_if_played_out(ctx: Context, competition: Competition) -> None:
    if open_fixtures(ctx, competition) or not format_of(ctx, competition).is_over(ctx, competition):
        return
    # Asking here would hold up the result that has just come in.
    if level := dead_level(ctx, competition):
        names = listed(row.team for row in level)
        ctx.say(f"{competition} is played out, and {names} are dead level.")
        ctx.suggest("competition close", name=competition.name)
    else:
        close_by_table(ctx, competition)


def dead_level(view: View, competition: Competition) -> list[Standing]:
    """The first teams that nothing parts for the title or a prize."""
    table = table_of(view, competition)
    rows, groups = _still_in(table), level_groups(view, competition, table)
    return next(filter(None, (level_at(rows, n, groups) for n in _paid_places(competition))), [])


@define
class ThirdUnopposed:
    given: bool = False


def _give_third_unopposed(ctx: Context, competition: Competition) -> None:
    """Only after the final, since until then a newcomer could take the empty place."""
    third = bracket_of(ctx, competition).third_unopposed
    if third and not competition.state(ThirdUnopposed).given:
        competition.state(ThirdUnopposed).given = True
        ctx.say(f"{ctx.league.names[third]} take third place, with nobody left to play.")
        pay_prizes(ctx, competition, [third], first=3)
        ctx.call(hooks.third_unopposed, competition, ctx.league.team(third))


def _close_bracket(ctx: Context, competition: Competition) -> None:
    winner = bracket_of(ctx, competition).winner
    if winner is None:
        competition.phase = "over"
        ctx.say(f"Nobody is left, so {title_of(competition)} has no champion.")
    elif winner:
        ctx.say(f"{ctx.league.names[winner]} have nobody left to play.")
        crown(ctx, competition, [winner])
        ties = [result for result in results_in(ctx, competition) if result.is_tie]
        if ties and not competition.name:
            last = ctx.league.match(ties[-1].match)
            ctx.call(hooks.crowned, ctx.league.season, ctx.league.team(winner), last)


def _still_in(table: list[Standing]) -> list[Standing]:
    return [row for row in table if not row.retired]


def close_by_table(ctx: Context, competition: Competition) -> list[Standing]:
    """End one that has no knockout. With divisions, the top of the highest is champion."""
    table = table_of(ctx, competition)
    played = any(row.played for row in table)
    for place in _paid_places(competition) if played else ():
        stake = f"{_PLACES.get(place, f'place {place}')} in {title_of(competition)}"
        rows, groups = _still_in(table), level_groups(ctx, competition, table)
        if settle_line(ctx, competition, rows, place, groups, stake) != rows:
            table = table_of(ctx, competition)
    winner = format_of(ctx, competition).winner(ctx, competition, table)
    competition.phase = "over"
    earned = any(row.played for row in table if row.id == winner)
    if winner and (earned or (competition.name and (played or len(competition.entrants) == 1))):
        crown(ctx, competition, [winner, *(r.id for r in _still_in(table) if r.id != winner)])
    elif competition.name:
        ctx.say(f"{competition} has no champion.")
    return table
