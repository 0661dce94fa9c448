"""Casualties by fouls and the crowd count in the table, so `match finish` asks for them."""

from commish import Context, Plugin, Team, TeamReport, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def ask_report(ctx: Context, team: Team, report: TeamReport) -> None:
    prompt = f"How many casualties did {team} cause by fouls or with the crowd's help?"
    report.extra["other_casualties"] = ctx.ask_number("other casualties", prompt, range(17), team)
