"""10k for every two casualties, and for every three completions."""

from collections.abc import Iterator

from commish import Context, Line, Match, Team, hookimpl


@hookimpl(codes=["casualties", "completions"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    for feat, needed in (("casualties", 2), ("completions", 3)):
        if earned := match.side(team).total(feat) // needed:
            yield Line(feat, earned * 10_000)
