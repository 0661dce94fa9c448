from commish.testing import side
from jaded_pbbl import gain_random_quirk
from jaded_support import DESPISED, event, jaded, make_star, play, spent


def dice(asked, label):
    return [question.dice for question in asked if question.label == label]


def roll_quirk(league, number, **script):
    def rule(ctx):
        team = ctx.league.team("A")
        gain_random_quirk(ctx, team, team.player(number))

    make_star(league, "A", number)
    with league.scripted(**script) as asked:
        return league.apply(rule).text, asked


def test_quirks(example):
    league = jaded(example)
    # Its six chances come after the table's 216.
    assert "gains Pin-up" in roll_quirk(league, 1, quirks=222)[0]
    play(league)
    assert [spent(league, name) for name in "AB"] == [-5_000, 0]


def test_random_events(example):
    league = jaded(example, calm=False)
    # Its six chances come after the table's 216.
    with league.scripted(random_events=[222, 222]):
        sheet = league.start("A", "B").data["sheet"]
    assert sum("is in borrowed boots" in line for line in sheet) == 2


def test_weigh_quirks(example):
    league = jaded(example)
    # Flair is 261 to 316, which is 12 chances. #1 is a Blitzer, and #3 a Catcher.
    assert dice(roll_quirk(league, 1)[1], "quirks")[0] == "d666"
    assert dice(roll_quirk(league, 3)[1], "quirks")[0] == f"d{216 + 2 * 12}"


def test_weigh_events(example):
    league, rolled = jaded(example, calm=False), []
    for _ in range(4):
        play(league, events_rolled=True)
    for _ in range(2):
        with league.scripted() as asked:
            league.start("A", "B")
        rolled.append(dice(asked, "random events")[0])
        league.finish(side("A"), side("B"))
    # Bankruptcy is 441 to 443.
    assert rolled == [f"d{216 - 3}", "d666"]


def test_star_born(example):
    league = jaded(example)
    birth = {"new_star_advances": 2, "star_advance": 8, "double_skill": 1, "quirks": DESPISED}
    event(league, "Hidden Talent", event_target=5, star_check=9, shirt_sales=2, **birth)
    assert spent(league) == -20_000
