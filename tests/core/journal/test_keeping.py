"""A later entry that no longer holds is kept or dropped, as the commissioner says."""

import pytest

from commish import FinishMatch, Fire, Hire
from commish.testing import broken_invariants, side
from support import adjust, refused, report, shown

KNEE = {1: {"injury": "Smashed Knee"}}


def quiet(name, players=None, **keys):
    return side(name, 0, players, **{"mvp": 11, "winnings": 0} | keys)


@pytest.fixture
def catcher(league):
    """Winnings of 70,000 buy a Catcher, who scores. Gives the first match and the hire."""
    adjust(league, "A", "treasury=0")
    first = league.finish(quiet("A", winnings=70_000, mvp=10), quiet("B", mvp=10)).entry
    hire = league.auto(Hire("A", "Catcher")).entry
    league.finish(side("A", 1, {12: {"touchdowns": 1}}, mvp=9, winnings=0), quiet("B"))
    return first, hire


POORER = report(quiet("A", winnings=60_000, mvp=10), quiet("B", mvp=10))


def test_the_advice_leads_with_keeping_and_says_what_dropping_costs(league, catcher):
    first, hire = catcher
    with refused("no_longer_holds", "later_entries") as caught:
        league.amend(first, POORER)
    advice = caught.value.reasons[-1].message
    assert advice.index(f"--keep {hire}") < advice.index(f"--drop {hire} --drop {hire + 1}")
    assert "lose 1 match" in advice and caught.value.codes.count("no_longer_holds") == 1


def test_a_kept_purchase_leaves_a_debt_that_income_pays_first(league, catcher):
    first, hire = catcher
    outcome = league.amend(first, POORER, keep=[hire])
    team = league.team("A")
    assert (team.treasury, team.debt, team.player(12).career["touchdowns"]) == (0, 10_000, 1)
    assert outcome.data["kept"] == [hire] and "Owes 10,000" in outcome.text
    assert "Owes 10,000" in " ".join(shown(league, "A")["notes"])
    with refused("cannot_afford"):
        league.auto(Hire("A", "Lineman"))

    paid = league.finish(quiet("A", winnings=30_000, mvp=8), quiet("B", mvp=8))
    assert (league.team("A").treasury, league.team("A").debt) == (20_000, 0)
    assert "repay 10,000" in paid.text and broken_invariants(league) == []


def test_what_was_kept_needs_no_keeping_again_and_its_debt_goes_with_its_cause(league, catcher):
    first, hire = catcher
    league.amend(first, POORER, keep=[hire])
    league.amend(first, report(quiet("A", winnings=50_000, mvp=10), quiet("B", mvp=10)))
    assert league.team("A").debt == 20_000
    league.amend(first, report(quiet("A", winnings=80_000, mvp=10), quiet("B", mvp=10)))
    assert (league.team("A").treasury, league.team("A").debt) == (10_000, 0)


def test_a_debt_can_be_forgiven_and_setting_the_treasury_leaves_it_alone(league, catcher):
    league.amend(catcher[0], POORER, keep_all=True)
    adjust(league, "A", "treasury=50k")
    assert (league.team("A").treasury, league.team("A").debt) == (50_000, 10_000)
    adjust(league, "A", "debt=0")
    assert (league.team("A").treasury, league.team("A").debt) == (50_000, 0)


def test_a_hire_that_was_chosen_from_a_list_is_kept_as_a_debt_too(league):
    adjust(league, "A", "treasury=0")
    adjust(league, "B", "treasury=0")
    first = league.finish(quiet("A", winnings=30_000, mvp=10), quiet("B", mvp=10)).entry
    with league.scripted(freebooter="Lineman"):  # half of 50,000
        league.start("A", "B")
    league.finish(side("A", 1, {12: {"touchdowns": 1}}, mvp=9, winnings=0), quiet("B"))
    poorer = report(quiet("A", winnings=10_000, mvp=10), quiet("B", mvp=10))
    with refused("no_longer_holds", "later_entries"):
        league.amend(first, poorer)
    league.amend(first, poorer, keep_all=True)
    assert league.team("A").debt == 15_000 and league.standings()[0].score_for == 1
    assert league.amend(match=1, auto=True).data["changes"] == []


def by_report(league):
    return league.finish(side("A", 1, {1: {"touchdowns": 1}}, mvp=9), quiet("B")).entry


def by_prompts(league):
    with league.scripted(touchdowns="1", mvp=[9, 9]):
        return league.auto(FinishMatch(teams=["A", "B"], score="1-0")).entry


