"""Which competition a match counts in, and whether that allows it."""

from collections.abc import Iterator, Sequence
from datetime import date

from commish.competitions.fixtures import open_between, open_fixture, open_fixtures, pairing
from commish.competitions.schedules import drawn
from commish.competitions.standings import format_of
from commish.engine.context import Context, execution_of
from commish.engine.view import View
from commish.errors import Objection, refusal
from commish.formats.words import fold, listed, quoted
from commish.hooks import match as hooks
from commish.model.matches import COMPETITION, FINAL, PLAYOFF, REGULAR, THIRD_PLACE, Match, Side
from commish.model.seasons import Competition
from commish.model.teams import Team

_FRIENDLY = "A friendly (--friendly, or `friendly = true` in a report) stays out of the table."


def competition_of(view: View, match: Match) -> Competition | None:
    if match.stage not in (REGULAR, PLAYOFF, COMPETITION):
        return None
    return view.league.competition(match.competition, match.season)


def open_to(view: View, teams: Sequence[Team]) -> list[Competition]:
    """Those that a match between them could count in: first any with a fixture, the soonest due."""
    with_fixture, free = [], []
    for one in view.league.competitions():
        if fixture := open_fixture(view, teams, one):
            with_fixture.append((fixture.due or date.max, one))
        elif one.phase == "regular" and format_of(view, one).free_play:
            free += [one] if {team.id for team in teams} <= set(one.entrants) else []
    return [one for _, one in sorted(with_fixture, key=lambda pair: pair[0])] + free


def choose(ctx: Context, match: Match, told: str | None, where: str) -> Competition:
    season, past = ctx.league.season, execution_of(ctx).chance.past
    if told is not None:
        return ctx.league.competition(told, where=where)
    if past and (then := past.after(f"match/{match.id}")):
        return ctx.league.competition(then.get("competition"))
    if not season.competitions or len(match.sides) != 2:
        return season
    could = {str(one): one for one in open_to(ctx, match.teams)} or {"": season}
    if len(could) == 1:
        _check_answer_holds(ctx, match, *could.values())
    prompt = f"{match} could count in {listed(could, 'or')}. Which is it?"
    return could[ctx.ask("competition", prompt, list(could))]


def _check_answer_holds(ctx: Context, match: Match, only: Competition) -> None:
    """While it waited, the others may have closed. A result should not count elsewhere by default."""
    run = execution_of(ctx)
    answer = run.chance.answers.get(run.key("competition?"))
    if answer is not None and fold(answer) != fold(str(only)):
        message = f'{match} was to count in "{answer}", and can now count only in {only}.'
        fix = "Use `commish pending cancel`, and enter it again."
        raise refusal("wrong_competition", message, fix)


def place(view: View, match: Match, competition: Competition, round: str = "") -> None:
    """Give a match its stage, and its fixture: the one in `round` if that is open, or else the next."""
    knockout = competition.phase != "regular"
    match.competition = competition.name
    match.stage = COMPETITION if competition.name else PLAYOFF if knockout else REGULAR
    match.needs_winner = knockout or format_of(view, competition).needs_winner
    rounds = [fixture.round for fixture in open_between(view, match.teams, competition)]
    if {round, *rounds} == {FINAL, THIRD_PLACE} and round not in rounds:
        rounds = []  # both semi-finals were reversed, and this match stays the one that it was
    match.round = round if round in rounds else next(iter(rounds), "")


def objections_to_meeting(
    view: View, team: Team, opponent: Team, competition: str | None = None
) -> list[Objection]:
    """Why two teams could not settle a match now, whatever state they are in; by default, in the league."""
    match = Match(
        id=0,
        season=view.league.season.number,
        sides=[Side(team=team.id), Side(team=opponent.id)],
        played=view.now.date(),
        status="forfeited",
    )
    match.find_team = view.league.team
    place(view, match, view.league.competition(competition))
    return view.call(hooks.check_fixture, match)


def objections_to_match(view: View, match: Match) -> Iterator[Objection]:
    competition = competition_of(view, match)
    if competition is None or match.round:
        return
    outside = [t for t in match.teams if t.id not in competition.entrants and t.retired is None]
    if competition.phase == "over" and competition.name:
        yield Objection("competition_over", f"{competition} is over. {_FRIENDLY}")
    elif competition.phase == "over":
        yield Objection(
            "season_over", f"The season is over: run `commish season next`. {_FRIENDLY}"
        )
    elif competition.phase == "play-offs":
        ties = listed(pairing(view, tie) for tie in open_fixtures(view, competition))
        what = f"tie of {competition}" if competition.name else "play-off tie"
        yield Objection("not_in_bracket", f"{match} is no {what}. Open: {ties}. {_FRIENDLY}")
    elif outside and competition.name:
        fix = f"See `commish competition enter {quoted(competition.name)} TEAM`."
        yield Objection("not_entered", f"{listed(outside)}: not in {competition}.", fix=fix)
    elif outside:
        message = f"{listed(outside)}: sitting this season out. {_FRIENDLY}"
        yield Objection(
            "team_resting", message, fix="To return, run `commish team rest TEAM --back`."
        )
    elif not format_of(view, competition).free_play:
        yield Objection("not_scheduled", _why_not_drawn(view, match, competition))


def _why_not_drawn(view: View, match: Match, competition: Competition) -> str:
    ids = [side.team for side in match.sides]
    if len(ids) > 2:
        return f"{match} is not in the draw, which has only matches of two teams."
    if settled := [one.result.match for one in drawn(view, competition, ids) if one.result]:
        return f"{match} is settled already, as match {listed(settled)}. {_FRIENDLY}"
    if competition.name:
        return f"{match} is not in the draw of {competition}. {_FRIENDLY}"
    return (
        f"{match} is not in the draw. To take in a new team, run `commish schedule --redraw`; "
        "for one more game, `commish fixture add`."
    )
