"""Each match: who scored and who was hurt, and then its story with its dice."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from commish import Entry, Grid, Match, Side
from commish.journal.history import harm_done
from commish_web.parts import Document, Pages, Series, Tag, without_commands
from commish_web.site_map import SiteMap, day, stage_of


def pages(site: SiteMap) -> Pages:
    for id in sorted(site.match_ids):
        yield f"match-{id}.html", partial(_match, site, id)


def _match(site: SiteMap, id: int) -> Document:
    match, entries = site.view.league.match(id), site.journal.entries_of(id)
    dice = [
        [draw.shown, Tag("typed in", "note") if draw.typed else "Commish"]
        for entry in entries
        for draw in entry.draws
        if draw.kind in ("roll", "pick")
    ]
    harm = harm_done(site.view, entries)
    extra = {
        "card": site.card(match),
        "chapters": _chapters(entries),
        "dice": Grid(["Roll", "Rolled by"], dice),
        "sides": [_side(site, side, harm) for side in match.sides],
        "sheet": f"sheet-{id}.html" if match.status == "started" else None,
    }
    name, subject = f"match-{id}.html", ("match", str(id))
    return Document(
        name, str(match), "fixtures.html", _lead(match), (), "match.html", extra, subject
    )


def _lead(match: Match) -> str:
    return f"Season {match.season} · {stage_of(match)} · {day(match)}"


def _chapters(entries: Sequence[Entry]) -> list[tuple[str, list[str]]]:
    chapters: list[tuple[str, list[str]]] = []
    for told in (told for entry in entries for told in entry.story if not told.aside):
        if told.heading or not chapters:
            chapters.append((told.text if told.heading else "", []))
        if not told.heading:
            chapters[-1][1].append(without_commands(told.text.strip()))
    return chapters


def _side(site: SiteMap, side: Side, harm: dict[str, str]) -> dict[str, Any]:
    lineup = sorted(side.lineup.items(), key=lambda pair: pair[1].number)
    who = {id: site.player(id, one.name) for id, one in lineup}
    hurt = {id: [who[id], Tag(harm[id], "loss")] for id in who if id in harm}
    # Who scored comes first, then who was hurt. Experience is left to the line-ups.
    feats: dict[str, list[object]] = {title: [] for title in [*site.boards.values()][:1]}
    feats["Injured"] = list(hurt.values())
    for what, title in site.boards.items():
        if title == site.view.rules.terms.experience:
            continue
        counts = ((who[id], one.tallies.get(what)) for id, one in lineup)
        feats[title] = [[player, f"({n})"] if n != 1 else player for player, n in counts if n]
    feats["Missing"] = [[site.player(id), f"({why})"] for id, why in side.absent.items()]
    rows = []
    for id, one in lineup:
        did = [f"{site.tally(k)} {n}" for k, n in one.tallies.items() if k != "appearances"]
        rows.append([one.number, hurt.get(id, who[id]), ", ".join(did)])
    return {
        "team": site.team(side.team),
        "feats": [(title, Series(parts)) for title, parts in feats.items() if parts],
        "lineup": Grid(["#", "Player", "In this match"], rows, site.team(side.team).text),
    }
