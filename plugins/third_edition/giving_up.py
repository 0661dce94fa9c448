"""What a team that gives up a match goes without, whichever way it gives up."""

import tabletop_common as tabletop
from commish import Match, Team, View


def gains_nothing(view: View, match: Match, team: Team) -> bool:
    """Whether it conceded or forfeited though it had players enough.

    Such a team has no prize or medals, and no money, fans or MVP from a card.
    """
    if view.rules.predate("0.3.0"):
        return match.status == "forfeited" and team is not match.winner
    if match.side(team).outcome == "forfeit":
        return not tabletop.gives_up_free(view, view.fieldable(team))
    return tabletop.concession_of(view, match, team) is not None
