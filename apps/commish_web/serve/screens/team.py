"""A team's own screen: its players, and all that can be done with its money."""

from flask import Blueprint, redirect
from werkzeug.wrappers import Response

from commish import Action, ShowTeam
from commish.display.forms import describe
from commish.errors import refusal
from commish.formats.words import heading
from commish.loading.commands import Command
from commish.teams.advancement import advance_due
from commish_web.serve import offers
from commish_web.serve.page import commands_of, screen
from commish_web.serve.visit import current
from commish_web.site_map import SiteMap, player_link

routes = Blueprint("team", __name__)
_ON_THE_SCREEN = ("team hire", "team buy", "team improve")


def team_field(cls: type[Command]) -> str | None:
    """The one that names the team that acts."""
    teams = [f.name for f in describe(cls) if f.kind == "team" and f.required and not f.many]
    acts = getattr(cls, "for_coach_of", "") or next(iter(teams), None)
    return acts if acts in teams and issubclass(cls, Action) else None


def player_field(cls: type[Command]) -> str | None:
    """The one that names a player of the team that acts."""
    team = None
    for field in describe(cls):
        team = field.name if field.kind == "team" else team
        if field.kind == "player" and not field.many and team == team_field(cls):
            return field.name
    return None


@routes.get("/manage")
def which() -> Response:
    visit = current()
    visit.must_sign_in()
    with visit.league.view() as view:
        teams = view.league.teams() if visit.in_charge else visit.teams(view)
        if len(teams) == 1:
            return redirect(f"/manage/{teams[0].id}")
        if not teams:
            return redirect("/draft")
        site = SiteMap(view)
        rows = [(team, site.team(team.id), view.money(team.treasury)) for team in teams]
    title = "The teams" if visit.in_charge else "My teams"
    return screen(visit, "teams", title, teams=rows, section="/manage")


@routes.get("/manage/<id>")
def manage(id: str) -> Response:
    visit = current()
    visit.must_sign_in()
    may = commands_of(visit)
    general = {
        name: cls
        for name, cls in may.items()
        if team_field(cls) and name not in _ON_THE_SCREEN and not name.startswith("match ")
    }
    with visit.league.view() as view:
        team, terms = view.league.team(id), view.rules.terms
        if not visit.runs(team):
            raise refusal("not_allowed", f"{team} are for {team.coach} to manage.")
        facts = ShowTeam(team.id).show(view).data
        players = [
            one
            | {"page": player_link(player), "due": advance_due(view, team, player)}
            | {"profile": [(heading(k), n) for k, n in view.rules.written(player.stats).items()]}
            | {"worth": view.money(one["value"])}
            for player, one in zip(team.players, facts["players"], strict=True)
        ]
        shown = {
            "team": team,
            "link": SiteMap(view).team(team.id),
            "figures": [
                ("Treasury", view.money(team.treasury)),
                (terms.value, view.money(facts["value"])),
                (terms.rating, facts["rating"]),
            ],
            "notes": facts["notes"],
            "experience": terms.experience,
            "players": players,
            "positions": list(offers.positions(view, team)) if "team hire" in may else [],
            "items": offers.items(view, team) if "team buy" in may else [],
            "for_players": [
                (name, team_field(cls), field)
                for name, cls in general.items()
                if (field := player_field(cls))
            ],
            "for_team": [(name, team_field(cls)) for name, cls in general.items()],
        }
    return screen(visit, "manage", team.name, team.team_list, section="/manage", **shown)
