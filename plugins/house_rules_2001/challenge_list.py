"""Showing the challenges, and who may challenge whom: in `challenge list`, and on the site."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any

from attrs import define

from commish import (
    Argument,
    Cell,
    Grid,
    LazyPanel,
    Objection,
    OneOf,
    Page,
    Query,
    Team,
    ToDo,
    View,
    hookimpl,
    listed,
)
from house_rules_2001.challenge_rules import (
    LIVE,
    challenges,
    objections_to_challenge,
    overdue,
    teams_of,
    to_the_minute,
)
from house_rules_2001.options import Options

_TEAMS = OneOf(lambda view, _: view.league.names.values())


@define
class ListChallenges(Query):
    """Show this season's challenges, and who may challenge whom. Name a team to see why not."""

    command = "challenge list"
    example = '"Brine Rats"'
    shown_to = "anyone"

    team: Annotated[str | None, Argument("TEAM"), _TEAMS] = None

    def show(self, view: View) -> Page:
        only = view.league.team(self.team) if self.team else None
        issued, pairs, rows = _issued(view, only), [], []
        for team in [only] if only else view.league.teams():
            for other, objections in _opponents(view, team).items():
                why = [objection.message for objection in objections]
                pairs.append(
                    {"team": team.name, "opponent": other.name, "allowed": not why, "reasons": why}
                )
                verdict = "no" if why else "yes"
                rows.append([Cell.team(other), verdict, Cell.several(why, " ")])
        page = Page({"challenges": issued.data, "may_challenge": pairs}, issued.blocks)
        if rows and only:
            title = f"Whom {only} may challenge"
            page.blocks.append(Grid(["Opponent", "May challenge", "Why not"], rows, title))
        elif rows:
            page.blocks.append(Grid(["Team", "May challenge"], _in_short(pairs)))
            page.next.append(view.suggestion("challenge list", team=...))
        if overdue(view):
            page.next.append(view.suggestion("challenge expire"))
        return page


def _in_short(pairs: list[dict[str, Any]]) -> list[list[str]]:
    """A line for each team, naming whichever are fewer: those it may challenge, or may not."""
    rows = []
    for team, group in groupby(pairs, key=lambda pair: pair["team"]):
        theirs = list(group)
        allowed = [pair["opponent"] for pair in theirs if pair["allowed"]]
        barred = [pair["opponent"] for pair in theirs if not pair["allowed"]]
        if not (allowed and barred):
            rows.append([team, "anybody" if allowed else "nobody"])
        elif len(barred) < len(allowed):
            rows.append([team, f"anybody but {listed(barred)}"])
        else:
            rows.append([team, listed(allowed)])
    return rows


def _issued(view: View, only: Team | None = None) -> Page:
    data, rows, late = [], [], overdue(view)
    for one in challenges(view):
        if only and only.id not in (one.challenger, one.challenged, one.opponent):
            continue
        challenger, opponent = teams_of(view, one)
        status = "overdue" if one in late else one.status
        entry = {
            "id": one.id,
            "challenger": challenger.name,
            "challenged": view.league.names[one.challenged],
            "opponent": opponent.name,
            "status": status,
            "deadline": one.deadline,
            "when": one.when,
        }
        data.append(entry)
        between = Cell.several([Cell.team(challenger), Cell.team(opponent)], " v ")
        rows.append([one.id, between, status, to_the_minute(view, one.deadline), one.when])
    columns = ["#", "Challenge", "Status", "Answer by", "To be played"]
    return Page(data, [Grid(columns, rows) if rows else "No challenges yet."])


def _opponents(view: View, team: Team) -> dict[Team, list[Objection]]:
    """Every other team, with the reasons why this one may not challenge it."""
    if not view.options(Options).challenges:
        return {}
    others = (other for other in view.league.teams() if other is not team)
    return {other: list(objections_to_challenge(view, team, other)) for other in others}


@hookimpl
def to_do(view: View, team: Team) -> Iterator[ToDo]:
    for one in challenges(view):
        if one.status not in LIVE or team.id not in (one.challenger, one.opponent):
            continue
        challenger, opponent = teams_of(view, one)
        text = f"{challenger} challenge {opponent}."
        ways = ["withdraw"] if team is challenger else ["forfeit"]
        if one.status == "open":
            text += f" The answer is due by {to_the_minute(view, one.deadline)}."
            ways = ["extend", *ways] if team is challenger else ["accept", "substitute", *ways]
        else:
            text += f" It is on{': ' if one.when else ''}{one.when}."
        yield ToDo(
            text, {way.capitalize(): view.suggestion(f"challenge {way}", id=one.id) for way in ways}
        )


@hookimpl
def site_pages(view: View) -> LazyPanel | None:
    if not view.options(Options).challenges:
        return None
    return LazyPanel("Challenges", lambda: _site_page(view))


def _site_page(view: View) -> list[str | Grid]:
    blocks, rows = _issued(view).blocks, []
    for team in view.league.teams():
        if opponents := _opponents(view, team):
            allowed = (Cell.team(other) for other, why in opponents.items() if not why)
            rows.append([Cell.team(team), Cell.several(allowed, ", ") or "Nobody"])
    if rows:
        blocks.append(Grid(["Team", "May challenge"], rows, "Who may challenge whom"))
    return blocks


@hookimpl
def command_groups() -> dict[str, str]:
    return {"challenge": "Challenge a team to a match, and answer challenges."}
