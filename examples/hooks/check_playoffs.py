"""The play-offs are not held with an odd number of teams."""

from commish import Objection, Team, hookimpl


@hookimpl(codes=["odd_bracket"])
def check_playoffs(seeds: list[Team]) -> Objection | None:
    if len(seeds) % 2:
        return Objection("odd_bracket", f"{len(seeds)} is odd.", fix="Pass an even --teams.")
    return None
