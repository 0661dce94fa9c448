"""Each match, told as a story with its dice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from commish import Entry, Grid, Match, Side
from commish_web.parts import Document, Tag
from commish_web.site_map import SiteMap, day, stage_of


def documents(site: SiteMap) -> Iterator[Document]:
    by_match: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in site.entries:
        if entry.stands:
            by_match[entry.match].append(entry)
    for match in site.matches.values():
        entries = by_match[match.id]
        dice = [
            [draw.shown, Tag("typed in", "note") if draw.typed else "Commish"]
            for entry in entries
            for draw in entry.draws
            if draw.kind in ("roll", "pick")
        ]
        extra = {
            "card": site.card(match),
            "chapters": _chapters(entries),
            "dice": Grid(["Roll", "Rolled by"], dice),
            "sides": [_side(site, match, side) for side in match.sides],
            "sheet": f"sheet-{match.id}.html" if match.status == "started" else None,
        }
        lead = f"Season {match.season} · {stage_of(match)} · {day(match)}"
        name = f"match-{match.id}.html"
        yield Document(
            name,
            str(match),
            "fixtures.html",
            lead,
            (),
            "match.html",
            extra,
            ("match", str(match.id)),
        )


def _chapters(entries: Sequence[Entry]) -> list[tuple[str, list[str]]]:
    chapters: list[tuple[str, list[str]]] = []
    for told in (told for entry in entries for told in entry.story if not told.aside):
        if told.heading or not chapters:
            chapters.append((told.text if told.heading else "", []))
        if not told.heading:
            chapters[-1][1].append(told.text.strip())
    return chapters


def _side(site: SiteMap, match: Match, side: Side) -> Grid:
    rows = []
    for id, one in sorted(side.lineup.items(), key=lambda pair: pair[1].number):
        did = [f"{site.tally(k)} {n}" for k, n in one.tallies.items() if k != "appearances"]
        rows.append([one.number, site.player(id, one.name), ", ".join(did)])
    return Grid(["#", "Player", "In this match"], rows, site.team(side.team).text)
