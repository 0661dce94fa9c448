"""The commands that playtest rules."""

from functools import partial
from pathlib import Path
from typing import Annotated

from attrs import Factory, define

from commish import Argument, Between, Objection, Page, Refused, hookimpl
from commish.display.pages import Paragraph
from commish.engine.rules import composition_of
from commish.errors import refusal
from commish.loading.settings import SETTINGS_FILE
from commish.tasks.session import Session, Task, wrong_usage
from commish_playtest.configs import MOST_JOBS, Config, read_config
from commish_playtest.demo import Demo

MOST_CONFIGS = 8


@define
class Simulate(Task):
    """Try rules on many imagined seasons, and compare them. Matches are modelled, not played.

    No league is changed.
    """

    command = "simulate"
    example = "league.toml richer.toml --seasons 1000 --html report.html"
    standalone = True

    configs: Annotated[list[str], Argument("CONFIG")] = Factory(list)
    """A file like league.toml, or a league's folder. With none, it is this league's."""
    seasons: Annotated[int, Between(1, 10_000_000)] = 100
    """How many seasons to play under each. With --years, how many of each year."""
    years: Annotated[int, Between(1, 50)] = 1
    """How many seasons running the same teams play."""
    teams: Annotated[int, Between(2, 64)] = 8
    """How many teams."""
    rounds: Annotated[int, Between(1, 1000)] | None = None
    """How many rounds before the play-offs. The default is the league's round robin."""
    seed: int = 0
    """Another number, other luck."""
    jobs: Annotated[int, Between(1, MOST_JOBS)] | None = None
    """How many processes. The default is one for each core."""
    scheduler: str | None = None
    """Play on the Dask cluster at this address."""
    html: Path | None = None
    """Also write a report with charts."""

    def perform(self, session: Session) -> Page:
        # These bring multiprocessing, Jinja and pygal.
        from commish_playtest import report, summary, workers
        from commish_playtest.season import Plan
        from commish_playtest.study import study

        configs, html = _read(session, self.configs), self.html and session.directory / self.html
        if html:
            report.check_free(html)
        plan = Plan(
            seasons=self.seasons,
            years=self.years,
            teams=self.teams,
            rounds=self.rounds,
            seed=self.seed,
        )
        progress = partial(session.progress, f"Playing {summary.extent(plan)}")
        with workers.hire(self.jobs, self.scheduler) as hired:
            found = study(configs, plan, hired, progress)
        page = summary.page(found, plan)
        if html is None:
            page.blocks.append("For charts, and all that the model assumes, add --html report.html")
        elif session.dry_run:
            page.blocks.append(f"That was a dry run. {html} was not written.")
        else:
            page.blocks.append(report.write(found, plan, html))
        page.blocks = [Paragraph(one) if isinstance(one, str) else one for one in page.blocks]
        return page


@define
class Forecast(Task):
    """Play out the rest of this season many times, for each team's chances.

    Matches are modelled, not played. The league is not changed, and its dice are not used.
    """

    command = "forecast"
    example = "two_for_a_win.toml --seasons 1000"

    configs: Annotated[list[str], Argument("CONFIG")] = Factory(list)
    """Other rules to compare with the league's own: a file like league.toml."""
    seasons: Annotated[int, Between(1, 10_000_000)] = 200
    """How many times to play it out under each."""
    seed: int = 0
    """Another number, other luck."""
    jobs: Annotated[int, Between(1, MOST_JOBS)] | None = None
    """How many processes. The default is one for each core."""
    scheduler: str | None = None
    """Play on the Dask cluster at this address."""
    post: bool = False
    """Show the odds under the league's own rules on its web site."""

    def perform(self, session: Session) -> Page:
        # These bring multiprocessing and the stand-ins.
        from commish.autoplay.snapshot import Snapshot
        from commish_playtest import odds_page, workers
        from commish_playtest.forecast import forecast
        from commish_playtest.posting import Posting

        with session.league.view(session.now) as view:
            if not view.league.season.teams:
                message = f"Season {view.league.season.number} has no teams."
                raise refusal("no_teams", message, "Run `commish team new`.")
            posting = Posting.of(view) if self.post else None
        snapshot, configs = Snapshot.of(session.league, session.now), self._configs(session)
        progress = partial(session.progress, f"Playing {self.seasons:,} seasons")
        with workers.hire(self.jobs, self.scheduler) as hired:
            found = forecast(snapshot, configs, self.seasons, self.seed, hired, progress)
        page = odds_page.page(found, snapshot.season, self.seasons, self.seed)
        if posting:
            own = next(one for one in found if _is_own(one.config, session))
            page.blocks.append(Paragraph(posting.post(own, self.seasons, session.dry_run)))
        return page

    def _configs(self, session: Session) -> list[Config]:
        """The league's own comes first, unless it is named."""
        configs, own = _read(session, self.configs), session.directory / SETTINGS_FILE
        if not any(_is_own(config, session) for config in configs):
            configs.insert(0, read_config(str(own), own))
        base = composition_of(session.league.rules).base
        for config in configs:
            if (other := composition_of(config.rules()).base) != base:
                message = f"{config.typed}: this league's teams play under {base}, not {other}."
                raise refusal("base_changed", message, "`commish simulate` compares bases.")
        return configs


def _is_own(config: Config, session: Session) -> bool:
    return config.path.samefile(session.directory / SETTINGS_FILE)


def _read(session: Session, named: list[str]) -> list[Config]:
    own = session.directory / SETTINGS_FILE
    if len(named) > MOST_CONFIGS:
        raise wrong_usage(f"Compare {MOST_CONFIGS} configurations at most.")
    if not named and not own.is_file():
        raise wrong_usage("There is no league here, so name a configuration.")
    read, faults = [], list[Objection]()
    for typed in named or [str(own)]:
        try:
            read.append(read_config(typed, session.path(typed)))
        except Refused as refused:
            faults += refused.reasons
    if faults:
        raise Refused(faults)
    return read


@hookimpl
def commands() -> list[type[Task]]:
    return [Demo, Forecast, Simulate]
