"""Any coach may draw the fixtures, but only the commissioner may fire a player."""

from commish import hookimpl


@hookimpl
def may_run(command: str) -> bool | None:
    return {"schedule": True, "team fire": False}.get(command)
