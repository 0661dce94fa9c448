"""A coach's report, as the other side is shown it."""

from collections.abc import Iterator

from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.engine.wording import in_words
from commish.model.matches import Match


def report_in_words(view: View, match: Match) -> Iterator[str]:
    if (report := match.report) is None:
        return
    keys = composition_of(view.rules).keys
    top = {"played": report.played, "friendly": report.friendly, "winner": report.winner}
    if match.winner and match.needs_winner:
        top["winner"] = match.winner.id
    yield from in_words(
        view, keys.form("report"), report.extra | top | {"competition": match.competition}
    )
    for part in report.teams:
        team = view.league.team(part.id)
        said = in_words(view, keys.form("report.team"), part.extra | {"conceded": part.conceded})
        yield "; ".join([f"{team}: {part.score}", *said])
        for line in part.players:
            if said_of_him := list(
                in_words(view, keys.form("report.player"), line.extra | {"absent": line.absent})
            ):
                him = next(
                    (str(p) for p in team.players if p.number == line.number), f"#{line.number}"
                )
                yield f"  {him}: {'; '.join(said_of_him).lower()}"
