"""A toy overlay: sponsors, no win bonus, and fan factor for sale."""

from attrs import define, frozen

from commish import Action, Money, Page, Plugin, Query, Step, TeamRef, hookimpl


@frozen
class Options:
    fee: Money = 5_000
    """What a sponsor pays for each match."""


PLUGIN = Plugin(options=Options)


@define
class Sponsor:
    name: str = ""
    matches: int = 0


@define
class Sign(Action):
    """Give a team a sponsor."""

    command = "sponsor sign"
    example = "A Acme --bonus 10k"

    team: TeamRef
    name: str
    bonus: Money = 0
    """Paid at once."""

    def run(self, ctx):
        team = ctx.league.team(self.team)
        team.state(Sponsor).name = self.name
        ctx.pay(self.bonus, "signing bonus", to=team)
        ctx.say(f"{self.name} sponsors {team}.")


@define
class Sponsors(Query):
    """List the sponsors."""

    command = "sponsor list"

    def show(self, view):
        return Page({team.name: team.state(Sponsor) for team in view.league.teams()})


def pay_sponsors(ctx, match):
    """Sponsors pay up."""
    for team in match.teams:
        if (sponsor := team.state(Sponsor)).name:
            sponsor.matches += 1
            ctx.pay(ctx.options(Options).fee, sponsor.name, to=team)


@hookimpl
def steps():
    return Step("post_match", "sponsors", pay_sponsors, after="winnings")


@hookimpl
def commands():
    return [Sign, Sponsors]


@hookimpl
def winnings(lines):
    lines.drop("win")


@hookimpl
def waive(objection):
    return objection.code == "fan_factor_not_for_sale" or None
