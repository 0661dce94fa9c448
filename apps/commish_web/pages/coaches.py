"""The coaches, and each one's record."""

from collections.abc import Iterator

from commish.teams.coach_commands import coach_page, coaches_page
from commish.teams.coach_records import careers
from commish_web.parts import Document
from commish_web.site_map import SiteMap


def documents(site: SiteMap) -> Iterator[Document]:
    view, everyone = site.view, careers(site.view)
    blocks = list(map(site.linked, coaches_page(view, everyone.values()).blocks))
    yield Document("coaches.html", "Coaches", "coaches.html", "All teams and seasons", blocks)
    for id, career in everyone.items():
        page, total = coach_page(view, career, everyone), career.total
        figures = [("Elo", page.data["elo"]), ("Played", total.played), ("Won", total.won)]
        figures += [("Drawn", total.drawn), ("Lost", total.lost)]
        yield Document(
            site.coaches[id].href,
            career.coach.name,
            "coaches.html",
            "Coach",
            list(map(site.linked, page.blocks[1:])),
            extra={"figures": figures, "columns": True},
            subject=("coach", id),
        )
