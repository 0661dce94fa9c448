"""Drafting a team, with the budget and the rules' objections in view."""

from collections.abc import Iterator
from typing import Any

from attrs import define, evolve
from flask import Blueprint, request
from werkzeug.wrappers import Response

from commish import AddTeams, Item, Objection, Position, Recruit, Refused, Team, TeamFile, View
from commish.display.forms import Field
from commish.engine.permissions import not_allowed
from commish.engine.rules import composition_of
from commish.hooks import income
from commish.teams.settings import free_assets, suggest_roster
from commish_web.serve import offers
from commish_web.serve.acting import act
from commish_web.serve.controls import Control, Typed, controls_for, may_give
from commish_web.serve.offers import Offer
from commish_web.serve.page import commands_of, refusal_shown, screen
from commish_web.serve.reading import read
from commish_web.serve.screens.commands import session_for
from commish_web.serve.visit import Visit, current

routes = Blueprint("draft", __name__)
_MOST = 40
"""Of anything, and of players in all. No rules allow so many."""


@routes.route("/draft", methods=["GET", "POST"])
def draft() -> Response:
    visit = current()
    visit.must_sign_in()
    if AddTeams.command not in commands_of(visit):
        raise not_allowed("enter a team in this league")
    with visit.league.view() as view:
        if "list" not in request.args:
            lists = [view.rules.team_list(name) for name in view.rules.open_lists]
            return screen(visit, "lists", "Draft a team", "Choose a list", lists=lists)
        plan = _Draft.of(visit, view, request.args["list"], Typed(request.form))
        if "_suggested" in request.form:
            plan.take_suggestion(view)
        shown = plan.shown(view)
    entering = "_enter" in request.form
    if plan.squad or entering:
        try:
            session, action = session_for(visit, plan.typed), AddTeams([plan.roster(entering)])
            if entering:
                return act(visit, "A new team", lambda: session.do(action))
            session.dry_run = True
            with visit.writing():
                shown["legal"] = bool(session.do(action))
        except Refused as refused:
            # Their places and fixes are those of a team file.
            causes = Refused(evolve(one, fix="", place="") for one in refused.reasons)
            shown |= refusal_shown(visit, causes, shown["controls"])
            shown["status"] = shown["status"] if entering else 200
    return screen(visit, "draft", f"Draft: {plan.team.team_list}", section="/manage", **shown)


@define
class _Draft:
    visit: Visit
    team: Team
    """As it would be before it spent anything."""
    typed: Typed
    positions: list[tuple[str, list[Offer]]]
    items: list[Offer]
    team_keys: list[Field]
    player_keys: list[Field]

    @classmethod
    def of(cls, visit: Visit, view: View, team_list: str, typed: Typed) -> "_Draft":
        coach = visit.bound.name if visit.bound else ""
        team = Team(id="", name="", coach=coach, team_list=view.rules.team_list(team_list).name)
        team.treasury = view.call(income.starting_cash, team).total
        team.assets = dict(free_assets(view, team))
        keys = composition_of(view.rules).keys
        top, each = (
            [one for one in keys.added(place) if may_give(view, one, visit.in_charge)]
            for place in ("team", "team.player")
        )
        positions = list(offers.positions(view, team, founding=True))
        return cls(visit, team, typed, positions, offers.items(view, team, True), top, each)

    def count(self, offer: Offer) -> int:
        text = self.typed.get(f"n.{offer.key}", "").strip()
        return min(int(text), _MOST) if text.isascii() and text.isdigit() and len(text) < 6 else 0

    @property
    def chosen(self) -> list[str]:
        return [one.key for _, each in self.positions for one in each if self.count(one)]

    @property
    def squad(self) -> list[tuple[str, Position]]:
        """Each player, with what the names of his controls begin with."""
        found = [
            (f"{one.key}.{place}.", one.what)
            for _, each in self.positions
            for one in each
            for place in range(self.count(one))
            if isinstance(one.what, Position)
        ]
        return found[:_MOST]

    def take_suggestion(self, view: View) -> None:
        for name in [name for name in self.typed if name.startswith("n.")]:
            del self.typed[name]
        roster = TeamFile("", "", self.team.team_list)
        suggest_roster(view, self.team, roster)
        for recruit in roster.players:
            position = view.position(self.team, recruit.position, recruit.from_list)
            name = f"n.{position.team_list}/{position.name}"
            self.typed[name] = str(int(self.typed.get(name, 0)) + recruit.count)
        for key, number in roster.buy.items():
            self.typed[f"n.{view.item(self.team, key).key}"] = str(number)

    def roster(self, entering: bool) -> TeamFile:
        """While he is only trying it out, it need have no name."""
        given = {
            "name": self.typed.get("name", ""),
            "coach": self.team.coach or self.typed.get("coach", ""),
        }
        blank = [key for key, value in given.items() if not value.strip()]
        if blank and entering:
            raise Refused(
                Objection("bad_value", "This has to be filled in.", path=(key,)) for key in blank
            )
        given |= {key: {"name": "The new team", "coach": "Its coach"}[key] for key in blank}
        roster = TeamFile(given["name"], given["coach"], self.team.team_list)
        roster.extra, roster.players = read(self.team_keys, self.typed), list(self._recruits())
        roster.buy = {one.key: n for one in self.items if (n := self.count(one))}
        return roster

    def _recruits(self) -> Iterator[Recruit]:
        for prefix, position in self.squad:
            name = self.typed.get(f"{prefix}name", "").strip() or None
            ally = None if position.team_list == self.team.team_list else position.team_list
            extra = read(self.player_keys, self.typed, prefix)
            yield Recruit(position.name, name, from_list=ally, extra=extra)

    def shown(self, view: View) -> dict[str, Any]:
        everything = [*(one for _, each in self.positions for one in each), *self.items]
        left = self.team.treasury - sum(one.price * self.count(one) for one in everything)
        names = ["name"] if self.team.coach else ["name", "coach"]
        fields = [Field(name=name, kind="text", owner=Item, required=True) for name in names]
        controls: list[Control] = controls_for(
            view, [*fields, *self.team_keys], self.typed, self.team
        )
        controls[0].caption = "The team's name"
        return {
            "plan": self,
            "typed": self.typed,
            "controls": [one for one in controls if one.options or not one.open],
            "left": view.money(left),
            "over": left < 0,
            "pattern": view.rules.terms.money.format(1000).replace("1,000", "#"),
            "legal": False,
            "squad": [
                (
                    prefix,
                    position,
                    controls_for(view, self.player_keys, self.typed, self.team, prefix),
                )
                for prefix, position in self.squad
            ],
        }
