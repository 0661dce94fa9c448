"""At most two Big Guys, and 700k of stars, on a roster."""

from collections.abc import Iterator

from attrs import frozen

from commish import Count, Money, Objection, Player, Plugin, Team, View, hookimpl


@frozen
class Options:
    big_guys: Count = 2
    """The most Big Guys on a roster."""
    stars: Money = 700_000
    """The most that a roster's stars may cost."""


PLUGIN = Plugin(options=Options)


@hookimpl(codes=["big_guy_cap", "star_cap"])
def check_signing(view: View, team: Team, player: Player) -> Iterator[Objection]:
    cap, roster = view.options(Options), [*team.players, player]
    if "big guy" in player.tags and sum("big guy" in p.tags for p in roster) > cap.big_guys:
        yield Objection("big_guy_cap", f"{team} may have {cap.big_guys} Big Guys at most.")
    if "star" in player.tags and sum(p.cost for p in roster if "star" in p.tags) > cap.stars:
        yield Objection("star_cap", f"The stars of {team} may cost {view.money(cap.stars)} in all.")
