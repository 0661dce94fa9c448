"""The journal, with whatever a coach might want to question marked."""

from functools import partial

from commish import Entry, Grid
from commish.formats.words import heading
from commish.model.journal import UNDO
from commish_web.parts import Document, Link, Pages, Tag
from commish_web.site_map import SiteMap

_PER_PAGE = 100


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


def pages(site: SiteMap) -> Pages:
    for number, last in enumerate(range(site.journal.next_entry() - 1, 0, -_PER_PAGE) or [0]):
        yield _name(number), partial(_page, site, number, last)


def _name(number: int) -> str:
    return f"log-{number}.html" if number else "log.html"


def _page(site: SiteMap, number: int, last: int) -> Document:
    lead, first = "Nothing is ever erased", max(1, last - _PER_PAGE + 1)
    if not last:
        return Document("log.html", "Log", "log.html", lead, ["The journal is empty."])
    entries = site.journal.between(first, last)
    site.journal.note_replacements(entries)
    earlier = [site.journal.entry(max(1, first - 1)), *entries]
    rows = [
        [
            entry.id,
            [
                site.match(entry.match if entry.stands else None, heading(entry.action)),
                *_marks(entry, before),
            ],
            " ".join([entry.summary, *dict.fromkeys(f"Overruled: {w.why}" for w in entry.waived)]),
            f"{entry.time:%d %b %Y %H:%M}".replace(" ", "\N{NO-BREAK SPACE}"),
        ]
        for before, entry in zip(earlier, entries, strict=False)
    ]
    tabs = [
        *([Link("Newer", _name(number - 1))] if number else []),
        Link(f"{last} to {first}", _name(number)),
        *([Link("Older", _name(number + 1))] if first > 1 else []),
    ]
    grid = Grid(["Entry", "Action", "What", "Time"], rows[::-1])
    extra = {"tabs": tabs if len(tabs) > 1 else [], "kind": "log"}
    return Document(_name(number), "Log", "log.html", lead, [grid], extra=extra)
