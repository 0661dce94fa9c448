"""Founding a league, and what it could play by."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Annotated

from attrs import define

from commish.display.pages import Grid, Page
from commish.errors import Refused
from commish.formats.fields import Argument, Flag
from commish.formats.words import listed
from commish.league import League
from commish.loading.finder import DISTRIBUTION, Finder
from commish.loading.settings import SETTINGS_FILE
from commish.new_league import plan_league
from commish.rulebook.pages import overrides
from commish.tasks.session import Session, Task, suggested
from commish.teams.founding import AddTeams, NewTeam


def usual_rules() -> list[str]:
    """As the package's metadata gives them, the base first: the core names no plugin."""
    points = distribution(DISTRIBUTION).entry_points.select(group="commish.demo")
    return [point.value for point in sorted(points, key=lambda point: point.name)]


def rule_names(typed: str) -> list[str]:
    return [rule.strip() for rule in typed.split(",") if rule.strip()]


@define
class Init(Task):
    """Found a league in a folder."""

    command = "init"
    example = 'my-league --rules RULE_SET --name "Thursday Night League"'
    standalone = True

    folder: Annotated[Path, Argument("DIR")]
    rules: Annotated[str, Flag("--rules")]
    """The rule sets, with commas between: one base, then any overlays. See `commish rules list`."""
    name: str | None = None
    """The league's name. The default comes from the folder's."""
    seed: int | None = None
    """Fixes the dice. Leave it out in a real league: whoever knows it can foresee them."""

    def perform(self, session: Session) -> Page:
        folder = session.directory = session.directory / self.folder
        if session.dry_run:
            rules, _ = plan_league(folder, rule_names(self.rules), self.name)
            closing = "That was a dry run. Nothing was written."
        else:
            with League.create(folder, rule_names(self.rules), self.name, self.seed) as league:
                rules = league.rules
            closing = f"Its options are in {folder / SETTINGS_FILE}, each with its meaning."
        taken, settings = overrides(rules), rules.settings
        data = {
            "id": str(folder),
            "name": settings.name,
            "rules": settings.rules,
            "overrides": taken,
        }
        opening = f"{settings.name} plays by {listed(settings.rules)}."
        page = Page(data, [opening, *taken, closing, f"Team lists: {', '.join(rules.open_lists)}."])
        page.next = [
            suggested(NewTeam, name="Team Name", team_list=..., coach=...),
            suggested(AddTeams),
        ]
        return page


@define
class ListRules(Task):
    """List the rule sets that are installed."""

    command = "rules list"
    standalone = True

    def perform(self, session: Session) -> Page:
        league, finder = session.league_if_sound(), Finder(session.directory, "installed")
        plugins = {plugin.name: plugin for plugin in (league.rules.plugins[1:] if league else ())}
        in_force, broken = set(plugins), []
        for name in sorted(finder.installed.keys() - in_force):
            try:
                plugins[name] = finder.load(name)
            except Refused as refused:
                broken.append(str(refused))
        data = [
            {"name": one.name, "role": one.manifest.role, "version": one.version}
            | {"in_force": one.name in in_force, "about": one.about}
            for one in sorted(plugins.values(), key=lambda one: (one.manifest.role, one.name))
        ]
        rows = [[r["name"], r["role"], "yes" if r["in_force"] else "", r["about"]] for r in data]
        note = "A league names one base and any overlays. A foundation comes with its base."
        return Page(data, [Grid(["Rule set", "Role", "In force", "About"], rows), note, *broken])
