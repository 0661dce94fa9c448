"""Leagues to measure, played by the stand-in coaches."""

import shutil
from datetime import UTC, datetime
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import tomli_w
from attrs import define

from commish import DrawSchedule, League, Report, fixtures

if TYPE_CHECKING or find_spec("commish.autoplay"):
    from commish.autoplay.season import Autoplay, imagine_report
else:  # the release that we measure beside
    from commish.simulate.autoplay import Autoplay, imagine_report

TEAMS = 16
LEG = TEAMS * (TEAMS - 1) // 2
BEGAN = datetime(2001, 1, 1, tzinfo=UTC)
RULES = {
    "third_edition": ["third_edition"],
    "the demo's rules": ["third_edition", "mixed_race", "house_rules_2001"],
    "jaded_pbbl": ["jaded_pbbl"],
}


@define
class Leagues:
    """Each is played once, and whoever measures it is given a copy."""

    folder: Path

    def copy(self, rules: str, matches: int, to: Path) -> Path:
        played = self.folder / f"{'+'.join(RULES[rules])}-{matches}"
        if not played.exists():
            draft = self.folder / "draft"
            shutil.rmtree(draft, ignore_errors=True)
            _play(draft, RULES[rules], matches)
            draft.rename(played)
        shutil.rmtree(to, ignore_errors=True)
        return Path(shutil.copytree(played, to))


def _play(folder: Path, rules: list[str], matches: int) -> None:
    """One season, drawn with a leg to spare so that there are fixtures left to measure with."""
    legs = matches // LEG + 1
    League.create(folder, rules, "Benchmark", seed=1).close()
    config: dict[str, object] = {"name": "Benchmark", "rules": rules}
    if "house_rules_2001" in rules:
        config["house_rules_2001"] = {"meetings_per_season": legs}
    (folder / "league.toml").write_text(tomli_w.dumps(config), "utf-8")
    with League.open(folder) as league:
        coaches = Autoplay(league, Random(1), BEGAN)
        coaches.found_teams(TEAMS)
        coaches.do(DrawSchedule(legs=legs))
        for _ in islice(coaches.rounds(), matches // (TEAMS // 2)):
            pass
    shutil.rmtree(folder / "reports", ignore_errors=True)


def unplayed(league: League) -> list[list[str]]:
    with league.view() as view:
        return [list(fixture.teams) for fixture in fixtures(view) if fixture.open]


def imagined_report(league: League, match_id: int) -> Report:
    with league.view() as view:
        return imagine_report(view, match_id, Random(match_id))


def as_toml(report: Report) -> str:
    teams = [
        {"name": part.name, "score": part.score, **part.extra}
        | {"players": [{"number": line.number, **line.extra} for line in part.players]}
        for part in report.teams
    ]
    return tomli_w.dumps({"match": report.match, **report.extra, "teams": teams})
