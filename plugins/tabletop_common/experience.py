"""What the players did in a match: their records, the Most Valuable Players and experience."""

from collections.abc import Iterator

from commish import (
    Context,
    Line,
    Lines,
    Match,
    Objection,
    Player,
    Refused,
    Team,
    View,
    award_experience,
    hookimpl,
)
from tabletop_common import hooks
from tabletop_common.concessions import concession_of, excuse_concession
from tabletop_common.lists import STAR
from tabletop_common.options import TabletopOptions
from tabletop_common.reports import FEATS, FeatKeys, TeamKeys


def record_report(ctx: Context, match: Match) -> None:
    """What each player did goes on his record, and a concession may be excused."""
    for team in match.teams:
        side, report = match.side(team), match.report_of(team)
        side.tallies["casualties"] = report.keys(TeamKeys).other_casualties
        for line in report.players:
            if line.id in side.lineup:
                feats = line.keys(FeatKeys)
                side.tallies["casualties"] += feats.casualties
                player = team.player(line.id)
                for feat in FEATS:
                    if number := getattr(feats, feat):
                        side.credit(player, feat, number)
    excuse_concession(ctx, match)


def gains_experience(view: View, team: Team, player: Player) -> bool:
    verdict = view.call(hooks.earns_experience, team, player)
    return STAR not in player.tags if verdict is None else verdict


def mvps_due(view: View, match: Match, team: Team) -> int:
    if concession_of(view, match, team):
        return 0
    due = view.call(hooks.mvps, match, team).total
    terms = concession_of(view, match, opponent := match.opponent(team))
    if terms and terms.mvps_to_opponent:
        due += view.call(hooks.mvps, match, opponent).total
    return due


def _candidates(view: View, match: Match, team: Team) -> list[Player]:
    lineup = view.league.lineup(match, team)
    return [p for p in lineup if view.call(hooks.may_be_mvp, match, team, p) is not False]


def not_mvp(view: View, match: Match, team: Team, player: Player) -> str:
    """The sentence that turns down one who is no candidate."""
    why: str | None = "he did not play in it"
    if player.id in match.side(team).lineup:
        why = view.call(hooks.why_not_mvp, match, team, player)
    elif absence := match.side(team).absent.get(player.id):
        why = f"he is out of it ({absence})"
    return f"{player} cannot be MVP of this match{f': {why}' if why else ''}."


def _reported_mvps(match: Match, team: Team) -> tuple[int, ...]:
    numbers = match.report_of(team).keys(TeamKeys).mvp
    return numbers if isinstance(numbers, tuple) else (numbers,)


def award_mvps(ctx: Context, match: Match, team: Team) -> None:
    candidates, due = _candidates(ctx, match, team), mvps_due(ctx, match, team)
    reported = _reported_mvps(match, team)
    if len(reported) > due:
        message = f"`mvp` names {len(reported)}, and {team} gets {due} in this match."
        ctx.refuse("too_many_mvps", message, "Correct it.", match.report_of(team).where)
    if not candidates:
        return
    for award in range(due):
        if award < len(reported):
            how = ", as reported"
            named = (p for p in candidates if p.number == reported[award])
            player = next(named, None) or team.player(reported[award])  # `bad_mvp` was waived
        else:
            chosen = ctx.call(hooks.choose_mvp, match, team, candidates)
            how, player = "", chosen or ctx.pick("mvp", candidates, team)
        match.side(team).credit(player, "mvps")
        ctx.say(f"MVP for {team}: {player}{how}")


def allocate_experience(ctx: Context, match: Match, team: Team) -> dict[Player, Lines]:
    """Draw a team's MVPs and give each player what he earned."""
    award_mvps(ctx, match, team)
    earners = [p for p in ctx.league.lineup(match, team) if gains_experience(ctx, team, p)]
    return {player: award_experience(ctx, match, team, player) for player in earners}


def tell_experience(ctx: Context, player: Player, earned: Lines) -> None:
    if not ctx.watched:
        return
    working, word = ctx.working(earned, money=False), ctx.rules.terms.experience
    ctx.say(f"{word} for {player}: {working}, making {player.experience}")


@hookimpl(codes=["mvp"])
def mvps() -> Line:
    return Line("mvp", 1)


@hookimpl(codes=["touchdowns", "completions", "interceptions", "casualties", "mvps"])
def experience(ctx: Context, match: Match, team: Team, player: Player) -> Iterator[Line]:
    side = match.side(team)
    if player.id not in side.lineup or side.lineup[player.id].tallies.keys() <= {"appearances"}:
        return
    options = ctx.options(TabletopOptions)
    for tally, name, award in (
        ("touchdowns", "touchdown", options.touchdown_award),
        ("completions", "completion", options.completion_award),
        ("interceptions", "interception", options.interception_award),
        ("casualties", "casualty", options.casualty_award),
        ("mvps", "MVP", options.mvp_award),
    ):
        if times := side.tally(player, tally):
            yield Line(name if times == 1 else f"{name} x{times}", times * award, tally)


@hookimpl(codes=["bad_mvp"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    for team in match.teams:
        where = f"{match.report_of(team).where}, mvp"
        for number in _reported_mvps(match, team):
            if match.lining_up and all(player.number != number for player in team.players):
                continue
            try:
                if team.player(number, where) not in _candidates(view, match, team):
                    message = not_mvp(view, match, team, team.player(number))
                    yield Objection("bad_mvp", message, place=where, fix="Draw again.")
            except Refused as refused:
                yield from refused.reasons
