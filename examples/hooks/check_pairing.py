"""Two teams from the same list are never drawn against each other."""

from commish import Objection, Team, hookimpl


@hookimpl(codes=["mirror_match"])
def check_pairing(team: Team, opponent: Team) -> Objection | None:
    if team.team_list == opponent.team_list:
        return Objection("mirror_match", f"Both are {team.team_list} teams.")
    return None
