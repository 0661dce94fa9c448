"""No two Pros of one team have gained the same set of mutations."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Advance, Objection, Player, Team, View, hookimpl
from jaded_pbbl.market.loans import LOAN_ENDED
from jaded_pbbl.records import club_mates, on_the_books, talent


def _gained(view: View, player: Player) -> set[str]:
    """Those that his position is born with do not count."""
    innate = () if view.rules.predate("0.3.0") else tabletop.profile_of(view, player).skills
    learnt = set(player.skills).difference(innate)
    if not learnt or talent(player).star:
        return set()
    return learnt & {row.name for row in view.rows(tabletop.SKILLS) if row.category == "Mutation"}


def twins(
    view: View, team: Team, player: Player, among: list[Player], *more: str
) -> Iterator[Objection]:
    """An objection if one of these Pros has just the mutations that he has, with any `more`."""
    wanted = _gained(view, player).union(more)
    for other in among if wanted else ():
        if other is not player and wanted.issubset(other.skills) and _gained(view, other) == wanted:
            names = " and ".join(sorted(wanted))
            message = (
                f"{team} may have only one Pro whose mutations are {names}, and has {other.name}."
            )
            yield Objection("same_mutations", message)


@hookimpl(codes=["same_mutations"])
def check_advance(view: View, team: Team, player: Player, advance: Advance) -> Iterator[Objection]:
    if advance.category == "Mutation" and not talent(player).star:
        for club, mates in club_mates(view, team, player).items():
            if not view.rules.predate("0.3.0"):
                mates += [other for other in club.players if other.temporary]
            yield from twins(view, club, player, mates, advance.name)


@hookimpl(codes=["same_mutations"])
def check_signing(view: View, team: Team, player: Player, why: str) -> Iterator[Objection]:
    if why != LOAN_ENDED and not view.rules.predate("0.3.0") and _gained(view, player):
        yield from twins(view, team, player, on_the_books(view, team))
