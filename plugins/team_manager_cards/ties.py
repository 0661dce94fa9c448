"""Breaking ties: in a game that is level on fans, and in the table."""

from collections.abc import Iterator

from commish import Context, Match, Objection, Team, TieBreak, View, hookimpl, listed
from team_manager_cards.haul import POINTS, CardKeys


def _cards_won(match: Match, team: Team) -> int:
    return sum(getattr(match.report_of(team).keys(CardKeys), kind) for kind in POINTS)


def _most_cards(match: Match, level: list[Team]) -> list[Team]:
    most = max(_cards_won(match, team) for team in level)
    return [team for team in level if _cards_won(match, team) == most]


@hookimpl
def settle_draw(ctx: Context, match: Match, level: list[Team]) -> Team | None:
    best = _most_cards(match, level)
    if len(best) == 1:
        ctx.say(f"Level on fans, {best[0]} win with the most cards: {_cards_won(match, best[0])}")
        return best[0]
    if not match.needs_winner:
        return None
    lot = ctx.pick("lots", best)
    prompt = f"They are level on fans and on cards. Who wins? Drawing lots gives {lot}."
    winner = ctx.ask("winner", prompt, list(dict.fromkeys([lot, *best])))
    how = ", by lot" if winner is lot else ""
    ctx.say(f"Level on fans and cards: the commissioner gives it to {winner}{how}")
    return winner


@hookimpl(codes=["wrong_winner"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    """The commissioner decides only among those who are level on cards as well."""
    if not (match.report and match.report.winner and match.needs_winner):
        return
    named = view.league.team(match.report.winner, f"{match.report.where}, winner")
    fans = {t: match.report_of(t).score for t in match.teams if not match.report_of(t).conceded}
    level = [team for team in fans if fans[team] == max(fans.values())]
    if named in level and named not in (best := _most_cards(match, level)):
        message = f"{listed(best)} won more cards than {named}, which decides when fans are level."
        fix = "Take `winner` out, or correct the cards."
        yield Objection("wrong_winner", message, place=match.report.where, fix=fix)


@hookimpl
def tie_breaks() -> TieBreak:
    return TieBreak(
        "win_share",
        "the share of games won",
        lambda _, rows, __: {
            row.id: row.won / max(1, row.won + row.drawn + row.lost) for row in rows
        },
    )
