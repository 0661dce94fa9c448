"""What there is to say of a league as it stands."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import groupby

from commish import News, Result, View
from commish.competitions.fixture_list import score_of
from commish.competitions.fixtures import open_fixtures, pairing, round_name
from commish.hooks import display
from commish.model.matches import REGULAR

RESULT = "result"


def result_key(result: Result) -> str:
    return f"{RESULT}/{result.season}/{result.match}"


def all_news(view: View) -> list[News]:
    # Last season's too, or a final would be lost if the season turned while the service was down.
    seasons = range(max(1, view.league.season.number - 1), view.league.season.number + 1)
    results = (result for season in seasons for result in view.league.results(season))
    return [*(_result(view, one) for one in results), *view.call(display.news), *_fixtures(view)]


def _result(view: View, result: Result) -> News:
    ids = [side.team for side in result.sides]
    stage = round_name(result.round) or ("" if result.stage == REGULAR else result.stage)
    occasion = result.competition, "" if stage == "competition" else stage
    title = ", ".join(filter(None, (f"Match {result.match}", *occasion)))
    teams = " v ".join(view.league.names[id] for id in ids)
    text = f"{title}: {teams}, {score_of(view, result, ids)}"
    # A team may be renamed, and that corrects no result.
    state = repr([(side.team, side.score, side.outcome) for side in result.sides])
    return News(result_key(result), "results", text, state=state)


def _fixtures(view: View) -> Iterator[News]:
    for competition in view.league.competitions():
        dated = [(one.due, one) for one in open_fixtures(view, competition) if one.due]
        for day, group in groupby(sorted(dated, key=lambda pair: pair[0]), lambda pair: pair[0]):
            ends = datetime.combine(day + timedelta(days=1), time())
            ends = (
                view.local(ends)
                if view.rules.settings.zone
                else ends.replace(tzinfo=view.now.tzinfo)
            )
            for _, one in group:
                title = ", ".join(filter(None, (one.competition, round_name(one.round))))
                text = (
                    f"Due by the end of {day:%A} {day.day} {day:%B}: {pairing(view, one)} ({title})"
                )
                yield News(f"fixture/{one.id}", "deadlines", text, state=str(day), due=ends)
