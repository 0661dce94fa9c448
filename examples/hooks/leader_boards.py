"""The club honours those who turn out most often, so `stats` ranks appearances too."""

from commish import hookimpl


@hookimpl
def leader_boards() -> dict[str, str]:
    return {"appearances": "Ever-presents"}
