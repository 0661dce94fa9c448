"""After a win, a team may be offered a sponsor, who pays for each match until it loses."""

from attrs import define

from commish import Action, Context, Line, Match, Team, TeamRef, hookimpl


@define
class Sponsor:
    pays: int = 0


@define
class HearOffer(Action):
    """Hear a sponsor's offer."""

    command = "sponsor offer"
    hidden = True  # only a match leads to it

    team: TeamRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        pays = 10_000 * ctx.roll("D3", "offer", team)
        if ctx.confirm("accept", f"Do {team} take {ctx.money(pays)} a match?", team, default=True):
            team.state(Sponsor).pays = pays
            ctx.say(f"{team} sign with a sponsor, for {ctx.money(pays)} a match.")


@hookimpl
def commands() -> type[Action]:
    return HearOffer


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    for team in match.teams:
        sponsor = team.state(Sponsor)
        if sponsor.pays and match.winner not in (team, None):
            sponsor.pays = 0
            ctx.say(f"The sponsor of {team} walks out.")
        elif match.winner is team and not sponsor.pays and ctx.roll("D6", "sponsor", team) >= 4:
            ctx.follow_up(team, HearOffer(team.id))  # so the result does not wait for his answer


@hookimpl(codes=["sponsor"])
def winnings(team: Team) -> Line | None:
    return Line("sponsor", pays) if (pays := team.state(Sponsor).pays) else None
