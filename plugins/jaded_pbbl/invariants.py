"""What must always hold in a Jaded league."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Founding, Objection, Team, View, hookimpl
from jaded_pbbl.bank import over_the_limit
from jaded_pbbl.market import traded_picks
from jaded_pbbl.market.loans import loans_under_one_coach
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.market.staff import too_many
from jaded_pbbl.mutations import twins
from jaded_pbbl.options import Options
from jaded_pbbl.records import Club, on_the_books, own_players, stars_of, talent


def _impossible_figures(view: View, team: Team) -> Iterator[Objection]:
    """Those that play cannot bring about, and a team file or `adjust` can state."""
    yield from over_the_limit(view, team, team.state(Club).bank)
    most = view.options(Options).max_advances
    for star in stars_of(team):
        if not talent(star).quirks:
            yield Objection(
                "no_quirk", f"{star} of {team} is a Star with no Quirk.", fix="Add one."
            )
        if len(star.advances) > most:
            message = f"{star} of {team} has {len(star.advances)} advances, and may have {most}."
            yield Objection("too_many_advances", message, fix="Correct his `advances`.")


def check_figures(ctx: Context, founding: Founding) -> None:
    """The file's bank, Quirks and advances must be ones that play could have led to."""
    ctx.require(_impossible_figures(ctx, founding.team), founding.roster.where)


@hookimpl(
    codes=[
        "roster_full",
        "position_limit",
        "item_limit",
        "same_mutations",
        "freebooters_only",
        "on_loan",
        "bank_full",
        "no_quirk",
        "too_many_advances",
    ]
)
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    players = on_the_books(view, team)
    yield from tabletop.overfull(view, team, players)
    for item in view.items(team).values():
        yield from too_many(view, team, item)
    for place, player in enumerate(players):
        yield from twins(view, team, player, players[:place])
    for player in own_players(team):
        if tabletop.STAR in player.tags:
            yield Objection("freebooters_only", f"{team} has {player}, a published star, for good.")
        owner = talent(player).owner
        if owner and player not in view.lent_out(view.league.team(owner)):
            yield Objection("on_loan", f"{player} is with {team} on a loan that has ended.")
    yield from _impossible_figures(view, team)


@hookimpl(codes=["same_coach"])
def invariants(view: View) -> Iterator[Objection]:
    names = view.league.names
    for loan in loans_under_one_coach(view):
        message = f"{names[loan.lender]} has a loan out to {names[loan.borrower]}, under one coach."
        yield Objection("same_coach", message, fix="It ends before the borrower's next match.")
    for pick in market_of(view).picks:
        if traded_picks.under_one_coach(view, pick):
            message = (
                f"{names[pick.holder]} holds {traded_picks.title_of(view, pick)}, under one coach."
            )
            yield Objection("same_coach", message, fix="It goes back when the draft begins.")
