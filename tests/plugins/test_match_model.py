"""Imagined matches. The data is the CIBBL league's: github.com/FUMBBLPlus/cibblbibbl-data."""

import csv
from collections import Counter, defaultdict
from math import log, sqrt
from random import Random
from statistics import NormalDist, correlation, covariance, fmean, pstdev, pvariance, variance

import pytest

from cards_support import cards, kick_off
from commish import Report, TeamReport
from commish.hooks import autoplay
from jaded_pbbl.inducements import Induce
from jaded_support import jaded, make_star
from support import ROOT, adjust, blocks, third_edition
from tabletop_common import MatchModel, hooks
from team_manager_cards import GameModel

RESULTS = ROOT.parent / "shared" / "cases" / "cibbl_results.csv"
needs_cibbl = pytest.mark.skipif(
    not RESULTS.is_file(), reason="the CIBBL results are not beside this checkout"
)


def played():
    with RESULTS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return [row for row in rows if row["result_a"] + row["result_b"] in ("WL", "LW", "DD")]


def figures(games):
    """Each game is (touchdowns, casualties), both pairs, and counts once from each side."""
    both = [(*td, *cas) for td, cas in games] + [(*td[::-1], *cas[::-1]) for td, cas in games]
    scored, conceded, caused, suffered = zip(*both, strict=True)
    margins, bashing = [a - b for a, b, _, _ in both], [c - d for _, _, c, d in both]
    return {
        "touchdowns": fmean(scored),
        "variance of touchdowns": pvariance(scored),
        "touchdowns, side with side": correlation(scored, conceded),
        "draws": fmean(margin == 0 for margin in margins),
        "variance of the margin": pvariance(margins),
        "casualties": fmean(caused),
        "variance of casualties": pvariance(caused),
        "casualties, side with side": correlation(caused, suffered),
        "margin with casualty difference": correlation(margins, bashing),
        "wins with more casualties": fmean(
            m > 0 for m, b in zip(margins, bashing, strict=True) if b > 0
        ),
    }


def draws(edge=0, number=20_000, **changes):
    model, rng = MatchModel(**changes), Random(1)
    return [model.play(rng, edge) for _ in range(number)]


def games_of(rows):
    return [
        ([int(row["td_a"]), int(row["td_b"])], [int(row["cas_a"]), int(row["cas_b"])])
        for row in rows
    ]


def fitted(games):
    """The model's numbers by the method of moments, from these games and nothing else."""
    real = figures(games)
    drawn = NormalDist().inv_cdf(0.5 + real["draws"] / 2)

    def margin_variance(luck):
        edges = [drawn * luck, *(margin + 0.5 for margin in range(1, 12))]
        beyond = [2 * (1 - NormalDist(0, luck).cdf(edge)) for edge in edges]
        return sum((2 * margin - 1) * share for margin, share in enumerate(beyond, 1))

    lucks = (hundredths / 100 for hundredths in range(100, 200))
    luck = min(lucks, key=lambda one: abs(margin_variance(one) - real["variance of the margin"]))
    lows = Counter((min(2, abs(a - b)), min(a, b)) for (a, b), _ in games)
    margins, bashing = zip(*((a - b, c - d) for (a, b), (c, d) in games), strict=True)
    mean, spread = real["casualties"], real["variance of casualties"]
    by_lead = covariance(margins, bashing) / (2 * mean * real["variance of the margin"])
    # The variances, in the logarithm of a side's mean, of what it takes from the other and of all.
    opposed = -log(1 + real["casualties, side with side"] * spread / mean**2)
    whole = log(1 + (spread - mean) / mean**2)
    return {
        "luck": luck,
        "draw_within": drawn * luck,
        "lower_score": tuple(tuple(lows[margin, low] for low in range(5)) for margin in range(3)),
        "casualties": mean,
        "casualties_by_lead": by_lead,
        "casualty_swing": sqrt(opposed - (by_lead * luck) ** 2),
        "casualty_scatter": sqrt(whole - opposed),
    }


