"""A screen: the site's own page, with a template of the server's inside it."""

import secrets
import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve, frozen
from flask import Response
from flask_wtf.csrf import generate_csrf
from jinja2 import Environment

from commish import Grid, Match, Refused, View
from commish.display.forms import Field
from commish.display.pages import Story
from commish_web import site
from commish_web.parts import Document, Link
from commish_web.render import environment
from commish_web.serve import offered
from commish_web.serve.controls import Control, control_at_fault
from commish_web.serve.visit import Visit
from commish_web.serve.wording import FAULTS, Wording, label
from commish_web.site_map import SiteMap


def wording(visit: Visit) -> Wording:
    return visit.host.for_rules(Wording.of, visit.league.rules)


def commands_of(visit: Visit) -> offered.Commands:
    """Those that he could run."""

    def look(view: View) -> offered.Commands:
        each = offered.for_people(view.rules, visit.in_charge).items()
        return {name: cls for name, cls in each if visit.may_try(view, cls)}

    return visit.seen(("commands", visit.who, visit.in_charge), look)


def matches_of(visit: Visit) -> list[Match]:
    """Those under way that his own teams are in."""

    def look(view: View) -> list[Match]:
        coach, started = visit.coach, view.league.started_matches()
        return [one for one in started if coach and any(map(coach.runs, one.teams))]

    return visit.seen(("matches", visit.who), look)


def state_of(visit: Visit) -> str:
    """It changes when there is something new for him."""
    state = [job.id for job in visit.pending], [match.id for match in matches_of(visit)]
    return f"{zlib.crc32(repr(state).encode()):x}"


@frozen
class Live:
    """What every served page's templates can ask."""

    visit: Visit
    label = staticmethod(label)
    address = staticmethod(offered.address)

    def csrf(self) -> str:
        return str(generate_csrf())

    def once(self) -> str:
        return secrets.token_hex(8)

    def plain(self, text: str) -> str:
        return wording(self.visit)(text)

    def explained(self, field: Field) -> str:
        return wording(self.visit).about(field)

    def state(self) -> str:
        return state_of(self.visit)

    def menu(self) -> list[Link]:
        visit = self.visit
        if visit.in_charge:
            titles = {"Office": "/office", "Match": "/play", "People": "/people"}
        else:
            titles = {"Home": "/home", "Match": "/play", "My team": "/manage"}
        return [Link(*one) for one in (*titles.items(), ("Actions", "/do"), ("You", "/account"))]

    def actions(self, page: Document) -> list[Link]:
        """What he can do to the thing that a public page shows."""
        visit, (kind, id) = self.visit, page.subject or ("", "")
        if not visit.who or kind not in ("team", "match"):
            return []
        with visit.league.view() as view:
            if kind == "team":
                team = view.league.team(id)
                mine = visit.runs(team) and team.retired is None
                return [Link("Manage this team", f"/manage/{id}")] if mine else []
            match = view.league.match(int(id))
            if match.status == "started" and any(map(visit.runs, match.teams)):
                return [Link("Open the match sheet", f"/sheet/match-{id}")]
        if not visit.in_charge or match.status not in ("played", "forfeited"):
            return []
        void = Link("Take it out", offered.address("void", match=id))
        if match.status == "forfeited":  # it has no report
            return [void]
        return [Link("Correct the report", f"/correct/{id}"), void]


def _jinja(visit: Visit) -> Environment:
    return environment(visit.host.folder, "/")


def screen(visit: Visit, template: str, title: str, lead: str = "", /, **extra: Any) -> Response:
    """`extra` is for the template, but for the reply's `status` and the menu's `section`."""
    rules = visit.league.rules
    closed = rules.settings.coaches.private and not visit.who
    menu, season = visit.seen("menu", lambda view: (site.menu(view), view.league.season.number))
    shared = {"league": rules.settings.name, "season": season, "menu": [] if closed else menu}
    if not lead and (command := title.lower()) in visit.league.rules.commands:
        lead, _, title = map(label, command.partition(" ") if " " in command else ("", "", command))
    page = Document("", title, extra.pop("section", ""), lead)
    text = (
        _jinja(visit)
        .get_template(f"serve/{template}.html")
        .render(shared | {"errors": [], "waivable": []} | extra, page=page, live=Live(visit))
    )
    return Response(text, extra.get("status", 200))


def notice(visit: Visit, title: str, *lines: str, status: int = 200) -> Response:
    return screen(visit, "notice", title, status=status, lines=lines)


def blocks_html(visit: Visit, view: View, blocks: Iterable[Any]) -> str:
    site_map = SiteMap(view)
    blocks = [
        evolve(b, title=wording(visit)(b.title)) if isinstance(b, Grid) else b for b in blocks
    ]
    parts = [
        [(told.text, told.heading) for told in one.lines]
        if isinstance(one, Story)
        else site_map.linked(one)
        for one in blocks
        if one != ""
    ]
    return _jinja(visit).get_template("serve/blocks.html").render(blocks=parts, live=Live(visit))


def refusal_shown(
    visit: Visit, refused: Refused, controls: Sequence[Control] = ()
) -> dict[str, Any]:
    """For `screen`. Each reason is put beside its control too, if it can be told which that is."""
    if not FAULTS.isdisjoint(refused.codes):
        visit.host.log(refused)
    errors = []
    for reason in refused.reasons:
        text = wording(visit).reason(reason, visit.in_charge)
        if control := control_at_fault(controls, reason):
            control.errors.append(text)
            text = f"{control.label}: {text}" if reason.path and not reason.place else text
        errors.append((text, control.name if control else ""))
    return {
        "errors": list(dict.fromkeys(errors)),
        "waivable": refused.waivable if visit.in_charge else [],
        "status": 403 if "not_allowed" in refused.codes else 422,
    }
