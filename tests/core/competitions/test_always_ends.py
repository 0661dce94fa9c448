"""Every format comes to one champion, whoever joins or leaves and whenever."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from commish import Refused
from commish.testing import broken_invariants
from competition_support import champion, club, join, new, rows, to_play, win
from support import ROOT, adjust, sized

FORMATS = {
    "round_robin": {},
    "two legs": {"format": "round_robin", "legs": 2},
    "groups": {"format": "round_robin", "groups": 2, "third_place": True},
    "swiss": {},
    "top cut": {"format": "swiss", "rounds": 2, "playoffs": 3},
    "knockout": {"third_place": True},
    "ladder": {},
    "free": {},
    "king_of_the_hill": {},
}


def entrants(league):
    return league.command("competition list").data[1]["teams"]


def disturb(league, rng, newcomers):
    """Somebody joins, leaves or is replaced. A rule may well refuse."""
    team, results = rng.choice(entrants(league)), rng.choice(["keep", "strike", "forfeit"])
    way = rng.randrange(5)
    if way < 2:
        join(league, name := next(newcomers))
    with suppress(Refused):
        if way == 0:
            league.command("competition enter", name="Cup", teams=[name])
        elif way == 1:
            league.command("team replace", old=team, new=name, keep_record=rng.random() < 0.5)
        elif way == 2:
            league.command("competition withdraw", name="Cup", team=team, results=results)
        else:
            league.command(rng.choice(["team retire", "team rest"]), team=team, results=results)


@pytest.mark.parametrize("seed", range(sized(4, 6)))
@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_finishes_with_one_champion(kind, seed):
    rng, newcomers = Random(f"{kind}{seed}"), iter("RSTUVWXYZ")
    overlays = ["house_rules_2001"] * (seed % 2) + [str(ROOT / "examples" / "king_of_the_hill.py")]
    league = club("ABCDEFG"[: rng.randint(4, 7)], *overlays)
    adjust(league, "B", "coach=Coach A" if kind != "king_of_the_hill" else "points=0")
    new(league, **{"format": kind} | FORMATS[kind], shuffle=True)
    played, upsets, stories = {}, 4, []
    for _ in range(150):
        if champion(league, "Cup") and not to_play(league, "Cup"):
            break
        if upsets and rng.random() < 0.25:
            upsets -= 1
            disturb(league, rng, newcomers)
        elif pairs := to_play(league, "Cup"):
            with suppress(Refused):  # it may have to wait for another
                win(league, rng.sample(rng.choice(pairs), 2), competition="Cup")
        elif kind in ("ladder", "free") and len(entrants(league)) > 1 and len(stories) < 6:
            with suppress(Refused):
                stories.append(win(league, rng.sample(entrants(league), 2), competition="Cup"))
        else:
            league.command(
                f"competition {'close' if kind in ('ladder', 'free') else 'next'}", name="Cup"
            )
        now = {row["id"]: row for row in rows(league, "Cup") if row["match"]}
        assert played.items() <= now.items()
        played = now
    assert champion(league, "Cup") and not to_play(league, "Cup")
    headings = Counter(
        t.text for e in league.log() for t in e.story if "champions of Cup" in t.text
    )
    assert headings == {f"{champion(league, 'Cup')} are the champions of Cup!": 1}
    assert broken_invariants(league) == []
    if seed == 0:
        before = league.documents()
        league.void(2, auto=True, keep_all=True)
        league.undo()
        assert league.documents() == before
