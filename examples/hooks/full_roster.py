"""We expect two reserves, so `simulate` counts a team as short without thirteen fit players."""

from commish import hookimpl


@hookimpl
def full_roster() -> int:
    return 13
