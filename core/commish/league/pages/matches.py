"""Matches, listed and one by one."""

from typing import Any

from attrs import define

from commish.engine.actions import Query
from commish.engine.view import View
from commish.league.matchday import title
from commish.league.pages.competition import leader_boards, score_of
from commish.model.matches import Match, Result
from commish.model.pages import Grid, Page


def _summary(view: View, match: Match) -> dict[str, Any]:
    settled = match.status in ("played", "forfeited")
    order = [side.team for side in match.sides]
    return {
        "id": match.id,
        "season": match.season,
        "stage": match.stage,
        "round": match.round or None,
        "played": match.played,
        "status": match.status,
        "teams": [view.league.names[id] for id in order],
        "scores": [side.score for side in match.sides] if settled else None,
        "outcomes": [side.outcome for side in match.sides] if settled else None,
        "result": score_of(view, Result.of(match), order) if settled else match.status,
    }


@define
class ListMatches(Query):
    """List a season's matches."""

    command = "match list"
    example = '--team "Brine Rats"'

    season: int | None = None
    """An earlier season."""
    team: str | None = None
    """One team's matches only."""

    def show(self, view: View) -> Page:
        season = view.league.season if self.season is None else view.league.season_of(self.season)
        only = view.league.team(self.team).id if self.team else None
        matches = view.league.matches(season.number)
        data = [_summary(view, m) for m in matches if not only or only in (s.team for s in m.sides)]
        rows = [
            [m["id"], m["played"], m["round"] or m["stage"], " v ".join(m["teams"]), m["result"]]
            for m in data
        ]
        grid = Grid(["Match", "Date", "Round", "Teams", "Result"], rows, f"Season {season.number}")
        return Page(data, [grid if rows else "No match has been played yet."])


@define
class ShowMatch(Query):
    """Show one match: its result or its sheet, and what each player did."""

    command = "match show"
    hidden = True

    id: int

    def show(self, view: View) -> Page:
        from commish.league.forms import match_sheet

        match = view.league.match(self.id)
        data = _summary(view, match)
        page = Page(data, [f"{title(match)}, {match.played}: {data['result']}"])
        data["sides"], headings = [], leader_boards(view)
        for team, side in zip(match.teams, match.sides, strict=True):
            absent = {str(view.league.player(team, id)): why for id, why in side.absent.items()}
            players = sorted(side.lineup.values(), key=lambda one: one.number)
            data["sides"].append({"team": team.name, "players": players, "absent": absent})
            kinds = sorted({what for one in players for what in one.tallies} - {"appearances"})
            rows = [
                [one.number, one.name, *(one.tallies.get(what, "") for what in kinds)]
                for one in players
                if one.tallies.keys() & kinds
            ]
            if rows:
                page.blocks.append(
                    Grid(
                        ["#", "Player", *(headings.get(k, k.capitalize()) for k in kinds)],
                        rows,
                        team.name,
                    )
                )
        if match.status == "started":
            data["sheet"] = match_sheet(view, match)
            page.blocks += data["sheet"]
            page.next.append(f"match finish --match {match.id}")
        return page
