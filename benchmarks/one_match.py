"""Print the seconds that a match takes in one process. It runs under the release too."""

import sys
from pathlib import Path
from statistics import median

from commish import FinishMatch, League, StartMatch
from leagues import Leagues, imagined_report, unplayed
from measuring import timed


def one_match(league: League, pair: list[str]) -> float:
    ids = []
    took = timed(lambda: ids.append(league.do(StartMatch(pair), auto=True).data["id"]))
    finish = FinishMatch(imagined_report(league, ids[0]))
    return took + timed(lambda: (league.do(finish, auto=True), league.standings()))


def main(kept: str, rules: str, played: str, folder: str) -> None:
    with League.open(Leagues(Path(kept)).copy(rules, int(played), Path(folder))) as league:
        print(median(one_match(league, pair) for pair in unplayed(league)[: min(int(played), 45)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
