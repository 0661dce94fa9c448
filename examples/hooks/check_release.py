"""A coach may not fire a player if that would leave him fewer than eleven."""

from commish import Objection, Team, hookimpl


@hookimpl(codes=["keep_eleven"])
def check_release(team: Team, why: str) -> Objection | None:
    if why == "fired" and len(team.players) <= 11:
        return Objection("keep_eleven", f"{team} must keep eleven players.", fix="Hire one first.")
    return None
