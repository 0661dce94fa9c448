"""The coaches, and each one's record."""

from collections.abc import Callable
from functools import cache, partial

from commish.teams.coach_commands import coach_page, coaches_page
from commish.teams.coach_records import Career, careers
from commish_web.parts import Document, Pages
from commish_web.site_map import SiteMap

Careers = Callable[[], dict[str, Career]]


def pages(site: SiteMap) -> Pages:
    everyone = cache(partial(careers, site.view))
    yield "coaches.html", partial(_coaches, site, everyone)
    for id, link in site.coaches.items():
        yield link.href, partial(_coach, site, everyone, id)


def _coaches(site: SiteMap, everyone: Careers) -> Document:
    blocks = list(map(site.linked, coaches_page(site.view, everyone().values()).blocks))
    return Document("coaches.html", "Coaches", "coaches.html", "All teams and seasons", blocks)


def _coach(site: SiteMap, everyone: Careers, id: str) -> Document:
    career = everyone()[id]
    page, total = coach_page(site.view, career, everyone()), career.total
    figures = [("Elo", page.data["elo"]), ("Played", total.played), ("Won", total.won)]
    figures += [("Drawn", total.drawn), ("Lost", total.lost)]
    return Document(
        site.coaches[id].href,
        career.coach.name,
        "coaches.html",
        "Coach",
        list(map(site.linked, page.blocks[1:])),
        extra={"figures": figures, "columns": True},
        subject=("coach", id),
    )
