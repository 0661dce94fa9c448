"""The awards that league.toml names, given at a season's end."""

from collections.abc import Iterator

from commish.competitions import tie_breaks
from commish.competitions.standings import Ranking, table_of
from commish.engine.context import Context
from commish.engine.view import View
from commish.formats.words import find_in
from commish.hooks import display
from commish.loading.settings import Award
from commish.model.seasons import Honour, Season

_WHERE = "league.toml, season, awards"


def leader_boards(view: View) -> dict[str, str]:
    return {
        what: title for more in view.call(display.leader_boards) for what, title in more.items()
    }


def _candidates(view: View, season: Season, award: Award) -> Iterator[Honour]:
    table = table_of(view, season)
    rows = [row for row in table if row.played and not row.retired]
    if award.division and season.divisions:
        ids = set(find_in(award.division, season.divisions, "division", _WHERE))
        rows = [row for row in rows if row.id in ids]
    if award.player:
        boards = leader_boards(view)
        names = {title: what for what, title in boards.items()} | {what: what for what in boards}
        what, ids = find_in(award.player, names, "leader board", _WHERE), {row.id for row in rows}
        for team, player, total in view.league.leaders(what, season, ""):
            if team.id in ids:
                yield Honour(award.name, team.id, total, player=player.name)
    else:
        way = find_in(award.team, tie_breaks.available(view.rules), "tie-break", _WHERE)
        figures = way.rate(view, rows, Ranking(view, season).results)
        yield from (Honour(award.name, row.id, figures[row.id]) for row in rows)


def winners(view: View, season: Season) -> list[Honour]:
    """As things stand. Those who are level share the award and split its prize."""
    found = []
    for award in view.rules.settings.season.awards:
        candidates = list(_candidates(view, season, award))
        best = (min if award.lowest else max)((one.figure for one in candidates), default=0)
        sharing = [one for one in candidates if one.figure == best]
        for honour in sharing:
            honour.prize = award.prize // len(sharing)
        found += sharing
    return found


def describe(view: View, honour: Honour) -> str:
    team = view.league.names[honour.team]
    who = f"{honour.player} of {team}" if honour.player else team
    return f"{honour.name}: {who}" + (f", {view.money(honour.prize)}" if honour.prize else "")


def give_awards(ctx: Context, season: Season) -> None:
    season.honours = winners(ctx, season)
    for honour in season.honours:
        ctx.pay(honour.prize, f"award: {honour.name}", to=ctx.league.team(honour.team))
        ctx.say(describe(ctx, honour))
    won = {honour.name for honour in season.honours}
    for award in ctx.rules.settings.season.awards:
        if award.name not in won:
            ctx.say(f"{award.name}: nobody has won it.")
