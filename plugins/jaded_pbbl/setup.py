"""Jaded's sequences, tables and commands, in one place."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tabletop_common as tabletop
from commish import Action, Query, Ruling, Step, Table, Terms, View, hookimpl
from jaded_pbbl import (
    casualties,
    charts,
    contracts,
    form,
    inducements,
    post_match,
    pre_match,
    rosters,
    stars,
)
from jaded_pbbl.events.base import known_events
from jaded_pbbl.market import agents, auctions, rookies, trades
from jaded_pbbl.quirks.base import known_quirks
from jaded_pbbl.stars import settle_records

SEQUENCES: dict[str, dict[str, Any]] = {
    "pre_match": {
        "weather": tabletop.roll_weather,
        "handicap": pre_match.work_out_handicap,
        "random_events": pre_match.random_events,
        "inducements": inducements.take_inducements,
        "fans": pre_match.work_out_fans,
        "star_form": form.kick_off,
    },
    "half_time": {"star_form": form.new_half},
    "post_match": {
        "report": tabletop.record_report,
        "injuries": tabletop.settle_casualties,
        "experience": post_match.allocate_eps,
        "winnings": tabletop.pay_winnings,
        "club_business": post_match.hand_out_business,
    },
    "after_match": {
        "improvements": post_match.improve,
        "star_reactions": post_match.react,
        "winnings_reroll": post_match.reroll_winnings,
        "settling_down": post_match.settle_down,
        "stalled_disputes": post_match.resume_disputes,
        "fan_factor": post_match.roll_fan_factor,
        "loans": post_match.return_loans,
        "bank": post_match.use_bank,
        "recruits": post_match.take_recruits,
        "late_events": post_match.late_events,
        "team_value": post_match.tell_value,
    },
}


@hookimpl
def terms() -> Terms:
    return Terms(score="touchdowns", experience="EPs", value="Team value", rating="Team Rating")


@hookimpl
def tables() -> list[Table[Any]]:
    return [
        table.at(Path(__file__).parent / "tables" / f"{table.name}.toml") for table in charts.ALL
    ]


@hookimpl
def steps() -> Iterator[Step]:
    for sequence, rules in SEQUENCES.items():
        yield from (Step(sequence, name, rule) for name, rule in rules.items())
    yield Step("new_team", "rookies", rookies.roll_starting_rookies, after="treasury")
    yield Step("new_team", "rookies_for_a_file", rookies.offer_starting_rookies, after="players")
    yield Step("existing_team", "records", settle_records, after="players")
    yield Step("casualty", "apothecary", casualties.use_apothecary, before="regenerate")
    yield Step("casualty", "igor", casualties.use_igor, after="regenerate")


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [
        *(
            auctions.OpenAuction,
            auctions.ShowAuction,
            auctions.Bid,
            auctions.Withdraw,
            auctions.CloseAuction,
        ),
        *(auctions.Penalise, auctions.SignWins, auctions.FirstRefusal, auctions.DraftPick),
        *(
            agents.ListAgents,
            agents.BidForAgent,
            agents.CloseAgent,
            agents.SwitchAgent,
            agents.RetireAgent,
        ),
        *(trades.MakeTrade, trades.MakeOffer, trades.ExpireListing, trades.ListTrades),
        *(
            stars.ListStars,
            stars.ForceDispute,
            stars.ReleaseStar,
            stars.StrikeQuirk,
            contracts.Forget,
        ),
        *(
            inducements.Induce,
            form.TellScore,
            form.ChangeWeather,
            rosters.Bank,
            post_match.AfterMatch,
            post_match.LoseHeart,
        ),
    ]


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    for quirk in known_quirks(view.rules).values():
        texts = dict.fromkeys(quirk.describe(level) for level in range(1, min(quirk.levels, 4) + 1))
        by_level = [
            f"Level {n}: {text}" if len(texts) > 1 else text for n, text in enumerate(texts, 1)
        ]
        others = (q.name for q in known_quirks(view.rules).values() if quirk.name in q.opposites)
        opposites = ", ".join([*quirk.opposites, *others])
        yield Ruling(
            quirk.name,
            f"A Quirk. {'. '.join(by_level)}." + f" Opposites: {opposites}." * bool(opposites),
        )
    for event in known_events(view.rules).values():
        yield Ruling(event.name, f"A Random Event. {' '.join((event.run.__doc__ or '').split())}")
    for kind, table in (("Bonus", charts.STAR_BONUS), ("Penalty", charts.STAR_PENALTY)):
        yield from (
            Ruling(row.name, f"A Star {kind}, on {row.roll}: {row.effect}.")
            for row in view.rows(table)
            if row.effect
        )
    for extra in view.rows(charts.INDUCEMENTS):
        yield Ruling(extra.name, f"An inducement, at {view.money(extra.cost)}: {extra.effect}.")
    yield Ruling(
        "Apothecary",
        "Once a match a casualty is rolled again, and the coach picks. Badly Hurt is then a cure.",
    )
    yield Ruling("Niggling injuries", "Each adds 1 to injury rolls against him.")
