"""Starting the league's play-offs, and turning the season."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Any

from attrs import Factory, define

from commish.competitions.actions import cut_short
from commish.competitions.advice import loose_ends, suggest_next
from commish.competitions.awards import give_awards
from commish.competitions.endings import close_by_table
from commish.competitions.fields import DivisionName, checked_date
from commish.competitions.fixtures import open_fixtures
from commish.competitions.promotion import next_divisions
from commish.competitions.seeding import as_seeded, open_bracket, qualifiers
from commish.competitions.standings import format_of, table_of
from commish.engine.actions import Action
from commish.engine.context import Context, execution_of, today_for
from commish.errors import Objection, Refused, refusal
from commish.formats.fields import Flag, OneOf, TeamRef
from commish.formats.words import count, find_in, quoted
from commish.hooks import competition as hooks
from commish.loading.settings import Days, Few, PlayoffTeams
from commish.model.journal import PLAYOFFS
from commish.model.seasons import Season, Standing


def _closing(ctx: Context) -> list[Objection]:
    return ctx.call(hooks.check_closing) if ctx.league.season.phase == "regular" else []


def _put_at_stake(ctx: Context, season: Season, trophy: str) -> None:
    own = ctx.rules.settings.season.own_trophies.get(trophy)
    season.trophy, season.prizes = trophy, list(own.prizes) if own else []


def _barred(ctx: Context, rows: list[Standing]) -> dict[str, str]:
    """The teams that may not be seeded, by id, each with a sentence that says why."""
    found = {}
    for row in rows:
        objections = ctx.call(hooks.check_seed, ctx.league.team(row.id))
        try:
            ctx.require(objections)  # which lets through those that are overruled
        except Refused as refused:
            why = " ".join(f"{one.cause} ({one.code})" for one in refused.reasons)
            found[row.id] = f"{row.team} are passed over: {why}"
    return found


@define
class StartPlayoffs(Action):
    """Close the table and seed a knockout from it. The top seeds take any byes.

    Each division has an equal share of the places, and the best of the rest take any that are left.
    """

    command = PLAYOFFS
    example = '--teams 6 --without "Brine Rats" --third-place'

    teams: PlayoffTeams | None = None
    """How many teams. The default is `playoff_teams` in league.toml."""
    without: Annotated[list[TeamRef], Flag("--without")] = Factory(list)
    """A team that cannot take part; the next one moves up. May be repeated."""
    trophy: Annotated[str | None, OneOf(lambda view, _: view.call(hooks.trophies))] = None
    """What they play for."""
    drop_unplayed: bool = False
    """Drop the fixtures that are still unplayed."""
    third_place: bool = False
    """The losing semi-finalists play for third place."""
    wild_cards: Few | None = None
    """At least so many places go to the best of the rest, from any division."""
    divisions: Annotated[list[DivisionName], Flag("--division")] = Factory(list)
    """Take teams from this division only. May be repeated."""
    start: date | None = None
    """The day on which the first round is due, like 2001-10-31."""
    every: Days = 7
    """The days from one round to the next."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season, settings = ctx.league.season, ctx.rules.settings.season
        if season.phase != "regular":
            raise refusal(
                "season_closed", "This season's play-offs are drawn.", "See `commish fixtures`."
            )
        if not (self.teams or settings.has_playoffs):
            message = f"This league holds none: playoff_teams is {settings.playoff_teams}."
            raise refusal("no_playoffs", message, "Run `commish season next`, or pass --teams.")
        ctx.heading(f"Play-offs of season {season.number}")
        table = table_of(ctx, season)
        barred = _barred(ctx, entrants := self._able(season, table))
        able = [row for row in entrants if row.id not in barred]
        for why in barred.values():
            ctx.say(why)
        wanted = self.teams or max(2, min(settings.playoff_teams, len(able)))
        wild_cards = settings.wild_cards if self.wild_cards is None else self.wild_cards
        with ctx.gathering():
            ctx.require([*loose_ends(ctx, [season], self.drop_unplayed), *_closing(ctx)])
            if wanted > len(able):
                message = f"The play-offs want {wanted} teams and {len(able)} can take part."
                message = " ".join([message, *barred.values()])
                ctx.require([Objection("too_few_teams", message, waivable=False)])
            with ctx.noting():
                _put_at_stake(ctx, season, self._trophy(ctx))
            seeds = as_seeded(ctx, season, qualifiers(ctx, season, table, able, wanted, wild_cards))
            ctx.require(ctx.call(hooks.check_playoffs, list(map(ctx.league.team, seeds))))
        if season.trophy:
            ctx.say(f"At stake: {season.trophy}")
        season.third_place = self.third_place or settings.third_place
        start = self.start and checked_date(self.start, "--start")
        open_bracket(ctx, season, seeds, start, self.every)
        suggest_next(ctx, season)
        return {"seeds": [ctx.league.names[id] for id in seeds], "trophy": season.trophy}

    def _able(self, season: Season, table: list[Standing]) -> list[Standing]:
        names = {name: name for name in season.divisions}
        only = [find_in(typed, names, "division") for typed in self.divisions]
        able = (row for row in table if not row.retired and row.id not in self.without)
        return [row for row in able if not only or row.division in only]

    def _trophy(self, ctx: Context) -> str:
        offered = {name: name for name in ctx.call(hooks.trophies)}
        if not (offered and self.trophy):
            return self.trophy or next(iter(offered), "")
        try:
            return find_in(self.trophy, offered, "trophy")
        except Refused as refused:
            own = "For one of your own, add it to `trophies` under [season] in league.toml."
            raise refusal("unknown_trophy", str(refused), own) from None


