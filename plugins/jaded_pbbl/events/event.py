"""What a Random Event is, and rolling a team's events."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from attrs import field, frozen

from commish import Context, Player, Roll, Rules, Team, find, find_in, hookimpl
from jaded_pbbl import hooks
from jaded_pbbl.charts import RANDOM_EVENTS
from jaded_pbbl.draws import by_lot, draw, weights_of
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.quirk import is_loyal, levels
from jaded_pbbl.records import Club, Outlook, stars_of


@frozen
class Event:
    name: str
    run: Callable[[Context, Team], object]
    """Its docstring says what the event does."""
    weight: int | None = field(default=None, kw_only=True)
    """Its chances against the table's 216, in place of those that the table gives it."""
    last: bool = field(default=False, kw_only=True)
    """It waits until the team's other events are done."""


class NoEffect(Exception):
    """There is nobody for the event to fall on."""


@lru_cache(maxsize=4)
def known_events(rules: Rules) -> dict[str, Event]:
    return {event.name: event for _, event in rules.declared(hooks.random_events)}


def events_due(ctx: Context, team: Team) -> int:
    each = (1 + levels(ctx, star, lambda quirk: quirk.extra_events) for star in stars_of(team))
    return max(1, sum(each))


def roll_events(ctx: Context, team: Team) -> None:
    known = known_events(ctx.rules)
    weights = weights_of(ctx, RANDOM_EVENTS, known.values())
    ctx.call(hooks.weigh_events, weights, team)
    rolled = [draw(ctx, RANDOM_EVENTS, weights, team) for _ in range(events_due(ctx, team))]
    events = [(find_in(name, known, "Random Event"), told) for name, told in rolled]
    team.state(Club).in_events = True
    for event, told in sorted(events, key=lambda pair: pair[0].last):
        ctx.say(f"Random Event for {team}: {told}")
        try:
            event.run(ctx, team)
        except NoEffect:
            ctx.say("Nothing comes of it: the team has no player that it could affect.")
    team.state(Club).in_events = False


def at_random(ctx: Context, team: Team, among: Sequence[Player]) -> Player:
    """One of these players, by the rules for those whom events tend to miss. With none, the event ends."""
    if not among:
        raise NoEffect
    missed: list[Player] = []
    while True:
        player = by_lot(ctx, "event target", among, team)
        if player in missed or not levels(ctx, player, lambda quirk: quirk.elusive):
            return player
        missed.append(player)


def best_of(
    ctx: Context, team: Team, among: Sequence[Player], figure: Callable[[Player], int]
) -> Player:
    """The one with the highest figure; chance parts equals. With none, the event ends."""
    if not among:
        raise NoEffect
    best = [player for player in among if figure(player) == max(map(figure, among))]
    return by_lot(ctx, "event target", best, team)


def noticed_stars(ctx: Context, team: Team) -> list[Player]:
    """The Stars that an event can fall on: all, unless the only one brings no events."""
    stars = stars_of(team)
    unnoticed = len(stars) == 1 and levels(ctx, stars[0], lambda quirk: quirk.extra_events) < 0
    return [] if unnoticed and ctx.options(Options).lone_low_profile_is_spared else stars


def fickle_stars(ctx: Context, team: Team) -> list[Player]:
    return [star for star in noticed_stars(ctx, team) if not is_loyal(ctx, star)]


def event_roll(ctx: Context, about: Team | Player, dice: str = "D6") -> Roll:
    return ctx.roll(dice, "event", about)


def note_for_match(ctx: Context, team: Team, text: str) -> None:
    """Put something on the sheet of the team's coming match."""
    team.state(Outlook).notes.append(text)
    ctx.say(text)


@hookimpl
def check_rules(rules: Rules) -> None:
    known, where = known_events(rules).values(), rules.table_place(RANDOM_EVENTS.name)
    for row in rules.rows(RANDOM_EVENTS):
        find(row.name, known, "Random Event", where)
