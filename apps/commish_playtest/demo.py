"""A league with a season behind it, to look at."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Annotated

from attrs import define

from commish import Argument, Grid, League, Page, ShowStats, ShowTeam
from commish.autoplay.season import Autoplay
from commish.competitions.fixture_list import ShowFixtures
from commish.competitions.pages import ShowStandings
from commish.display.suggestions import quoted_word
from commish.matches.pages import ShowMatch
from commish.tasks.leagues import rule_names, usual_rules
from commish.tasks.session import Session, Task, suggested
from commish_web.commands import Publish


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

    def perform(self, session: Session) -> Page:
        chosen = rule_names(self.rules) if self.rules else usual_rules()
        folder = session.directory / self.folder
        if session.dry_run:
            made = League.in_memory(chosen, self.seed, {"name": "Demo League"})
        else:
            made = League.create(folder, chosen, "Demo League", self.seed)
        with made as league:
            began = (session.now or datetime.now().replace(microsecond=0)) - timedelta(weeks=16)
            coaches = Autoplay(league, Random(self.seed), began)
            coaches.found_teams()
            coaches.play_season()
            with league.view() as view:
                results = view.league.results()
                champion = view.league.names[view.league.season.champion or ""]
            table, bracket = league.show(ShowStandings()), league.show(ShowFixtures())
        ties = [[row["round"], " v ".join(row["teams"]), row["result"]] for row in bracket.data]
        ties = [tie for tie in ties if isinstance(tie[0], str)]
        data = {"id": str(folder), "rules": chosen, "matches": len(results), "champion": champion}
        page = Page(data | {"standings": table.data}, table.blocks)
        page.blocks.insert(1, Grid(["Round", "Tie", "Result"], ties, "Play-offs"))
        if not session.dry_run:
            session.directory = folder
            site = Publish(Path("site")).perform(session)
            page.data["site"] = site.data["index"]
            page.blocks += [
                f"The league is in {quoted_word(folder)}. Its results are imagined.",
                *site.blocks,
            ]
            page.next = [
                suggested(ShowMatch, id=results[-1].match),
                suggested(ShowTeam, team=champion),
            ]
            page.next.append(suggested(ShowStats))
        return page
