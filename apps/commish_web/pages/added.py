"""The pages that plugins add."""

from functools import partial

from commish import Grid
from commish_web.parts import Document, Pages
from commish_web.site_map import SiteMap


def pages(site: SiteMap) -> Pages:
    for name in site.added:
        yield name, partial(_page, site, name)


def _page(site: SiteMap, name: str) -> Document:
    panel = site.added[name]
    blocks = list(panel.blocks)
    grids = (block for block in blocks if isinstance(block, Grid))
    glossary = site.glossary(cell for grid in grids for row in grid.rows for cell in row)
    shown = [*map(site.linked, blocks), *([glossary] if glossary.rows else [])]
    return Document(name, panel.title, name, blocks=shown)