@define
class NextSeason(Action):
    """Close this season and open the next, saying what carries over."""

    command = "season next"
    example = "--promote 2 --dry-run"

    drop_unplayed: bool = False
    """Drop the fixtures that are still unplayed, and cut short any competition that is not over."""
    promote: Few | None = None
    """How many teams go up, and down, between each division and the next."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season, teams = ctx.league.season, ctx.league.teams()
        if not season.teams:
            raise refusal(
                "no_teams", f"Season {season.number} has had no teams.", "Run `commish team new`."
            )
        if self.promote and len(season.divisions) < 2:
            message = "Promotion needs two divisions."
            raise refusal("bad_request", message, "Leave out --promote, or see `division set`.")
        ctx.involve(*teams)
        ctx.heading(f"Season {season.number} ends")
        unplayed = loose_ends(ctx, ctx.league.competitions(), self.drop_unplayed)
        ctx.require([*unplayed, *_closing(ctx), *self._unfinished(ctx)])
        divisions = self._close(ctx, season)
        champion = ctx.league.names.get(season.champion or "")
        ctx.say(f"Champions: {champion}" if champion else "The league has no champion this season.")
        kept = ctx.call(hooks.carries_over) or (
            f"their treasuries, assets, players, {ctx.rules.terms.experience}, improvements, "
            "injuries and matches still to be missed"
        )
        ctx.say(f"Carries over: {count(len(teams), 'team')}, with {kept}.")
        ctx.say("Resets: the table and its adjustments, the fixtures, and the season's statistics.")
        told = len(ctx.story)
        ctx.call(hooks.season_ended, season)
        if len(ctx.story) == told:
            ctx.say("Expires: nothing.")
        opened = execution_of(ctx).registrar.open_season()
        opened.divisions = divisions
        opened.began = today_for(ctx, f"season/{opened.number}", "began")
        ctx.say(f"Season {opened.number} is open, in free play until fixtures are drawn.")
        ctx.call(hooks.season_started, opened)
        ctx.suggest("schedule")
        return {"id": opened.number, "champion": champion}

    def _unfinished(self, ctx: Context) -> Iterator[Objection]:
        for one in ctx.league.season.competitions:
            if one.phase == "regular" and not (self.drop_unplayed or open_fixtures(ctx, one)):
                format = format_of(ctx, one)
                if one.playoff_teams or not (format.free_play or format.is_over(ctx, one)):
                    fix = f"Run `commish competition next {quoted(one.name)}`, or pass --drop-unplayed."
                    yield Objection("competition_unfinished", f"{one} has more to come.", fix=fix)

    def _close(self, ctx: Context, season: Season) -> dict[str, list[str]]:
        """Returns the next season's divisions."""
        settings = ctx.rules.settings.season
        unfinished = [one for one in season.competitions if one.phase != "over"]
        for one in season.competitions:
            if one in unfinished:
                ctx.heading(f"{one} ends")
                cut_short(ctx, one)
            one.final_table = table_of(ctx, one)
        if unfinished:
            ctx.heading("The league ends")
        divisions = next_divisions(
            ctx, season, settings.promote if self.promote is None else self.promote
        )
        give_awards(ctx, season)
        if not season.seeds:
            _put_at_stake(ctx, season, next(iter(settings.own_trophies), ""))
            season.final_table = close_by_table(ctx, season)
        else:
            season.final_table = table_of(ctx, season)
        season.phase = "over"
        return divisions
