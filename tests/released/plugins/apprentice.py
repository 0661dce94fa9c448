"""Answers another plugin's hooks, as written for release 0.1.0. It is never brought up to date."""

from commish import Line, Plugin, hookimpl

PLUGIN = Plugin(needs=("guild",))


@hookimpl
def guild_members(team):
    return team.coach


@hookimpl
def guild_master():
    return "Wright"


@hookimpl
def guild_dues(lines):
    lines.drop("candles")
    return Line("tithe", lines.total // 2)


@hookimpl
def waive(objection):
    return objection.code == "too_young" or None


@hookimpl
def guild_met(ctx):
    ctx.say("The apprentice takes notes.")
