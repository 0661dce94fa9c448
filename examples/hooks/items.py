"""A team may buy one mascot for 30,000, who adds 1 to its fan factor rolls."""

from commish import Item, Line, Match, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def items() -> Item:
    return Item(key="mascot", name="Mascot", cost=30_000, limit=1)


@hookimpl(codes=["mascot"])
def fan_factor_modifier(match: Match, team: Team) -> Line | None:
    return Line("mascot", 1) if match.has(team, "mascot") else None
