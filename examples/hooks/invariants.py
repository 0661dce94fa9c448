"""There is only one of each star, so `rules check` names any who is on two rosters."""

from collections import Counter
from collections.abc import Iterator

from commish import Objection, View, hookimpl


@hookimpl(codes=["shared_star"])
def invariants(view: View) -> Iterator[Objection]:
    players = (player for team in view.league.teams() for player in team.players)
    stars = Counter(one.position for one in players if "star" in one.tags and not one.temporary)
    for star, teams in stars.items():
        if teams > 1:
            yield Objection(
                "shared_star", f"{star} plays for {teams} teams.", fix="Fire him from one."
            )
