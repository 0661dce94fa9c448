"""Measure Commish against its speed targets, and print a Markdown table."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from leagues import Leagues
from library import amend, match, publish
from measuring import Bench, Row
from processes import commands, growth
from simulation import jobs, simulate

BENCHMARKS = {
    one.__name__: one for one in (commands, growth, match, amend, publish, simulate, jobs)
}


@click.command(help=f"{__doc__} With no names, it runs every benchmark.")
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option(
    "--rounds", type=click.IntRange(1), default=15, help="How often a short work is timed."
)
@click.option(
    "--keep", type=Path, metavar="DIR", help="Keep the played leagues here, for next time."
)
def main(names: tuple[str, ...], rounds: int, keep: Path | None) -> None:
    print("| Work | Figure | Against | Ratio | Target | Met |\n|---|--:|---|--:|--:|---|")
    met = True
    with TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), Leagues(keep or Path(scratch, "leagues")), rounds)
        for name in names or BENCHMARKS:
            for row in BENCHMARKS[name](bench):
                print(_line(row), flush=True)
                met &= row.met
    sys.exit(0 if met else 1)


def _line(row: Row) -> str:
    target = f"≤ {row.most:,}" if row.most else f"≥ {row.least:,}" if row.least else ""
    ratio = f"{row.ratio:.2f}" if row.ratio < 100 else f"{row.ratio:,.0f}"
    verdict = "" if not target else "yes" if row.met else "**no**"
    return f"| {' | '.join((row.work, row.figure, row.of, ratio, target, verdict))} |"


if __name__ == "__main__":
    main()
