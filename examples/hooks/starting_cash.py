"""A new team has 50,000 more to spend for each season that it has missed."""

from commish import Line, View, hookimpl


@hookimpl(codes=["latecomer"])
def starting_cash(view: View) -> Line | None:
    missed = view.league.season.number - 1
    return Line("latecomer", 50_000 * missed) if missed else None
