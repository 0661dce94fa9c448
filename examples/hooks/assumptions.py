"""Our games stop when the hall closes, and `simulate` admits that its own do not."""

from commish import hookimpl


@hookimpl
def assumptions() -> str:
    return "Every game is played to the end, though ours stop when the hall closes."
