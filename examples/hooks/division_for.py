"""A team spends its first season in the league among the Rookies, and then joins the Veterans."""

from commish import Competition, Team, hookimpl


@hookimpl
def division_for(competition: Competition, team: Team) -> str | None:
    if competition.name:
        return None
    return "Rookies" if team.founded == competition.number else "Veterans"
