"""Nobody may learn a skill that two of his team-mates have already learnt."""

from commish import Advance, Objection, Team, hookimpl


@hookimpl(codes=["skill_stacking"])
def check_advance(team: Team, advance: Advance) -> Objection | None:
    learnt = sum(advance.name in player.advances for player in team.players)
    if advance.kind == "skill" and learnt >= 2:
        return Objection("skill_stacking", f"Two players of {team} have learnt {advance.name}.")
    return None
