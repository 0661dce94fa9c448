"""Names reach the site whole, whatever is in them."""

import html
import re

import pytest


@pytest.mark.parametrize(
    "name", ["Slash /n/ Burn", "Win; Lose", "This v That", "Us (retired)", r"C:\Back\Slash", "<b>&"]
)
def test_a_team_and_a_player(cli, name):
    cli.add_teams(name)
    cli.text("team", "hire", name, "Catcher", "--name", f"Mr {name}", "--number", 12)
    ours = {"name": name, "score": 1, "players": [{"number": 12, "touchdowns": 1}]}
    cli.text("schedule")
    cli.text("match", "finish", cli.report(ours, {"name": "A", "score": 0}), "--auto")
    cli.text("publish", "site")

    def links(page, kind):
        text = (cli.folder / "site" / page).read_text("utf-8")
        text = re.sub(r'<span class="crest.*?</span>', "", text)
        found = re.findall(rf'<a [^>]*href="{kind}-[^>]*>(.*?)</a>', text, re.DOTALL)
        return {html.unescape(re.sub("<.*?>", "", one)).strip() for one in found}

    for page in ("index.html", "fixtures.html", "teams.html", "leaders.html", "match-1.html"):
        assert name in links(page, "team"), page
    for page in ("leaders.html", "match-1.html"):
        assert f"Mr {name}" in links(page, "player"), page
