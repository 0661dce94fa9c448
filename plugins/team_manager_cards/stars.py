"""Star Players: who is free, and signing one."""

from collections.abc import Iterator, Sequence

from commish import Context, Objection, Player, Team, View
from team_manager_cards.options import Options
from team_manager_cards.team_lists import STAR, STAR_LIST, Card, star_cards


def owner_of(view: View, star: str) -> Team | None:
    for team in view.league.teams():
        if any(p.position == star and p.team_list == STAR_LIST for p in team.players):
            return team
    return None


def objections_to_star(view: View, team: Team, card: Card) -> Iterator[Objection]:
    if card.race not in ("", team.team_list):
        mark = " [unverified]" if card.source == "unverified" else ""
        message = f"{card.name} belongs to the {card.race}{mark}, not the {team.team_list}."
        yield Objection("not_on_list", message)
    if owner := owner_of(view, card.name):
        yield Objection("star_taken", f"{card.name} plays for {owner}.")


def free_stars(view: View, team: Team) -> list[Card]:
    """Those who have no team, and are of this one's race or of none."""
    willing = (card for card in star_cards(view) if card.race in ("", team.team_list))
    return [card for card in willing if not owner_of(view, card.name)]


def sign_star(
    ctx: Context, team: Team, card: Card, price: int, why: str, cut: Sequence[Player] = ()
) -> Player:
    """On a full roster somebody must be cut for him."""
    if len(team.players) >= ctx.options(Options).max_players:
        cheapest = sorted(
            team.players, key=lambda p: (STAR in p.tags, ctx.player_value(team, p).total)
        )
        leaver = ctx.ask("cut", f"Who is cut to make room for {card.name}?", cut or cheapest, team)
        ctx.say(f"{team} cut {leaver}")
        ctx.release(team, leaver, "fired")
    star = ctx.recruit(card, about=team)
    ctx.pay(price, card.name, by=team)
    ctx.sign(team, star, why)
    ctx.say(f"{team} sign {star} for {ctx.money(price)}")
    return star
