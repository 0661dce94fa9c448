"""Known rolls. They change with the hash, and with the make-up of a key or an occasion."""

from datetime import UTC, datetime

from commish import FinishMatch, NewTeam, Report, StartMatch
from commish.testing import Sandbox, side
from released.driving import FULLEST, data

SEED = 2001
NOW = datetime(2025, 3, 1, 19, tzinfo=UTC)


def _draw_everything(ctx, team):
    subjects = {"nobody": None, "a word": "word", "a team": team, "a player": team.players[0]}
    for name, about in subjects.items():
        for dice in ("D3", "D6", "D8", "2D6", "3D6", "D66"):
            yield f"{dice} about {name}", [int(ctx.roll(dice, dice, about)) for _ in range(8)]
        yield f"doubles about {name}", [ctx.roll("2D6", "pair", about, True).double for _ in "1234"]
        yield f"faces about {name}", list(ctx.roll_faces(list("abcdef"), 8, "faces", about))
        yield f"words picked about {name}", [ctx.pick("word", "abcdefgh", about) for _ in range(8)]
        picked = [ctx.pick("player", team.players, about).number for _ in range(8)]
        yield f"players picked about {name}", picked
        yield f"ids about {name}", [ctx.new_id("thing", about) for _ in range(2)]


def _bare_dice():
    league, facts = Sandbox.in_memory(["third_edition"], SEED), {}
    for name in "AB":
        league.add_team(name, "Human", {"Lineman": 11}, buy={"fan_factor": 1})

    def draw(occasion, *involved):
        def rule(ctx):
            ctx.involve(*map(ctx.league.team, involved))
            for name, value in _draw_everything(ctx, ctx.league.team("A")):
                facts[f"is {occasion}: {name}"] = value

        league.apply(rule)

    draw("no team")
    draw("two teams", "B", "A")
    draw("two teams again", "A", "B")
    league.command("season next")
    draw("next season", "A", "B")
    return facts


def _match(base, rules):
    data("init", base, "--rules", ",".join(rules), "--seed", SEED)
    hurt = {2: {"injury": "roll"}, 3: {"injury": "roll"}}
    with Sandbox.open(base) as league:
        for action in (
            NewTeam("A", "Skaven", "Ann"),
            NewTeam("B", "Undead", "Bo"),
            StartMatch(["A", "B"]),
            FinishMatch(Report.parse({"teams": [side("A", 2, hurt), side("B", 1)]})),
        ):
            league.do(action, auto=True, now=NOW)
    for entry in data("-C", base, "log"):
        for draw in entry["draws"]:
            if draw["kind"] != "answer":
                yield f"is {base}: {entry['action']} {entry['id']}: {draw['key']}", draw["value"]


def observe():
    facts = _bare_dice()
    for base, rules in FULLEST.items():
        facts.update(_match(base, rules))
    return facts
