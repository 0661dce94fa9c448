"""Showing the challenges, and who may challenge whom: in `challenge list`, and on the site."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

from attrs import define

from commish import Argument, Grid, Page, Panel, Query, Team, View, hookimpl
from house_rules_2001.challenge_rules import (
    challenges,
    objections_to_challenge,
    overdue,
    to_the_minute,
)
from house_rules_2001.options import Options


@define
class ListChallenges(Query):
    """Show this season's challenges, and who may challenge whom."""

    command = "challenge list"
    example = '"Brine Rats"'

    team: Annotated[str | None, Argument("TEAM")] = None

    def show(self, view: View) -> Page:
        names, late = view.league.names, overdue(view)
        only = view.league.team(self.team) if self.team else None
        issued, rows = [], []
        for one in challenges(view):
            if only and only.id not in (one.challenger, one.challenged, one.opponent):
                continue
            status = "overdue" if one in late else one.status
            entry = {
                "id": one.id,
                "challenger": names[one.challenger],
                "challenged": names[one.challenged],
                "opponent": names[one.opponent],
                "status": status,
                "deadline": one.deadline,
                "when": one.when,
            }
            issued.append(entry)
            between = f"{names[one.challenger]} v {names[one.opponent]}"
            rows.append([one.id, between, status, to_the_minute(one.deadline), one.when])
        pairs = list(_pairs(view, [only] if only else view.league.teams()))
        page = Page({"challenges": issued, "may_challenge": pairs})
        columns = ["#", "Challenge", "Status", "Answer by", "To be played"]
        page.blocks.append(Grid(columns, rows) if rows else "No challenges yet.")
        if pairs:
            rows = [
                [p["team"], p["opponent"], "yes" if p["allowed"] else "no", " ".join(p["reasons"])]
                for p in pairs
            ]
            page.blocks.append(Grid(["Team", "Opponent", "May challenge", "Why not"], rows))
        if late:
            page.next.append("challenge expire")
        return page


def _pairs(view: View, teams: list[Team]) -> Iterator[dict[str, Any]]:
    if not view.options(Options).challenges:
        return
    for team, other in product(teams, view.league.teams()):
        if other is not team:
            why = [objection.message for objection in objections_to_challenge(view, team, other)]
            yield {"team": team.name, "opponent": other.name, "allowed": not why, "reasons": why}


@hookimpl
def site_pages(view: View) -> Panel | None:
    if not view.options(Options).challenges:
        return None
    page = ListChallenges().show(view)
    open_to: dict[str, list[str]] = {}
    for pair in page.data["may_challenge"]:
        others = open_to.setdefault(pair["team"], [])
        if pair["allowed"]:
            others.append(pair["opponent"])
    blocks = [page.blocks[0]]
    if rows := [[team, ", ".join(others) or "Nobody"] for team, others in open_to.items()]:
        blocks.append(Grid(["Team", "May challenge"], rows, "Who may challenge whom"))
    return Panel("Challenges", blocks)
