"""The club's own card, Pickpocket, takes D6 x 5,000 from the other team, or all that it has."""

from commish import Context, Match, Team, fold, hookimpl


@hookimpl
def cards() -> str:
    return "Pickpocket"


@hookimpl
def card_played(ctx: Context, match: Match, team: Team, card: str) -> bool | None:
    if fold(card) != fold("Pickpocket"):
        return None
    victim = match.opponent(team)
    haul = min(5_000 * ctx.roll("D6", "pickpocket", team), victim.treasury)
    ctx.pay(haul, "a pickpocket", by=victim, to=team)
    ctx.say(f"{team} lift {ctx.money(haul)} from {victim}.")
    return True