@needs_cibbl
def test_the_page_gives_the_error_on_tournaments_that_the_fit_never_saw():
    rows = played()
    numbers = sorted({int(row["tournament"]) for row in rows})
    cut = numbers[len(numbers) // 2]
    seen = games_of(row for row in rows if int(row["tournament"]) < cut)
    unseen = games_of(row for row in rows if int(row["tournament"]) >= cut)
    before, model, after = figures(seen), figures(draws(**fitted(seen))), figures(unseen)
    table = "\n".join(
        f"| {name.capitalize()} | {before[name]:.2f} | {model[name]:.2f} | {after[name]:.2f} "
        f"| {model[name] - after[name]:+z.2f} |"
        for name in model
    )
    page = (ROOT / "docs/match_model.md").read_text("utf-8")
    assert table in page, table
    assert f"{len(seen):,} games" in page
    assert f"{len(unseen):,} games" in page


@needs_cibbl
def test_even_sides_play_like_the_cibbl():
    real = games_of(played())
    assert len(real) == 2548  # as `assumptions` says
    assert figures(draws()) == pytest.approx(figures(real), rel=0.035, abs=0.02)


@needs_cibbl
def test_the_pull_is_within_what_cibbl_teams_differ_by():
    """Two margins of one team, against different opponents, share only that team's quality."""
    margins = defaultdict(list)
    for row in played():
        margin = int(row["td_a"]) - int(row["td_b"])
        margins[row["tournament"], row["team_a"]].append((row["team_b"], margin))
        margins[row["tournament"], row["team_b"]].append((row["team_a"], -margin))
    products = [m * n for own in margins.values() for a, m in own for b, n in own if a != b]
    spread = fmean(products) ** 0.5
    assert f"{spread:.2f} touchdowns" in (ROOT / "docs/match_model.md").read_text("utf-8")
    assert MatchModel().pull * 2.5 < spread  # teams 250,000 either side of their mean


@pytest.mark.parametrize("pull", [0, 0.2, 0.5])
def test_wins_follow_the_stated_normal_lead(pull):
    wins = fmean(own > other for (own, other), _ in draws(300_000, pull=pull))
    assert wins == pytest.approx(1 - NormalDist(3 * pull, 1.48).cdf(0.43), abs=0.012)


def strength(league, team="A"):
    with league.view() as view:
        club = view.league.team(team)
        return view.total(hooks.strength, view.league.match_of(club), club)


def imagined(league, seed):
    with league.view() as view:
        [match] = view.league.started_matches()
        report = Report([TeamReport(team.name, 0, id=team.id) for team in match.teams], match.id)
        view.gather(autoplay.imagine_report, match, report, Random(seed))
    return report.teams


def test_strength_is_players_and_rerolls_and_not_cash(league):
    adjust(league, "A", "treasury=+900k")
    league.start("A", "B")
    assert strength(league).total == strength(league, "B").total == 11 * 50_000 + 2 * 50_000


def test_the_absent_do_not_count_and_a_freebooter_does(league):
    for team in "AB":
        league.apply(lambda ctx, team=team: ctx.league.team(team).player(1).rule_out("hurt"))
    league.start("A", "B", freebooter=["B=Blitzer"])
    assert strength(league).amount("players") == 10 * 50_000 - 50_000
    assert strength(league, "B").amount("players") == 10 * 50_000 + 90_000


def test_a_skill_counts(league):
    with league.scripted(star_player_roll="2 3"):
        adjust(league, "A", "experience=6", player=1)
        league.command("team improve", team="A")
    league.start("A", "B")
    assert strength(league).total - strength(league, "B").total == 20_000


def test_a_stars_form_and_quirks_count_and_so_do_inducements():
    league = jaded()
    make_star(league, "A", 5, "Disillusioned", "Unlucky")
    league.start("A", "B")
    league.auto(Induce("B", "Wizard"))
    assert (strength(league).amount("form"), strength(league).amount("quirks")) == (
        -20_000,
        -10_000,
    )
    assert strength(league, "B").amount("extras") == 150_000 // 2


def test_the_pages_plugin_replaces_the_pull(tmp_path):
    [plugin] = blocks("docs/match_model.md", "python")
    (tmp_path / "no_pull.py").write_text(plugin)

    def wins(*overlays):
        league = third_edition(*overlays)
        adjust(league, "A", "rerolls=+10")
        league.start("A", "B")
        reports = [imagined(league, seed) for seed in range(400)]
        with league.view() as view:
            said = " ".join(answer for _, answer in view.rules.declared(autoplay.assumptions))
        return fmean(own.score > other.score for own, other in reports), said

    (usual, said), (level, said_without) = wins(), wins(str(tmp_path / "no_pull.py"))
    assert usual == pytest.approx(1 - NormalDist(1, 1.48).cdf(0.43), abs=0.07)
    assert level == pytest.approx(1 - NormalDist(0, 1.48).cdf(0.43), abs=0.07)
    assert "adds 0.2 touchdowns" in said
    assert "adds 0 touchdowns" in said_without


def test_card_games_are_like_the_five_reported():
    """From amicalegamesclub.org, 29 August 2013."""
    real = [(37, 32, 31), (48, 48, 31), (55, 47, 41), (37, 34, 26), (45, 43, 33)]
    rng = Random(1)
    ours = [GameModel().play(rng, [0, 0, 0]) for _ in range(5000)]

    def summary(games):
        fans = [one for game in games for one in game]
        return fmean(fans), pstdev(fans), fmean(map(variance, games)) ** 0.5

    assert summary(ours) == pytest.approx(summary(real), rel=0.04)


def test_a_stronger_deck_wins_more_fans():
    rng = Random(1)
    games = [GameModel().play(rng, [1500, 1000]) for _ in range(5000)]
    assert fmean(own - other for own, other in games) == pytest.approx(5 * 1.3, abs=0.4)


def test_cash_wins_no_card_game():
    def scores(cash):
        league = cards()
        adjust(league, "A", f"treasury={cash}")
        kick_off(league)
        return [part.score for seed in range(20) for part in imagined(league, seed)]

    assert scores(0) == scores(5000)
