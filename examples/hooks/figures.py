"""The bottom team holds the wooden spoon, and a correction tells if that changes hands."""

from commish import Figures, View, hookimpl, standings


@hookimpl
def figures(view: View) -> Figures:
    table = standings(view)
    return Figures("wooden_spoon", "The wooden spoon", {"holder": table[-1].team if table else ""})
