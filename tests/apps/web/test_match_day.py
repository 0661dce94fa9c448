"""A week at the club, in a real browser: two coaches on their phones, and the commissioner."""

import shutil

import pytest

from commish import ShowTeam
from phone_support import club_of
from serve_support import TEAMS, found
from support import ROOT


def first_round(club):
    """The Anvils' opponents, and the two teams of the other game."""
    rows = club.site.visitor().api("fixtures", round=1).json["data"]
    pairs = sorted((sorted(row["teams"]) for row in rows), key=lambda pair: "Anvils" not in pair)
    return pairs[0][1], pairs[1]


def coach_of(team):
    return next(coach for coach, his in TEAMS.items() if his == team)


def table(club):
    return {row.team: (row.won, row.drawn, row.lost) for row in club.site.league.standings()}


def player(club, team, number):
    players = club.site.league.show(ShowTeam(team)).data["players"]
    return next(one for one in players if one["number"] == number)


def kick_off(club, home, away):
    home.go("/home")
    home.tap("Start the match")
    home.sees("waiting for")
    away.go("/home")
    away.look("asked to start", axe=False)
    away.tap("Agree")
    club.settle(home, away)
    for phone in (home, away):
        phone.tap("Open the match sheet")


# A touchdown is worth 3 in the first two. Jaded gives at least a point for taking part.
@pytest.mark.parametrize(
    ("base", "earned"), [("third_edition", 6), ("bb2025", 6), ("jaded_pbbl", 1)]
)
def test_a_week(browser, tmp_path, base, earned):
    with club_of(browser, found(tmp_path / base, [base])) as club:
        rivals, (one, other) = first_round(club)
        ann, bob, boss = club.phone("Ann"), club.phone(coach_of(rivals)), club.phone("commissioner")
        kick_off(club, ann, bob)

        ann.mark("Anvils", 1, "Touchdown")
        ann.mark("Anvils", 2, "Touchdown")
        ann.sees("entered by Ann")
        ann.tap("Undo")
        ann.mark("Anvils", 1, "Touchdown")
        bob.mark(rivals, 8, "Touchdown")
        bob.mark(rivals, 4, "Casualty")
        bob.player("Anvils", 5)
        bob.look("what he did", axe=False)
        bob.tap("Badly Hurt")
        ann.sees("#5")
        ann.sees("entered by " + coach_of(rivals))
        ann.tap("Finish")
        ann.look("report", axe=False)
        ann.tap("Send the report")
        bob.sees("Is that right?")
        bob.look("confirm", axe=False)
        bob.tap("Confirm")
        bob.look("result", axe=False)
        club.settle(ann, bob)
        assert table(club)["Anvils"] == (1, 0, 0)
        assert player(club, "Anvils", 1)["career"]["touchdowns"] == 2
        assert player(club, "Anvils", 1)["experience"] >= earned
        assert "touchdowns" not in player(club, "Anvils", 2)["career"]
        assert player(club, rivals, 4)["career"]["casualties"] == 1

        # The other game was played at home, and its report is disputed.
        cy, di = club.phone(coach_of(one)), club.phone(coach_of(other))
        cy.tap("Played already")
        cy.mark(one, 1, "Touchdown")
        cy.tap("Finish")
        cy.tap("Send the report")
        di.go("/home")
        di.tap("Dispute it…")
        di.field("Why?").fill("We scored too")
        di.page.get_by_role("button", name="Dispute it").click()
        boss.sees("We scored too")
        boss.look("dispute", axe=False)
        assert table(club)[one] == (0, 0, 0)
        boss.tap("Enter it as it was sent")
        club.settle(cy, di)
        assert table(club)[one] == (1, 0, 0)

        boss.go("/match-2.html")
        boss.tap("Correct the report")
        boss.mark(other, 2, "Touchdown")
        boss.score(1, 1)
        boss.tap("Go on")
        boss.tap("See what would change")
        boss.sees("What changes")
        boss.look("correction", axe=False)
        assert table(club)[one] == (1, 0, 0)
        boss.tap("Correct it")
        club.settle(boss, cy, di)
        assert table(club)[one] == table(club)[other] == (0, 1, 0)


