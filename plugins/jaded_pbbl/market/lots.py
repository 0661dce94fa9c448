"""Who is on the market."""

from datetime import date

from attrs import Factory, define

from commish import Context, Player, Team, View, find, kind_of
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import gain_quirk, keep_quirky, opposed_to, shed
from jaded_pbbl.quirks.quirk import levels, quirks_of
from jaded_pbbl.records import FREEBOOTER, talent

CHOOSE = "Choose"
"""A Rookie whose position is picked by the coach who signs him."""


@define(eq=False)
class Lot:
    """A Rookie, or a Free Agent."""

    id: int
    team_list: str
    position: str
    potential: int
    minimum: int
    since: date
    bids: dict[str, int] = Factory(dict)
    star: Player | None = None
    barred_coach: str = ""
    barred_team: str = ""
    home: str = ""
    """The team that he was rolled for at an auction. A Rookie with none was found some other way."""
    excused: list[str] = Factory(list)
    """The teams that the commissioner has let bid against the rules."""
    winner: str = ""
    """Once the bidding has closed, the team whose turn it is to sign him."""

    @property
    def name(self) -> str:
        if self.star:
            return f"Lot {self.id}: {self.star.name}, {kind_of(self.team_list, self.position)}"
        return f"Lot {self.id}: {self.kind} ({self.potential:+} SP)"

    @property
    def kind(self) -> str:
        return kind_of(
            self.team_list, "of any position" if self.position == CHOOSE else self.position
        )


@define
class Listing:
    """A Star whose club has agreed to hear reasonable bids."""

    team: str
    player: str
    since: date
    buyer: str = ""
    """The only club that he wants to join, if he was tapped up."""


@define
class Loan:
    lender: str
    borrower: str
    matches: int
    players: list[str] = Factory(list)
    staff: list[str] = Factory(list)
    cash: int = 0
    specialists: list[str] = Factory(list)
    """Which of the assistant coaches in `staff` are specialists."""
    excused: bool = False
    """The commissioner allowed it between the teams of one coach."""


@define
class Pick:
    """A turn in a College Draft that has changed hands."""

    turn_of: str
    round: int
    holder: str
    excused: bool = False
    """The commissioner allowed it between the teams of one coach."""


@define
class FirstClaim:
    team: str
    most: int
    own: bool
    """Only of the Rookies that were rolled for this team."""


@define
class Market:
    auctions: int = 0
    opened: date | None = None
    """When the auction that is now open began."""
    draft: list[str] = Factory(list)
    """In a College Draft, the teams still picking, the next first."""
    early_picks: int = 0
    """How many at the head of `draft` are Pre-contracts, and no team's own turn."""
    picks: list[Pick] = Factory(list)
    """The traded picks of the next draft."""
    live_picks: list[Pick] = Factory(list)
    """Those of the open draft. `round` counts down as each turn comes round, and 1 is its next."""
    refusals: list[FirstClaim] = Factory(list)
    """First refusals still to be taken. Pre-contracts come before Catchment Areas."""
    banned: list[str] = Factory(list)
    """The teams that may not bid in this auction."""
    rookies: list[Lot] = Factory(list)
    carried: list[Lot] = Factory(list)
    """Rookies who wait for the next auction."""
    free_agents: list[Lot] = Factory(list)
    won: list[Lot] = Factory(list)
    """Lots whose bidding has closed and who have yet to sign."""
    freebooters: list[Player] = Factory(list)
    engaged: dict[str, str] = Factory(dict)
    """Freebooters whose last match is still being settled, with the team that hired each."""
    listings: list[Listing] = Factory(list)
    loans: list[Loan] = Factory(list)
    hall_of_fame: list[str] = Factory(list)

    def for_hire(self) -> list[Player]:
        return [
            star for star in self.freebooters if not star.misses and star.id not in self.engaged
        ]

    def unattached(self) -> list[Player]:
        return [*self.freebooters, *(lot.star for lot in self.free_agents + self.won if lot.star)]


def market_of(view: View) -> Market:
    return view.league.state(Market)


def on_loan(view: View, loan: Loan) -> list[Player]:
    named = (p for p in view.league.team(loan.borrower).players if p.id in loan.players)
    return [p for p in named if talent(p).owner == loan.lender or view.rules.predate("0.3.0")]


def take_off_list(ctx: Context, star: Player) -> Listing | None:
    """He waits for bids no longer. Returns the listing, if he had one."""
    listings = market_of(ctx).listings
    if listing := next((one for one in listings if one.player == star.id), None):
        listings.remove(listing)
    return listing


def asking_price(view: View, team: Team, star: Player) -> int:
    """His least price as a Free Agent. `team` is any that his value can be asked for."""
    return view.player_value(team, star).total + levels(view, star, lambda quirk: quirk.surcharge)


def match_fee(view: View, team: Team, star: Player) -> int:
    return asking_price(view, team, star) // 2


def unattached_called(view: View, name: str) -> Player:
    market = market_of(view)
    by_id = {str(lot.id): lot.star for lot in market.free_agents}
    by_id |= {star.id: star for star in market.freebooters}
    free = [*market.freebooters, *(lot.star for lot in market.free_agents if lot.star)]
    return by_id.get(name) or find(name, free, "Free Agent or Freebooter")


def offer_free_agent(ctx: Context, old_club: Team, star: Player, barred: bool = True) -> None:
    star.tags = [tag for tag in star.tags if tag != FREEBOOTER]
    star.temporary = False
    minimum, id = asking_price(ctx, old_club, star), ctx.next_number("lot")
    lot = Lot(id, star.team_list, star.position, 0, minimum, ctx.now.date(), star=star)
    lot.barred_team = old_club.id if barred else ""
    market_of(ctx).free_agents.append(lot)
    ctx.say(f"{star.name} is a Free Agent: lot {lot.id}, from {ctx.money(minimum)}")
    ctx.suggest("agents list")


def become_freebooter(ctx: Context, old_club: Team, star: Player) -> None:
    star.tags.append(FREEBOOTER)
    for quirk, held in quirks_of(ctx, star):
        if quirk.lost_by_freebooters:
            shed(ctx, star, held, whole=True)
    if ctx.options(Options).freebooters_always_loners:
        for _, held in opposed_to(ctx, star, "Loner"):
            shed(ctx, star, held, whole=True)
    gain_quirk(ctx, old_club, star, "Loner")
    keep_quirky(ctx, old_club, star)
    market_of(ctx).freebooters.append(star)
    ctx.say(f"{star.name} turns Freebooter, at {ctx.money(match_fee(ctx, old_club, star))} a match")
