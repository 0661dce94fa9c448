"""The club has a card of its own, Whip-Round, which raises 20,000 for a team that has nothing."""

from commish import Context, Team, fold, hookimpl


@hookimpl
def cards(team: Team | None) -> str | None:
    return "Whip-Round" if team is None or not team.treasury else None


@hookimpl(codes=["not_broke"])
def card_played(ctx: Context, team: Team, card: str) -> bool | None:
    if fold(card) != fold("Whip-Round"):
        return None
    if team.treasury:  # `cards` only offers it: a coach can type any name
        ctx.refuse("not_broke", f"{team} still has money.")
    ctx.pay(20_000, "a whip-round", to=team)
    ctx.say(f"The fans of {team} raise {ctx.money(20_000)}.")
    return True
