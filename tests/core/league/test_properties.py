"""Random legal and illegal actions, against what must always hold."""

import json
from datetime import UTC, datetime
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import commish as c
from commish.rulebook.pages import ShowTable
from commish.testing import Sandbox, side
from invariants import check_books, check_tabletop_rosters
from support import sized, third_edition

DECK = third_edition(teams="").show(ShowTable("cards")).data["rows"]
NOW = datetime(2001, 10, 1, tzinfo=UTC)
teams = st.sampled_from([*"AABBCCU", "nobody"])
pairs = st.permutations("ABCU").map(lambda names: list(names[:2]))
numbers = st.integers(1, 13)
cards = st.sampled_from([card["name"] for card in DECK] + ["Nope"])
lines = st.fixed_dictionaries(
    {},
    optional={
        "casualties": st.integers(0, 3),
        "completions": st.integers(0, 6),
        "injury": st.sampled_from(["roll", "dead", "serious", "Smashed Knee", "Broken Neck"]),
    },
)


@st.composite
def reports(draw):
    sides = [
        side(
            name,
            draw(st.integers(0, 3)),
            draw(st.dictionaries(numbers, lines, max_size=2)),
            conceded=draw(st.integers(0, 9)) == 9,
            cards=draw(st.lists(cards, max_size=1)),
        )
        for name in draw(pairs)
    ]
    return c.FinishMatch(c.Report.parse({"teams": sides}))


actions = st.one_of(
    reports(),
    reports(),
    st.builds(c.StartMatch, pairs),
    st.builds(c.Hire, teams, st.sampled_from(["Lineman", "Blitzer", "Zombie", "Griff Oberwald"])),
    st.builds(c.Fire, teams, numbers),
    st.builds(c.Buy, teams, st.sampled_from(["reroll", "apothecary", "wizard", "fan factor"])),
    st.builds(c.RecordCasualty, teams, numbers),
    st.builds(c.PlayCard, teams, cards),
    st.builds(c.CancelMatch, st.integers(1, 3)),
    st.builds(c.ForfeitMatch, teams, teams),
    st.builds(
        c.Adjust, teams, st.sampled_from([["treasury=+500k"], ["treasury=-90k"]]), st.just("x")
    ),
    st.sampled_from([c.DrawSchedule(), c.StartPlayoffs(), c.NextSeason(), c.Retire("C")]),
)
scripts = st.lists(actions, min_size=8, max_size=25)
seeds = st.integers(0, 99)


def fresh(seed):
    league = third_edition(teams="ABC", seed=seed)
    league.add_team("U", "Undead")
    return league


def attempt(league, action, **how):
    try:
        return league.do(action, now=NOW, **how)
    except c.Refused as refused:
        assert "plugin_error" not in refused.codes, refused
        return None


@given(seeds, scripts)
@settings(max_examples=sized(25, 60))
def test_the_books_balance_a_refusal_changes_nothing_and_undo_restores(seed, script):
    league = fresh(seed)
    history = []
    for action in script:
        before, entries = league.documents(), len(league.log())
        if attempt(league, action, auto=True):
            history.append(before)
        else:
            assert (league.documents(), len(league.log())) == (before, entries)
        assert league.pending() == []
        check_books(league)
        check_tabletop_rosters(league)
    for before in reversed(history):
        league.undo()
        assert league.documents() == before
    check_books(league)


@given(seeds, scripts)
@settings(max_examples=sized(8, 15))
def test_the_same_seed_gives_the_same_league_in_memory_and_on_disk(tmp_path_factory, seed, script):
    with Sandbox.create(tmp_path_factory.mktemp("league"), ["third_edition"], seed=seed) as on_disk:
        leagues = [on_disk, Sandbox.in_memory(["third_edition"], seed)]
        for league in leagues:
            for name, team_list in zip("ABCU", ["Human", "Orc", "Ogre", "Undead"], strict=True):
                league.add_team(name, team_list)
            for action in script:
                attempt(league, action, auto=True)
        assert on_disk.documents() == json.loads(json.dumps(leagues[1].documents()))


@given(seeds, scripts, st.booleans())
@settings(max_examples=sized(20, 40))
def test_pausing_at_every_question_gives_the_same_league_as_never_pausing(seed, script, real_dice):
    def reply(question):
        # Not just defaults: the same free choice for the same question, in both leagues.
        if question.kind in ("choice", "confirm"):
            return Random(question.key + question.prompt).choice(question.options[:3])
        return question.default

    never, always = fresh(seed), fresh(seed)
    never._script = reply
    for action in script:
        attempt(never, action)
        assert never.pending() == []
        attempt(always, action, dice="table" if real_dice else "engine")
        while waiting := always.pending():
            try:
                always.answer(waiting[0].id, reply(waiting[0].question))
            except c.Refused:
                always.cancel(waiting[0].id)
        assert always.documents() == never.documents()
