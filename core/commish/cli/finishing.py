"""The command that ends a match."""

import click

from commish.cli.correcting import accept_option, drop_option
from commish.cli.session import Session
from commish.league.finishing import FinishMatch
from commish.league.league import read_report
from commish.league.matchday import form_name
from commish.model.errors import refusal


@click.command("finish", epilog="match finish reports/match-1.toml")
@click.argument("report", metavar="[REPORT]", required=False)
@click.option("--match", type=int, metavar="ID", help="Which match, if several are under way.")
@click.option("--team", multiple=True, help="A team in it; give both if it was never started.")
@click.option(
    "--score", metavar="2-1", help="The score: --team's first, or as the match was started."
)
@drop_option
@accept_option
@click.pass_obj
def finish_match(
    session: Session,
    report: str | None,
    match: int | None,
    team: tuple[str, ...],
    score: str | None,
    drop: tuple[int, ...],
    accept_changed_rules: bool,
) -> None:
    """Run the post-match sequence, from a report file or by asking.

    For a match that was played elsewhere and never started here, it runs both sequences and
    keeps whatever the report says that the coaches rolled. If the report is dated before matches
    that its teams have played since, it is put in its place, as `amend` would.
    """
    if report and report.isdigit() and not session.path(report).exists():
        match, report = int(report), None
    if report is None and score is None:
        _mind_filled_forms(session, match, team)
    read = read_report(session.path(report)) if report else None
    finish = FinishMatch(read, match, list(team), score)
    session.report(session.do(finish, drop, accept_changed_rules))


def _mind_filled_forms(session: Session, id: int | None, teams: tuple[str, ...]) -> None:
    """Asking afresh, or with --auto recording 0-0, would throw a filled-in report away."""
    with session.league.view() as view:
        named = {view.league.team(name) for name in teams}
        meant = [
            m for m in view.league.started_matches() if id in (None, m.id) and named <= set(m.teams)
        ]
    for match in meant[:1] if len(meant) == 1 or session.auto else ():
        form = session.directory / form_name(match)
        if form.is_file():
            report = read_report(form)
            lines = (line for part in report.teams for line in part.players)
            if any(part.score for part in report.teams) or any(
                any(ln.extra.values()) for ln in lines
            ):
                fix = f"Run `commish match finish {form}`, or pass --score to ignore it."
                raise refusal("form_filled_in", f"{form} has been filled in. {fix}")
