"""A package with hooks of its own, as written for release 0.1.0. It is never brought up to date."""

from attrs import define

from commish import Action, Line, Objection, Plugin, TeamRef, hookimpl
from guild import hooks

PLUGIN = Plugin(specs="hooks")


@define
class Meet(Action):
    """Call every hook."""

    command = "guild meet"

    team: TeamRef

    def run(self, ctx):
        team = ctx.league.team(self.team)
        ctx.tell(hooks.guild_met, team)
        dues = ctx.total(hooks.guild_dues, team)
        return {
            "members": ctx.gather(hooks.guild_members, team),
            "master": ctx.decide(hooks.guild_master, team),
            # One spec, combined in a second way.
            "candidates": ctx.gather(hooks.guild_master, team),
            "dues": [(line.code, line.amount, line.plugin) for line in dues.lines],
            "objections": [(o.code, o.plugin) for o in ctx.objections(hooks.check_guild, team)],
            "mottoes": ctx.rules.declared(hooks.guild_mottoes),
        }


@hookimpl
def commands():
    return Meet


@hookimpl
def guild_members():
    return ["Smith", "Cooper"]


@hookimpl
def guild_master():
    return "Smith"


@hookimpl
def guild_dues():
    yield Line("entry fee", 10)
    yield Line("candles", 2)


@hookimpl
def check_guild():
    return [Objection("too_young", "Too young."), Objection("no_seal", "No seal.")]


@hookimpl
def guild_met(ctx, team):
    ctx.say(f"The guild hears {team}.")


@hookimpl
def guild_mottoes():
    return "By hammer"
