"""A team that has conceded a match ranks below every team that has not, whatever its points."""

from commish import Standing, hookimpl


@hookimpl
def rework_table(table: list[Standing]) -> None:
    table.sort(key=lambda row: row.conceded > 0)
