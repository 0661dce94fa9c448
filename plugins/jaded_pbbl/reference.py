"""Jaded's own words, and what `rules lookup` finds."""

from collections.abc import Iterator

from commish import Ruling, Source, Terms, View, hookimpl
from jaded_pbbl import charts
from jaded_pbbl.events.event import known_events
from jaded_pbbl.quirks.quirk import known_quirks


@hookimpl
def terms() -> Terms:
    return Terms(score="touchdowns", experience="EPs", value="Team value", rating="Team Rating")


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    for quirk in known_quirks(view.rules).values():
        texts = dict.fromkeys(quirk.describe(level) for level in range(1, min(quirk.levels, 4) + 1))
        by_level = [f"Level {n}: {text}" for n, text in enumerate(texts, 1)]
        text = ". ".join(by_level if len(texts) > 1 else texts)
        others = (q.name for q in known_quirks(view.rules).values() if quirk.name in q.opposites)
        if opposites := ", ".join([*quirk.opposites, *others]):
            text += f". Opposites: {opposites}"
        # The rulebook names the Extraordinary Abilities, and leaves their rules to the base game.
        source: Source = "unverified" if quirk.abilities else "printed"
        yield Ruling(quirk.name, f"A Quirk. {text[:1].upper()}{text[1:]}.", source)
        for level, name in enumerate(quirk.abilities[1:], 2):
            yield Ruling(name, f"{quirk.name} at level {level}: {quirk.describe(level)}.", source)
    for event in known_events(view.rules).values():
        yield Ruling(event.name, f"A Random Event. {' '.join((event.run.__doc__ or '').split())}")
    for kind, table in (("Bonus", charts.STAR_BONUS), ("Penalty", charts.STAR_PENALTY)):
        for row in view.rows(table):
            if row.effect:
                yield Ruling(row.name, f"A Star {kind}, on {row.roll}: {row.effect}.")
    for extra in view.rows(charts.INDUCEMENTS):
        yield Ruling(extra.name, f"An inducement, at {view.money(extra.cost)}: {extra.effect}.")
    yield Ruling(
        "Apothecary",
        "Once a match a casualty is rolled again, and the coach picks. Badly Hurt is then a cure.",
    )
    yield Ruling("Niggling injuries", "Each adds 1 to injury rolls against him.")


@hookimpl
def command_groups() -> dict[str, str]:
    return {
        "agents": "See the Free Agents, and bid for them.",
        "auction": "Hold a Rookie auction or a College Draft, and bid in it.",
        "star": "See the league's Stars, and deal with their disputes.",
        "trade": "Offer and make trades between teams.",
    }
