"""The journal, with whatever a coach might want to question marked."""

from collections.abc import Iterator

from commish import Entry, Grid
from commish.model.journal import UNDO
from commish_web.parts import Document, Link, Tag
from commish_web.site_map import SiteMap

_PER_PAGE = 250


def _marks(entry: Entry, before: Entry) -> list[Tag]:
    corrects = entry.correction == entry.id or entry.action == UNDO
    marks = {
        Tag("correction", "note"): corrects,
        Tag(f"run again, was {entry.origin}"): entry.origin,
        Tag(f"added by {entry.correction}", "note"): entry.correction
        and not (corrects or entry.origin),
        Tag("corrected", "note"): entry.amended,
        Tag(f"now entry {entry.replaced_by}"): entry.replaced_by,
        Tag(f"undone by {entry.undone_by}", "loss"): entry.undone_by and not entry.replaced_by,
        Tag("comes to nothing", "note"): entry.lapsed,
        **{Tag(f"waived {one.code}", "note"): True for one in entry.waived},
        Tag("typed-in dice", "note"): entry.table_dice,
        Tag("rules changed", "note"): entry.rules != before.rules,
    }
    return [mark for mark, holds in marks.items() if holds]


def documents(site: SiteMap) -> Iterator[Document]:
    entries = site.entries
    rows = [
        [
            entry.id,
            f"{entry.time:%d %b %Y %H:%M}".replace(" ", "\N{NO-BREAK SPACE}", 2),
            site.match(entry.match if entry.stands else None, entry.action),
            " ".join([entry.summary, *dict.fromkeys(f"Overruled: {w.why}" for w in entry.waived)]),
            _marks(entry, before),
        ]
        for before, entry in zip([*entries[:1], *entries], entries, strict=False)
    ][::-1]
    parts = [rows[start : start + _PER_PAGE] for start in range(0, len(rows), _PER_PAGE)]
    links = [
        Link(f"{part[0][0]} to {part[-1][0]}", f"log-{n}.html" if n else "log.html")
        for n, part in enumerate(parts)
    ]
    lead = "Nothing is ever erased"
    if not rows:
        yield Document("log.html", "Log", "log.html", lead, ["The journal is empty."])
    for link, part in zip(links, parts, strict=True):
        grid = Grid(["Entry", "Time", "Action", "What", "Marks"], part)
        extra = {"tabs": links if len(links) > 1 else []}
        yield Document(link.href, "Log", "log.html", lead, [grid], extra=extra)
