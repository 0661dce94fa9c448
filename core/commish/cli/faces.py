"""The commands that deal with files and folders, or that are more than one action or query."""

from datetime import datetime, timedelta
from pathlib import Path

import click

from commish.cli import render
from commish.cli.publishing import write_site
from commish.cli.session import Session, quoted_path
from commish.engine.plugins import Finder
from commish.engine.toml import read_toml
from commish.league.adoption import AdoptTeams
from commish.league.founding import AddTeams
from commish.league.league import League
from commish.league.pages.competition import ShowFixtures, ShowStandings
from commish.league.pages.matches import ShowMatch
from commish.league.pages.rulebook import overrides
from commish.league.past_results import ImportResults, read_results
from commish.league.roster_sheet import read_roster
from commish.league.seasons import DrawSchedule
from commish.model.errors import Objection, Refused
from commish.model.files import TeamFile
from commish.model.pages import Grid, Page
from commish.model.words import listed

_RULES_HELP = "The rule sets, with commas between: one base, then any overlays."
_SEED_HELP = "Fixes the dice. Leave it out in a real league: whoever knows it can foresee them."


def usual_rules() -> list[str]:
    """As the package's metadata gives them, the base first: the core names no plugin."""
    from importlib.metadata import distribution

    points = distribution("commish").entry_points.select(group="commish.demo")
    return [point.value for point in sorted(points, key=lambda point: point.name)]


def _rule_names(typed: str) -> list[str]:
    return [rule.strip() for rule in typed.split(",") if rule.strip()]


@click.command(epilog='init my-league --rules RULE_SET --name "Thursday Night League"')
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--rules", required=True, help=f"{_RULES_HELP} See `commish rules list`.")
@click.option("--name", help="The league's name. The default comes from the folder's.")
@click.option("--seed", type=int, metavar="N", help=_SEED_HELP)
@click.pass_obj
def init(session: Session, folder: Path, rules: str, name: str | None, seed: int | None) -> None:
    """Found a league in a folder."""
    from commish.league.folder import plan

    folder = session.directory / folder
    if session.dry_run:
        composed, _ = plan(folder, _rule_names(rules), name)
        closing = "That was a dry run. Nothing was written."
    else:
        with League.create(folder, _rule_names(rules), name, seed) as league:
            composed = league.rules
        closing = f"Its options are in {folder / 'league.toml'}, each with its meaning."
    taken, settings = overrides(composed), composed.settings
    data = {"id": str(folder), "name": settings.name, "rules": settings.rules, "overrides": taken}
    lists = composed.open_lists
    opening = f"{settings.name} plays by {listed(settings.rules)}."
    page = Page(data, [opening, *taken, closing, f"Team lists: {', '.join(lists)}."])
    session.directory = folder
    page.next = ['team new "Team Name" --list LIST --coach NAME', "team add FILE"]
    session.show(page)


@click.command(epilog="demo demo")
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--rules", help=_RULES_HELP)
@click.option("--seed", type=int, metavar="N", default=1, help="Another number, another season.")
@click.pass_obj
def demo(session: Session, folder: Path, rules: str | None, seed: int) -> None:
    """Make a league with eight teams, a played season and play-offs, to look at."""
    from random import Random

    from commish.simulate.autoplay import Autoplay

    chosen, folder = _rule_names(rules) if rules else usual_rules(), session.directory / folder
    if session.dry_run:
        made = League.in_memory(chosen, seed, {"name": "Demo League"})
    else:
        made = League.create(folder, chosen, "Demo League", seed)
    with made as league:
        began = (session.now or datetime.now().replace(microsecond=0)) - timedelta(weeks=16)
        coaches = Autoplay(league, Random(seed), began)
        coaches.found_teams()
        coaches.play_season()
        with league.view() as view:
            results, champion = (
                view.league.results(),
                view.league.team(view.league.season.champion or ""),
            )
        table, bracket = league.show(ShowStandings()), league.show(ShowFixtures())
    ties = [[row["round"], " v ".join(row["teams"]), row["result"]] for row in bracket.data]
    ties = [tie for tie in ties if isinstance(tie[0], str)]
    data = {"id": str(folder), "rules": chosen, "matches": len(results), "champion": champion.name}
    page = Page(data | {"standings": table.data}, table.blocks)
    page.blocks.insert(1, Grid(["Round", "Tie", "Result"], ties, "Play-offs"))
    if not session.dry_run:
        session.directory = folder
        page.blocks.append(f"The league is in {quoted_path(folder)}. Its results are imagined.")
        site = write_site(session, folder / "site")
        page.data["site"] = site.data["index"]
        page.blocks += site.blocks
        page.next = [f"match show {results[-1].match}", f'team show "{champion}"', "stats"]
    session.show(page)


