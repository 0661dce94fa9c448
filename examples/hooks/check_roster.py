"""A new team must spend all but 50,000 of its starting cash."""

from commish import Objection, Team, View, hookimpl


@hookimpl(codes=["unspent_cash"])
def check_roster(view: View, team: Team) -> Objection | None:
    if team.treasury > 50_000:
        fix = f"Spend {view.money(team.treasury - 50_000)} more."
        return Objection("unspent_cash", f"{team} has too much left.", fix=fix)
    return None
