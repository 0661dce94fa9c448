"""How coaches who cannot be asked use the market, and what a simulation reports of it."""

import tabletop_common as tabletop
from commish import Action, Measure, Rules, Team, View, hookimpl
from house_rules_2001.market import Release, Sign, free_agents, objections_to_agent
from house_rules_2001.options import Options
from house_rules_2001.sales import lasting_injuries, least_price

RESERVES = 2


def _sign(view: View, team: Team) -> Action | None:
    """A cast-off is worth having only if he is cheaper than a new player."""
    for agent in free_agents(view):
        player = agent.player
        if player.team_list != team.team_list or player.misses or agent.old_team == team.id:
            continue
        price = least_price(view, player).total
        if price > team.treasury or price >= player.cost or lasting_injuries(view, player) > 1:
            continue
        objections = objections_to_agent(view, team, agent, price)
        if not (objections or view.objections_to_signing(team, player, "free agent")):
            return Sign(team.id, str(agent.id))
    return None


def _release(view: View, team: Team) -> Action | None:
    """Releasing beats sacking, as somebody may yet pay for him."""
    for player in team.players:
        if not player.injuries or player.misses or player.cost > team.treasury:
            continue
        spent = lasting_injuries(view, player) > len(player.advances)
        if not spent or tabletop.finds_own_club(view, player):
            continue
        if not view.objections_to_release(team, player, "released"):
            return Release(team.id, player.id)
    return None


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if not team.treasury or not view.options(Options).sales or view.league.match_of(team):
        return None
    spare = sum(not p.misses for p in team.players) - tabletop.roster_limits(view, team)[0]
    if spare < 0:
        return _sign(view, team)
    return _release(view, team) if spare >= RESERVES else None


@hookimpl
def measures(view: View) -> Measure:
    return Measure("Free agents unsigned", len(free_agents(view)))


@hookimpl
def assumptions(rules: Rules) -> str | None:
    if not rules.options(Options).sales:
        return None
    return (
        f"A coach with {RESERVES} reserves and the price of a replacement releases a player who has "
        "more lasting injuries than advances. One who is short signs a free agent of his own list "
        "who is cheaper than a new player. Nobody sells directly."
    )
