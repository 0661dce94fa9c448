"""Measure Commish against its speed targets, and print a Markdown table."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from big_field import field
from leagues import Leagues
from library import amend, match, publish
from measuring import QUICK, Bench, Row, Sizes
from processes import commands, growth
from serving import crowd, serve
from simulation import jobs, simulate

BENCHMARKS = {
    one.__name__: one
    for one in (commands, growth, match, amend, publish, simulate, jobs, field, serve, crowd)
}


@click.command(help=f"{__doc__} With no names, it runs every benchmark.")
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option(
    "--beside",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A checkout of 45ac12b, which `match` and `simulate` are measured against.",
)
@click.option("--quick", is_flag=True, help="Only see that it all runs. The figures mean nothing.")
@click.option(
    "--keep", type=Path, metavar="DIR", help="Keep the played leagues here, for next time."
)
def main(names: tuple[str, ...], beside: Path | None, quick: bool, keep: Path | None) -> None:
    names = names or tuple(BENCHMARKS)
    if {"match", "simulate"} & set(names) and not (beside and (beside / "core/commish").is_dir()):
        raise click.UsageError("`match` and `simulate` need --beside, with a checkout of Commish.")
    print("| Work | Figure | Against | Ratio | Target | Met |\n|---|--:|---|--:|--:|---|")
    met = True
    with TemporaryDirectory() as scratch:
        leagues = Leagues(keep or Path(scratch, "leagues"))
        bench = Bench(Path(scratch), leagues, QUICK if quick else Sizes(), beside)
        for name in names:
            for row in BENCHMARKS[name](bench):
                print(_line(row), flush=True)
                met &= row.met
    sys.exit(0 if met or quick else 1)


def _line(row: Row) -> str:
    target = f"≤ {row.most:,}" if row.most else f"≥ {row.least:,}" if row.least else ""
    ratio = f"{row.ratio:.2f}" if row.ratio < 100 else f"{row.ratio:,.0f}"
    verdict = "" if not target else "yes" if row.met else "**no**"
    return f"| {' | '.join((row.work, row.figure, row.of, ratio, target, verdict))} |"


if __name__ == "__main__":
    main()
