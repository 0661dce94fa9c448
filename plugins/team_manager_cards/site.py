"""Decks, tournaments and proxy cards, on the league's web site."""

from collections.abc import Iterator

from commish import LazyPanel, Panel, Player, ProxyCard, Team, View, hookimpl, listed
from team_manager_cards import charts
from team_manager_cards.decks import deck_of
from team_manager_cards.levels import DOWNED
from team_manager_cards.locker import UPGRADES, Locker
from team_manager_cards.team_lists import POWER, card_of
from team_manager_cards.tournaments import ListTournaments

SIZE = (57, 89)


@hookimpl
def site_columns(view: View, team: Team, player: Player) -> dict[str, str]:
    fit = view.fit_players(team)
    place = "Deck" if player in deck_of(view, team, fit) else "Bench" if player in fit else "Out"
    return {"Level": f"Level {len(player.advances)}" if player.advances else "", "Plays": place}


@hookimpl
def site_panels(view: View, team: Team) -> Panel:
    deck = deck_of(view, team, view.fit_players(team))
    power = sum(player.stats.get(POWER, 0) for player in deck)
    shirts = listed(player.number for player in deck) or "none"
    return Panel("Deck", [f"Players: {shirts}.", f"Star Power in all: {power}."])


@hookimpl
def site_pages(view: View) -> LazyPanel:
    return LazyPanel("Tournaments", lambda: ListTournaments().show(view).blocks)


@hookimpl
def site_cards(view: View, team: Team) -> Iterator[ProxyCard]:
    texts = {skill.name: skill.text for skill in view.rows(charts.SKILLS) if not skill.icon}
    for player in team.players:
        card = card_of(view, player)
        # An injury, as well as a level, can make the card in the box wrong.
        if player.advances or (player.stats, tuple(player.skills)) != (card.stats, card.skills):
            lines = [
                f"{name}: {text}." if (text := texts.get(name.removesuffix(DOWNED))) else name
                for name in player.skills
            ]
            kind = f"#{player.number} {player.position}, Level {len(player.advances)}"
            yield ProxyCard(player.name, kind, str(player.stats.get(POWER, "")), lines, SIZE)
    for key, item in view.items(team).items():
        for _ in range(team.has(key)):
            yield ProxyCard(item.name, "Team Improvement", size=SIZE)
    for kind in UPGRADES:
        for name in team.state(Locker).upgrades(kind):
            yield ProxyCard(name, f"{kind.capitalize()} Upgrade", size=SIZE)
