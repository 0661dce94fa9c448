"""Specs as release 0.1.0 took them: bare, so that the caller says how answers combine."""

from commish import hookspec


@hookspec
def guild_members(view, team):
    """Collected."""


@hookspec
def guild_master(view, team):
    """Last wins."""


@hookspec
def guild_dues(view, lines, team):
    """Summed."""


@hookspec
def check_guild(view, team):
    """Objections."""


@hookspec()
def guild_met(ctx, team):
    """Told."""


@hookspec
def guild_mottoes(rules):
    """Set-up."""
