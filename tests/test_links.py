"""Every relative link in the Markdown files leads to a file, and every anchor to a heading."""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

from support import ROOT

FOLDERS = ["apps", "benchmarks", "core", "docs", "examples", "plugins", "scripts", "tests"]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them: a heading that comes again gets -1, -2 and so on."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    slugs = Counter(re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings)
    return {f"{slug}-{n}" if n else slug for slug, count in slugs.items() for n in range(count)}


def broken_links(page):
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (url.fragment and url.fragment not in anchors(target)):
            yield link


def test_every_link_resolves():
    pages = [*ROOT.glob("*.md"), *(page for one in FOLDERS for page in (ROOT / one).rglob("*.md"))]
    assert [f"{p.relative_to(ROOT)}: {link}" for p in pages for link in broken_links(p)] == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`, c\n[1](#a-b-c) [2](page.md#d) [3](gone.md)\n```sh\n# d\n```\n")
    assert list(broken_links(page)) == ["page.md#d", "gone.md"]


def test_the_index_lists_every_page():
    index = prose(ROOT / "docs" / "README.md")
    pages = {page.name for page in (ROOT / "docs").glob("*.md")} - {"README.md"}
    assert {name for name in pages if f"({name})" not in index} == set()
