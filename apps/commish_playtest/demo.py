"""A league with a season behind it, to look at."""

from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated

from attrs import define

from commish import Argument, DrawSchedule, Grid, League, Page, ShowStats, ShowTeam
from commish.autoplay.season import Autoplay
from commish.competitions.fixture_list import ShowFixtures
from commish.competitions.pages import ShowStandings
from commish.display.suggestions import quoted_word
from commish.matches.pages import ShowMatch
from commish.tasks.leagues import rule_names, usual_rules
from commish.tasks.session import Session, Task, suggested
from commish_web.commands import Publish
from commish_web.serve.tasks import Invite, Serve

_ROUNDS_PLAYED = 4


@define
class Demo(Task):
    """Make a league with eight teams, a played season and play-offs, to look at."""

    command = "demo"
    example = "demo"
    standalone = True

    folder: Annotated[Path, Argument("DIR")]
    rules: str | None = None
    """The rule sets, with commas between: one base, then any overlays."""
    seed: int = 1
    """Another number, another season."""
    unfinished: bool = False
    """Stop half way through the season, so that there are matches left to play."""

    def perform(self, session: Session) -> Page:
        chosen = rule_names(self.rules) if self.rules else usual_rules()
        folder = session.directory / self.folder
        if session.dry_run:
            made = League.in_memory(chosen, self.seed, {"name": "Demo League"})
        else:
            made = League.create(folder, chosen, "Demo League", self.seed)
        with made as league:
            now = session.now or datetime.now().replace(microsecond=0)
            weeks = _ROUNDS_PLAYED if self.unfinished else 16
            coaches = Autoplay(
                league, Random(self.seed), now - timedelta(weeks=weeks, days=self.unfinished)
            )
            coaches.found_teams()
            if self.unfinished:
                coaches.do(DrawSchedule(start=(coaches.now + timedelta(weeks=1)).date()))
                list(islice(coaches.rounds(), _ROUNDS_PLAYED))
            else:
                coaches.play_season()
            with league.view() as view:
                results = view.league.results()
                fittest = max(view.league.teams(), key=lambda team: len(view.fit_players(team)))
                champion = view.league.names.get(view.league.season.champion or "")
            table, bracket = league.show(ShowStandings()), league.show(ShowFixtures())
        ties = [[row["round"], " v ".join(row["teams"]), row["result"]] for row in bracket.data]
        ties = [tie for tie in ties if isinstance(tie[0], str)]
        data = {"id": str(folder), "rules": chosen, "matches": len(results), "champion": champion}
        page = Page(data | {"standings": table.data}, table.blocks)
        if ties:
            page.blocks.insert(1, Grid(["Round", "Tie", "Result"], ties, "Play-offs"))
        if not session.dry_run:
            session.directory = folder
            site = Publish(Path("site")).perform(session)
            page.data["site"] = site.data["index"]
            left = "" if self.unfinished else " --unfinished leaves matches to play."
            page.blocks += [
                f"The league is in {quoted_word(folder)}. Its results are imagined.",
                *site.blocks,
                "To try it as the commissioner, serve it and open the link that is printed. To be a "
                f"coach, open the link from `coach invite` in a private window.{left}",
            ]
            page.next = [
                suggested(ShowMatch, id=results[-1].match),
                suggested(ShowTeam, team=champion or fittest.name),
            ]
            page.next += [
                suggested(ShowStats),
                suggested(Invite, name=fittest.coach),
                suggested(Serve),
            ]
        return page
