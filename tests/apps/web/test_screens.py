"""The screens away from the table, in a real browser."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta

from commish import DrawSchedule, League, ShowTeam
from phone_support import club_of
from serve_support import found


def more(phone, what, times):
    row = phone.page.locator(".pick").filter(has=phone.page.get_by_text(what, exact=True)).first
    for _ in range(times):
        row.locator("button").last.click()


def test_a_newcomer_joins_drafts_and_is_approved(browser, tmp_path):
    with club_of(browser, found(tmp_path / "newcomer", teams=2, drawn=False)) as club:
        boss, zoe = club.phone("commissioner", color_scheme="dark"), club.phone()
        boss.tap("People")
        boss.look("people")
        boss.tap("Make the link")
        boss.look("link")
        zoe.page.goto(boss.field("The link").input_value())
        zoe.field("Your name").fill("ann")
        zoe.tap("Join")
        zoe.sees("Somebody in the league has that name")
        zoe.look("join")
        zoe.field("Your name").fill("<b>Zoe</b>")
        zoe.tap("Join")
        zoe.tap("Draft a team")
        zoe.look("lists", axe=False)
        zoe.page.locator(".go-to").filter(has=zoe.page.get_by_text("Human", exact=True)).click()
        more(zoe, "Blitzer", 2)
        zoe.sees("820,000")  # a Blitzer costs 90,000
        zoe.sees("at least 11")
        zoe.look("draft")
        zoe.page.locator('[name="n.Human/Lineman"]').fill("9")
        zoe.sees("no objection")
        zoe.page.locator("#squad input").first.fill("Big Hild")
        zoe.page.reload()
        zoe.sees("no objection")
        zoe.tap("Enter the team")
        zoe.sees("has to be filled in")
        zoe.field("The team's name").fill("Zebras")
        zoe.tap("Enter the team")
        zoe.sees("waiting for the commissioner")
        boss.tap("Done")
        boss.tap("Office", exact=False)
        boss.sees("<b>Zoe</b> wants to enter Zebras")
        boss.look("approval")
        boss.tap("Approve")
        zoe.sees("Treasury 370,000")
        team = club.site.league.team("Zebras")
        assert (team.coach, team.players[0].name) == ("<b>Zoe</b>", "Big Hild")

        zoe.tap("My team")
        zoe.look("team")
        zoe.touch(
            zoe.page.locator("summary").filter(has_text="Has 0 of 2").filter(has_text="Thrower")
        )
        zoe.field("His name, if he has one").fill("Ulli")
        zoe.look("hire", axe=False)
        zoe.tap("Hire him for 70,000")
        zoe.tap("My team")
        zoe.tap("Big Hild")
        zoe.tap("Fire")
        zoe.tap("Go ahead")
        shown = club.site.league.show(ShowTeam("Zebras")).data
        assert shown["treasury"] == 300_000
        assert [one["name"] for one in shown["players"] if " " not in one["name"]] == ["Ulli"]
        assert len(shown["players"]) == 11


def test_coaches_challenge_and_trade_and_the_commissioner_keeps_order(browser, tmp_path):
    folder = found(tmp_path / "club", ["third_edition", "house_rules_2001"], drawn=False)
    with League.open(folder) as league:
        league.do(DrawSchedule(start=date.today() - timedelta(days=3)))
    with club_of(browser, folder) as club:
        ann, bob = club.phone("Ann"), club.phone("Bob")
        boss = club.phone("commissioner", width=1100)
        ann.tap("Actions")
        ann.look("actions")
        ann.tap("Challenge issue", exact=False)
        ann.field("Opponent").select_option("Bats")
        ann.look("challenge", axe=False)
        ann.tap("Go ahead")
        bob.page.reload()
        bob.sees("Anvils challenge Bats")
        bob.look("challenged", axe=False)
        bob.tap("Accept")
        bob.field("At").fill("Thursday")
        bob.tap("Go ahead")

        ann.go("/do/market/sell")
        ann.field("Player").select_option("11")
        ann.field("To").select_option("Bats")
        ann.field("Price").fill("a lot")
        ann.tap("Go ahead")
        assert "not an amount" in ann.page.locator("#ef-price").inner_text()
        assert ann.field("To").input_value() == "Bats"
        ann.look("refused")

        boss.page.reload()
        boss.sees("Overdue")
        boss.look("office")
        boss.tap("Undo the last")
        boss.tap("See what would change")
        boss.sees("challenge accept")
        boss.look("undo", axe=False)
        boss.tap("Do it")
        boss.tap("The office")
        with boss.page.expect_download() as download:
            boss.tap("Download a backup")
        with closing(sqlite3.connect(download.value.path())) as copy:
            assert copy.execute("SELECT count(*) FROM entries").fetchone()[0] == len(
                club.site.league.log()
            )
        boss.go("/manage/" + club.site.league.team("Bats").id)
        boss.look("team wide", axe=False)
        boss.go("/do/competition/new")
        boss.look("form wide")
        ann.tap("You")
        ann.look("account", axe=False)
        ann.tap("Sign out here")
        ann.sees("Coaches: sign in")