def started_here(league):
    league.start("A", "B")
    return by_report(league)


@pytest.mark.parametrize("play", [by_report, by_prompts, started_here])
def test_one_who_played_serves_his_absence_at_the_next_match_that_he_did_not(league, play):
    first = league.finish(quiet("A", mvp=10), quiet("B", mvp=10)).entry
    second, hurt = play(league), report(quiet("A", KNEE, mvp=10), quiet("B", mvp=10))
    with refused("no_longer_holds", "later_entries"):
        league.amend(first, hurt)
    league.amend(first, hurt, keep=[second])
    player = shown(league, "A")["players"][0]
    assert player["experience"] == 3 and "put off" in player["absence"]

    league.finish(quiet("A", mvp=8), quiet("B", mvp=8))
    player = league.team("A").player(1)
    assert (player.misses, player.career["appearances"]) == (0, 2)
    assert league.amend(match=1, auto=True).data["changes"] == []


@pytest.mark.parametrize("play", [by_report, by_prompts, started_here])
def test_a_missed_death_leaves_him_dead_and_his_later_touchdown_his_own(league, play):
    first = league.finish(quiet("A", mvp=10), quiet("B", mvp=10)).entry
    play(league)
    death = report(quiet("A", {1: {"injury": "dead"}}, mvp=10), quiet("B", mvp=10))
    league.amend(first, death, keep_all=True)
    with league.view() as view:
        [(_, scorer, touchdowns)] = view.league.leaders("touchdowns")
        assert (scorer.name, scorer.left, touchdowns) == ("Lineman 1", "dead", 1)
    assert len(league.team("A").players) == 10 and broken_invariants(league) == []


def test_a_kept_entry_with_nothing_left_to_do_lapses_until_it_has(league):
    first = league.finish(quiet("A", mvp=10), quiet("B", mvp=10)).entry
    league.auto(Hire("A", "Lineman"))
    league.auto(Fire("A", 1))
    death = report(quiet("A", {1: {"injury": "dead"}}, mvp=10), quiet("B", mvp=10))
    assert "comes to nothing" in league.amend(first, death, keep_all=True).text
    league.amend(first, report(quiet("A", mvp=10), quiet("B", mvp=10)))
    with league.view() as view:
        assert [one.left for one in view.league.former_players(league.team("A"))] == ["fired"]


def test_a_match_of_a_team_that_never_was_cannot_be_kept(league):
    match = by_report(league)
    with refused("no_longer_holds", "later_entries") as caught:
        league.void(1, keep_all=True)
    assert "cannot be kept" in str(caught.value) and f"--drop {match}" in str(caught.value)


def test_keep_takes_only_later_entries_and_none_that_is_dropped(league, catcher):
    first, hire = catcher
    with refused("not_later"):
        league.amend(first, POORER, keep=[1])
    with refused("bad_request"):
        league.amend(first, POORER, keep=[hire], drop=[hire])


@pytest.mark.parametrize(
    ("typed", "players", "played"), [(["keep"], 12, 2), (["drop", "drop"], 11, 1), (["3"], 12, 2)]
)
def test_at_a_terminal_it_asks_about_each(cli, monkeypatch, typed, players, played):
    cli.text("adjust", "A", "treasury=0", "--why", "a test")
    cli.text("match", "finish", cli.report(quiet("A", winnings=70_000), quiet("B")), "--auto")
    cli.text("team", "hire", "A", "Catcher")
    scored = side("A", 1, {12: {"touchdowns": 1}}, mvp=9, winnings=0)
    cli.text("match", "finish", cli.report(scored, quiet("B", mvp=9)), "--auto")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.prompt", lambda *_, **__: typed.pop(0))
    poorer = cli.report(quiet("A", winnings=60_000), quiet("B"))
    assert "Keep it as it was played, or drop it?" in cli.text("amend", "--match", 1, poorer)
    assert typed == [] and len(cli.data("team", "show", "A")["players"]) == players
    assert cli.data("standings")[0]["played"] == played


def test_a_debt_shows_wherever_the_team_does(cli):
    cli.text("adjust", "A", "treasury=0", "--why", "a test")
    cli.text("team", "hire", "A", "Lineman", "--waive", "cannot_afford", "--why", "an IOU")
    for words in ("team show A", "team list", "team explain A", "match start A B --auto"):
        assert "owe" in cli.text(*words.split()).lower()
    cli.text("publish", "site")
    for page in ("team-a.html", "roster-team-a.html", "sheet-1.html"):
        assert "Owes 50,000" in (cli.folder / "site" / page).read_text()
