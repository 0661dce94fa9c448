"""A new Quirk, Pin-up: his posters earn his team 5,000 after each match, even one that he misses."""

from commish import Context, Match, Player, Plugin, Team, hookimpl
from jaded_pbbl import Held, Quirk

PLUGIN = Plugin(needs=("jaded_pbbl",))


class PinUp(Quirk):
    def after_match(
        self, ctx: Context, match: Match, team: Team, player: Player, held: Held
    ) -> None:
        ctx.pay(5_000, f"posters of {player.name}", to=team)
        ctx.say(f"Posters of {player.name} bring in {ctx.money(5_000)}.")


@hookimpl
def quirks() -> Quirk:
    return PinUp(name="Pin-up", text="His posters earn 5,000 a match.", weight=6)
