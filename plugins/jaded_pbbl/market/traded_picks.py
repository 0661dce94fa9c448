"""College Draft picks that change hands."""

from commish import Context, Team, View
from jaded_pbbl.market.lots import Pick, market_of
from jaded_pbbl.options import Options

MOST_ROUNDS = 9


def title_of(view: View, pick: Pick) -> str:
    return f"the round {pick.round} draft pick of {view.league.names[pick.turn_of]}"


def picks_held(view: View, team: Team) -> list[Pick]:
    """In the next draft, round by round. Within a round its own comes first."""
    traded = market_of(view).picks
    gone = [pick.round for pick in traded if pick.turn_of == team.id]
    own = [Pick(team.id, n, team.id) for n in range(1, MOST_ROUNDS + 1) if n not in gone]
    return sorted(own + [p for p in traded if p.holder == team.id], key=lambda pick: pick.round)


def pick_to_trade(ctx: Context, team: Team, round: int | None, taken: list[Pick]) -> Pick:
    """Its earliest pick, or one of that round, apart from those that are in the deal already."""
    if not ctx.options(Options).draft_every:
        fix = "Set `draft_every` in league.toml."
        ctx.refuse("no_draft", "This league holds no College Draft.", fix, waivable=False)
    for pick in picks_held(ctx, team):
        if round in (None, pick.round) and pick not in taken:
            return pick
    which = "" if round is None else f" in round {round}"
    fix = f"Rounds 1 to {MOST_ROUNDS} can be traded. See `commish trade list`."
    ctx.refuse("not_owned", f"{team} has no pick{which} to give.", fix, waivable=False)


def hand_over(ctx: Context, pick: Pick, taker: Team) -> None:
    market, first_owner = market_of(ctx), ctx.league.team(pick.turn_of)
    market.picks = [other for other in market.picks if other != pick]
    if first_owner is not taker:
        market.picks.append(
            Pick(pick.turn_of, pick.round, taker.id, taker.shares_coach(first_owner))
        )


def under_one_coach(view: View, pick: Pick) -> bool:
    """Whether its holder and the team whose turn it is have since come under one coach."""
    team = view.league.team
    return not pick.excused and team(pick.holder).shares_coach(team(pick.turn_of))
