"""The challenges, on the league's web site."""

from commish import Grid, Panel, View, hookimpl
from house_rules_2001.challenges import ListChallenges
from house_rules_2001.options import Options


@hookimpl
def site_pages(view: View) -> Panel | None:
    if not view.options(Options).challenges:
        return None
    page = ListChallenges().show(view)
    open_to: dict[str, list[str]] = {}
    for pair in page.data["may_challenge"]:
        open_to.setdefault(pair["team"], []).extend([pair["opponent"]] * pair["allowed"])
    rows = [[team, ", ".join(others) or "Nobody"] for team, others in open_to.items()]
    who = Grid(["Team", "May challenge"], rows, "Who may challenge whom")
    return Panel("Challenges", [page.blocks[0], *[who] * bool(rows)])
