"""For Jaded: a player who is traded for nothing is only lent, and keeps his place at home."""

from attrs import define

from commish import Player, Plugin, Team, Trade, View, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@define
class Favour:
    home: str | None = None


@hookimpl
def traded(trade: Trade) -> None:
    free = not (trade.loan or any(trade.cash) or all(trade.players))
    for giver, players in zip(trade.teams, trade.players, strict=True):
        for favour in (player.state(Favour) for player in players):
            favour.home = (favour.home or giver.id) if free else None


@hookimpl
def lent_out(view: View, team: Team) -> list[Player]:
    away = (player for host in view.league.teams() if host is not team for player in host.players)
    return [player for player in away if player.state(Favour).home == team.id]