@click.command("list", epilog="rules list")
@click.pass_obj
def list_rules(session: Session) -> None:
    """List the rule sets that are installed."""
    league, finder = session.league_if_any(helping=True), Finder(session.directory, "installed")
    plugins = {plugin.name: plugin for plugin in (league.rules.plugins[1:] if league else ())}
    broken = []
    for name in sorted(finder.installed.keys() - plugins.keys()):
        try:
            plugins[name] = finder.load(name)
        except Refused as refused:
            broken.append(str(refused))
    data = [
        {
            "name": plugin.name,
            "role": plugin.manifest.role,
            "version": plugin.version,
            "in_force": bool(league and league.rules.has(plugin.name)),
            "about": plugin.about,
        }
        for plugin in sorted(plugins.values(), key=lambda one: (one.manifest.role, one.name))
    ]
    rows = [[r["name"], r["role"], "yes" if r["in_force"] else "", r["about"]] for r in data]
    note = "A league names one base and any overlays. A foundation comes with its base."
    session.show(Page(data, [Grid(["Rule set", "Role", "In force", "About"], rows), note, *broken]))


@click.command("add", epilog="team add anvils.toml rats.toml")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--existing", is_flag=True, help="It has played: take its figures, and charge nothing."
)
@click.option("--name", help="The team's name, in place of the file's.")
@click.option("--coach", help="Its coach, in place of the file's.")
@click.option("--list", help="Its team list, in place of the file's.")
@click.pass_obj
def add_teams(
    session: Session, /, files: tuple[str, ...], existing: bool, **top: str | None
) -> None:
    """Enter teams from TOML or CSV files: all of them, or if any is refused, none.

    \b
    A team file:
      name = "Ashford Anvils"
      coach = "Ann"
      list = "LIST"
      buy = { ITEM = 2 }
      [[players]]
      position = "POSITION"
      count = 11
    """
    action = AdoptTeams if existing else AddTeams
    given = {key: value for key, value in top.items() if value is not None}
    teams = []
    unread: list[Objection] = []
    for file in files:
        try:
            teams.append(_read_team(session, session.path(file), given))
        except Refused as refused:
            unread += refused.reasons
    if unread:
        try:
            if teams:
                session.league.do(action(teams), dry_run=True)
        except Refused as refused:
            unread += refused.reasons
        raise Refused(unread)
    session.report(session.do(action(teams)))


def _read_team(session: Session, path: Path, given: dict[str, str]) -> TeamFile:
    if path.suffix.lower() not in (".csv", ".tsv"):
        return TeamFile.parse(read_toml(path) | given, str(path))
    with session.league.view() as view:
        return read_roster(view, path, given)


@click.command("import", epilog="results import results.csv")
@click.argument("file", metavar="FILE.csv")
@click.option("--again", is_flag=True, help="Count them even if they were imported before.")
@click.pass_obj
def import_results(session: Session, file: str, again: bool) -> None:
    """Put past results in this season's table. No team gains or loses anything else.

    The columns are home, away, home_score and away_score, and optionally home_casualties,
    away_casualties, played (a date) and outcome: played, home_conceded, away_conceded,
    home_forfeit, away_forfeit or double_forfeit.
    """
    session.report(session.do(ImportResults(read_results(session.path(file)), again)))


@click.command("show", epilog="match show 12")
@click.argument("id", type=int)
@click.pass_obj
def show_match(session: Session, id: int) -> None:
    """Show a match: its sheet or its result, and its story die by die."""
    page = session.query(ShowMatch(id))
    entries = [entry for entry in session.league.log(match=id) if entry.undone_by is None]
    story = [told for entry in entries for told in entry.story]
    page.data |= {"entries": [e.id for e in entries], "story": [told.text for told in story]}
    if not session.json and page.data["status"] != "started":
        render.story(story)
        click.echo()
    session.show(page)


@click.command(epilog="schedule --legs 2")
@click.option("--legs", type=int, metavar="N", help="How often each pair meets.")
@click.option("--redraw", is_flag=True, help="Draw it again, for the teams that there are now.")
@click.pass_obj
def schedule(session: Session, legs: int | None, redraw: bool) -> None:
    """Draw the season's round robin; once it is drawn, show it.

    Until it is drawn the season is free play. `commish fixtures` shows and never draws.
    """
    with session.league.view() as view:
        season = view.league.season
    if not redraw and (season.legs or season.phase != "regular") and legs in (None, season.legs):
        session.show(session.query(ShowFixtures()))
        return
    outcome = session.do(DrawSchedule(legs, redraw))
    if not session.dry_run:
        page = session.query(ShowFixtures())
        outcome.data["fixtures"] = page.data
        if not session.json:
            render.blocks(page.blocks)
    session.report(outcome)
