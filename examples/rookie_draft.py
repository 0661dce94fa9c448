"""As a season opens, each team drafts a free lineman with a skill, last season's worst first."""

from attrs import Factory, define

from commish import Action, Adjust, Context, Plugin, Season, TeamRef, hookimpl, standings
from tabletop_common import SKILLS, lineman

PLUGIN = Plugin(needs=("tabletop_common",))


@define
class Draft:
    order: list[str] = Factory(list)
    skills: list[str] = Factory(list)


def next_turn(ctx: Context) -> None:
    if order := ctx.league.season.state(Draft).order:
        team = ctx.league.team(order.pop(0))
        ctx.follow_up(team, Pick(team.id))


@define
class Pick(Action):
    """Draft a rookie."""

    command = "draft pick"
    hidden = True
    cancellable = False  # the next team is waiting for its turn

    team: TeamRef

    def run(self, ctx: Context) -> None:
        team, draft = ctx.league.team(self.team), ctx.league.season.state(Draft)
        rookie = ctx.recruit(lineman(ctx, team), about=team)
        skills = [skill for skill in dict.fromkeys(draft.skills) if skill not in rookie.skills]
        if skills and not ctx.objections_to_signing(team, rookie, "drafted"):
            skill = ctx.ask("rookie", f"Which skill has the rookie of {team}?", skills, team)
            draft.skills.remove(skill)
            ctx.sign(team, rookie, "drafted")
            ctx.do(Adjust(team.id, [f"skills=+{skill}"], "drafted", rookie.id))
        next_turn(ctx)


@hookimpl
def commands() -> type[Action]:
    return Pick


@hookimpl
def season_started(ctx: Context, season: Season) -> None:
    table, draft = standings(ctx, season.number - 1), season.state(Draft)
    # A correction may reorder that table, but a draft that has been held keeps its order.
    places = {row.id: ctx.as_drawn("place", n, row.id) for n, row in enumerate(table)}
    teams = [team.id for team in ctx.league.teams() if team.id in places]
    draft.order = sorted(teams, key=places.__getitem__, reverse=True)
    general = [row.name for row in ctx.rows(SKILLS) if row.category == "General"]
    draft.skills = [ctx.pick("rookie skill", general) for _ in range(len(teams) + 1)]
    next_turn(ctx)
