"""A team's first forfeit of the season is forgiven. Each one after it costs two league points."""

from commish import Line, Standing, hookimpl


@hookimpl(codes=["repeated_forfeits"])
def revise_standing(standing: Standing) -> None:
    if standing.forfeited > 1:
        penalty = Line("repeated forfeits", -2 * (standing.forfeited - 1))
        standing.points += penalty.amount
        standing.lines.append(penalty)
