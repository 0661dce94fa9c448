"""For Jaded: a Quirk, Showman, and a Random Event, Exhibition, that pays for each Showman."""

from commish import Context, Plugin, Team, hookimpl
from jaded_pbbl import Event, Quirk, level_of, stars_of

PLUGIN = Plugin(needs=("jaded_pbbl",))


def exhibition(ctx: Context, team: Team) -> None:
    """Each Showman draws a paying crowd."""
    takings = 10_000 * sum(level_of(star, "Showman") for star in stars_of(team))
    ctx.pay(takings, "an exhibition", to=team)
    ctx.say(f"{team} take {ctx.money(takings)} at the gate.")


@hookimpl
def quirks() -> Quirk:
    return Quirk(name="Showman", text="He must Go For It before he scores.", weight=6)


@hookimpl
def random_events() -> Event:
    return Event("Exhibition", exhibition, weight=6)
