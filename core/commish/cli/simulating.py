"""The command that playtests rules."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from commish.cli.session import Session
from commish.engine import settings
from commish.model.errors import Objection, Refused

MOST_CONFIGS = 8


@click.command(epilog="simulate league.toml richer.toml --seasons 1000 --html report.html")
@click.argument("configs", metavar="[CONFIG...]", nargs=-1)
@click.option(
    "--seasons",
    type=click.IntRange(1, 10_000_000),
    metavar="N",
    default=100,
    help="How many seasons to play under each. The default is 100.",
)
@click.option(
    "--teams",
    type=click.IntRange(2, 64),
    metavar="N",
    default=8,
    help="How many teams. The default is 8.",
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="How many rounds before the play-offs. The default is the league's round robin.",
)
@click.option("--seed", type=int, metavar="N", default=0, help="Another number, other luck.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 61),
    metavar="N",
    help="How many processes. The default is one for each core.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
@click.option("--html", metavar="FILE", type=Path, help="Also write a report with charts.")
@click.pass_obj
def simulate(
    session: Session,
    configs: tuple[str, ...],
    seasons: int,
    teams: int,
    rounds: int | None,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    html: Path | None,
) -> None:
    """Try rules on many imagined seasons, and compare them. Matches are modelled, not played.

    Each CONFIG is a file like league.toml, or a league's folder. With none, it is this league's.
    No league is changed.
    """
    from commish.simulate import summary, workers
    from commish.simulate.configs import read_config
    from commish.simulate.season import Plan
    from commish.simulate.study import study

    if len(configs) > MOST_CONFIGS:
        raise click.UsageError(f"Compare {MOST_CONFIGS} configurations at most")
    if not configs and not (session.directory / settings.FILE).is_file():
        raise click.UsageError("There is no league here, so name a configuration")
    read, faults = [], list[Objection]()
    for typed in configs or [str(session.directory / settings.FILE)]:
        try:
            read.append(read_config(typed, session.path(typed)))
        except Refused as refused:
            faults += refused.reasons
    if faults:
        raise Refused(faults)
    if html:
        from commish.site import playtest

        playtest.check_free(html := session.directory / html)
    plan = Plan(seasons=seasons, teams=teams, rounds=rounds, seed=seed)
    with workers.hire(jobs, scheduler) as hired, _progress(seasons) as played:
        found = study(read, plan, hired, played)
    page = summary.page(found, plan)
    if html is None:
        page.blocks.append("For charts, and all that the model assumes, add --html report.html")
    elif session.dry_run:
        page.blocks.append(f"That was a dry run. {html} was not written.")
    else:
        page.blocks.append(playtest.write(found, plan, html))
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns - 1
        fill = partial(textwrap.fill, width=width, break_long_words=False, break_on_hyphens=False)
        page.blocks = [fill(block) if isinstance(block, str) else block for block in page.blocks]
    session.show(page)


@contextmanager
def _progress(seasons: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # With no thread of its own, since the workers may be forked from this process.
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task(f"Playing {seasons:,} seasons", total=seasons)
        bar.refresh()
        yield lambda more: bar.update(task, advance=more, refresh=True)
