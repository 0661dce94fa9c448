"""The club counts its money in crowns, and calls experience renown."""

from commish import Terms, hookimpl


@hookimpl
def terms() -> Terms:
    # This takes the place of all the base's words, so give again those that are to stay.
    return Terms(
        money="{:,} crowns",
        score="touchdowns",
        experience="renown",
        value="Worth",
        rating="Team Rating",
    )
