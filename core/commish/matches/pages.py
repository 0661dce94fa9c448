"""Matches, listed and one by one."""

from typing import Any

from attrs import define

from commish.competitions.awards import leader_boards
from commish.competitions.fixture_list import score_of
from commish.competitions.meetings import competition_of
from commish.display.cells import Cell
from commish.display.pages import Grid, Page, Story
from commish.engine.actions import Query
from commish.engine.league_state import documents_of
from commish.engine.view import View
from commish.formats.fields import TeamRef
from commish.matches.lifecycle import title
from commish.matches.sheets import match_sheet
from commish.model.matches import COMPETITION, Match, Result


def _summary(view: View, match: Match) -> dict[str, Any]:
    settled = match.status in ("played", "forfeited")
    order = [side.team for side in match.sides]
    return {
        "id": match.id,
        "season": match.season,
        "stage": match.stage,
        "competition": str(one) if (one := competition_of(view, match)) else None,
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
    shown_to = "anyone"

    season: int | None = None
    """An earlier season."""
    team: TeamRef | None = None
    """One team's matches only."""

    def show(self, view: View) -> Page:
        season = view.league.season if self.season is None else view.league.season_of(self.season)
        only = view.league.team(self.team).id if self.team else None
        matches = view.league.matches(season.number)
        data = [_summary(view, m) for m in matches if not only or only in (s.team for s in m.sides)]
        rows = [
            [
                Cell.match(m["id"]),
                m["played"],
                ", ".join(filter(None, (m["competition"], m["round"])))
                if m["stage"] == COMPETITION
                else m["round"] or m["stage"],
                " v ".join(m["teams"]),
                m["result"],
            ]
            for m in data
        ]
        grid = Grid(["Match", "Date", "Round", "Teams", "Result"], rows, f"Season {season.number}")
        return Page(data, [grid if rows else "No match has been played yet."])


@define
class ShowMatch(Query):
    """Show a match: its sheet or its result, and its story die by die."""

    command = "match show"
    example = "12"
    shown_to = "anyone"

    id: int

    def show(self, view: View) -> Page:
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
            page.next.append(view.suggestion("match finish", match=match.id))
        entries = documents_of(view.league).store.entries_of(match.id)
        story = [told for entry in entries for told in entry.story]
        data |= {"entries": [entry.id for entry in entries], "story": [told.text for told in story]}
        if match.status != "started":
            page.blocks.insert(0, Story(story))
        return page
