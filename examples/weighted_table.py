"""Rank by (1,750 a win + 1,000 a draw + 500 a loss + 10 a net touchdown) / (games + 2)."""

from commish import Standing, hookimpl


@hookimpl
def revise_standing(standing: Standing) -> None:
    results = 1_750 * standing.won + 1_000 * standing.drawn + 500 * standing.lost
    net = standing.score_for - standing.score_against
    standing.points = (results + 10 * net) / (standing.played + 2)