def test_a_two_one_with_two_casualties_takes_at_most_25_taps(browser, tmp_path):
    with club_of(browser, found(tmp_path / "taps")) as club:
        rivals, _ = first_round(club)
        ann, bob = club.phone("Ann"), club.phone(coach_of(rivals), color_scheme="dark")
        ann.look("home")
        club.taps = 0
        ann.tap("Start the match")
        bob.tap("Agree")  # his page has noticed
        bob.look("before the match")
        bob.tap("Open the match sheet")
        ann.tap("Open the match sheet")
        ann.sees("Tap a player")
        for team, number in [("Anvils", 1), ("Anvils", 2), (rivals, 1)]:
            ann.mark(team, number, "Touchdown")
        for by, victim in [("Anvils", rivals), (rivals, "Anvils")]:
            ann.mark(by, 6, "Casualty")
            ann.mark(victim, 7, "Badly Hurt")
        bob.sees("Injury: Badly Hurt")
        bob.look("sheet")
        bob.player("Anvils", 3)
        bob.look("deeds")
        bob.tap("Close")
        club.taps -= 2  # those two were only to look
        ann.tap("Finish")
        ann.look("report")
        ann.tap("Send the report")
        bob.tap("Confirm")
        bob.sees("Anvils win")
        bob.look("result")
        ann.sees("Anvils win")
        assert club.taps <= 25
        assert table(club)["Anvils"] == (1, 0, 0)


def test_a_lost_signal_and_a_reload_lose_nothing(browser, tmp_path):
    with club_of(browser, found(tmp_path / "signal")) as club:
        ann = club.phone("Ann")
        ann.tap("Played already")
        side = [one.strip() for one in ann.page.locator(".sides h2").all_inner_texts()].index(
            "Anvils"
        )
        ann.context.route(
            "**/sheet/**", lambda r: r.abort() if r.request.method == "POST" else r.fallback()
        )
        for number in (1, 2, 3):
            ann.mark("Anvils", number, "Touchdown")
        ann.sees("No signal")
        ann.look("no signal", axe=False)
        ann.tap("Undo")
        ann.page.reload()
        ann.context.unroute("**/sheet/**")
        ann.sees("#2")
        ann.tap("Finish")
        ann.sees("Touchdowns: 1")
        assert ann.page.get_by_label("Touchdowns", exact=True).nth(side).input_value() == "2"


def test_a_match_with_no_scripts_and_no_fingers(browser, tmp_path):
    with club_of(browser, found(tmp_path / "plain")) as club:
        rivals, _ = first_round(club)
        ann, bob = (
            club.phone(name, java_script_enabled=False) for name in ("Ann", coach_of(rivals))
        )
        ann.tap("Played already")
        ann.page.locator('[data-team="Anvils"]').first.focus()
        for key in ("ArrowDown", "Tab", "Tab"):  # to #2, past Close, to Touchdown
            ann.page.keyboard.press(key)
        with ann.page.expect_navigation():
            ann.page.keyboard.press("Enter")
        ann.tap("Finish")
        ann.tap("Send the report")
        bob.go("/home")
        bob.tap("Confirm")
        assert player(club, "Anvils", 2)["career"]["touchdowns"] == 1


def test_six_managers_report_a_card_game(browser, tmp_path):
    folder = found(tmp_path / "cards", ["team_manager_cards"], teams=6, drawn=False)
    with club_of(browser, folder) as club:
        ann, other = club.phone("Ann"), club.phone()
        ann.go("/play")
        ann.tap("Enter one played already")
        for place, team in enumerate(list(TEAMS.values())[1:], 2):
            ann.field(f"Teams {place}").select_option(team)
        ann.look("who played", axe=False)
        ann.tap("Open the match sheet")
        ann.look("sheet", axe=False)
        ann.tap("Finish")
        for place, fans in enumerate([30, 41, 28, 35, 22, 19]):
            ann.page.get_by_label("Fans", exact=True).nth(place).fill(str(fans))
        ann.field("Tournament").select_option(index=1)
        ann.page.reload()
        assert ann.page.get_by_label("Fans", exact=True).nth(1).input_value() == "41"
        ann.look("report", axe=False)
        ann.tap("Send the report")
        for coach in list(TEAMS)[1:]:
            assert club.site.visitor().api("match list").json["data"] == []
            other.go(club.site.link(coach))
            other.tap("Sign in as", exact=False)
            other.tap("Confirm")
        other.look("result", axe=False)
        other.sees("Anvils 30, Bats 41, Crows 28, Drakes 35, Eels 22, Fleas 19: Bats win")


def test_a_strangers_command_and_report_key_need_no_web_code(browser, tmp_path):
    (folder := tmp_path / "stranger").mkdir()
    shutil.copy(ROOT / "examples" / "crowd_pleaser.py", folder)
    with club_of(browser, found(folder, ["third_edition", "crowd_pleaser.py"])) as club:
        rivals, _ = first_round(club)
        ann, bob = club.phone("Ann"), club.phone(coach_of(rivals))
        ann.tap("My team")
        ann.tap("Catcher 4")
        ann.tap("Favourite")
        ann.look("form")
        ann.tap("Go ahead")
        ann.sees("is the crowd's favourite")
        kick_off(club, ann, bob)
        for _ in range(2):
            ann.mark("Anvils", 4, "Flourish")
        ann.tap("Finish")
        ann.tap("Send the report")
        bob.sees("flourishes: 2")
        bob.tap("Confirm")
        bob.sees("The crowd throws 10,000 to")
