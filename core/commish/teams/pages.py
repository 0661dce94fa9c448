"""Rosters, and the accounts behind them."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Annotated, Any

from attrs import define

from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.view import View
from commish.formats.fields import Argument, TeamRef
from commish.formats.words import heading
from commish.hooks import display
from commish.model.catalogue import Item, Position, Purchase
from commish.model.lines import Lines, caveat
from commish.model.teams import Player, Team
from commish.teams.advancement import advance_due
from commish.teams.purchases import may_buy
from commish.teams.team_file import team_file

TeamName = Annotated[TeamRef, Argument("NAME")]


def _summary(view: View, team: Team) -> dict[str, Any]:
    return {
        "id": team.id,
        "name": team.name,
        "coach": team.coach,
        "list": team.team_list,
        "treasury": team.treasury,
        "debt": team.debt,
        "value": view.team_value(team).total,
        "rating": view.team_rating(team).total,
        "retired": team.retired is not None,
    }


def _with(data: dict[str, Any], added: list[dict[str, Any]]) -> dict[str, Any]:
    return data | {key: one[key] for one in added for key in one if key not in data}


def _cell(figure: int | str) -> int | str:
    return Cell.figure(figure) if isinstance(figure, str) else figure


def _player(view: View, team: Team, player: Player) -> dict[str, Any]:
    match = view.league.match_of(team)
    absence = match.side(team).absent.get(player.id) if match else view.absence(team, player)
    data = {
        "id": player.id,
        "number": player.number,
        "name": player.name,
        "position": player.position,
        "list": player.team_list,
        "experience": player.experience,
        "skills": player.skills,
        "stats": dict.fromkeys(view.rules.characteristics) | player.stats,
        "value": view.player_value(team, player).total,
        "absent": absence is not None,
        "absence": absence,
        "injuries": player.injuries,
        "advances": player.advances,
        "temporary": player.temporary,
        "career": player.career,
        "notes": view.call(display.player_notes, team, player),
    }
    return _with(data, view.call(display.player_data, team, player))


def _notes(view: View, team: Team, player: Player, shown: dict[str, Any]) -> Iterator[str]:
    if shown["absent"]:
        yield f"OUT: {shown['absence']}"
    yield from shown["notes"]
    if advance_due(view, team, player):
        yield "improvement due"
    if player.temporary:
        yield "one match only"


@define
class ShowTeam(Query):
    """Show a team's roster."""

    command = "team show"
    example = '"Ashford Anvils"'
    shown_to = "anyone"

    team: TeamName
    toml: bool = False
    """Write it as a file for `team add --existing`."""

    def show(self, view: View) -> Page:
        team, terms = view.league.team(self.team), view.rules.terms
        items = view.items(team)
        data = _summary(view, team)
        data["assets"] = dict.fromkeys(items, 0) | team.assets
        data["players"] = [_player(view, team, player) for player in team.players]
        data["notes"] = view.call(display.team_notes, team)
        data = _with(data, view.call(display.team_data, team))
        if self.toml:
            text = team_file(view, team)
            return Page(data | {"toml": text}, [text])
        written = {player: view.rules.written(player.stats) for player in team.players}
        stats = list(dict.fromkeys(key for figures in written.values() for key in figures))
        rows = [
            [
                *(player.number, Cell.player(player), player.position),
                *(_cell(written[player].get(key, "")) for key in stats),
                Cell.several(player.skills, ", "),
                player.experience,
                view.money(shown["value"]),
                Cell.several(_notes(view, team, player, shown)),
            ]
            for player, shown in zip(team.players, data["players"], strict=True)
        ]
        columns = ["#", "Name", "Position", *map(heading, stats)]
        columns += ["Skills", terms.experience, "Value", "Notes"]
        retired = ", retired" if data["retired"] else ""
        owned = [
            f"{items[k].name if k in items else k} {n}" for k, n in data["assets"].items() if n
        ]
        figures = (
            f"Treasury {view.money(team.treasury)}, {terms.value} {view.money(data['value'])}, "
            f"{terms.rating} {data['rating']}"
        )
        grid = Grid(columns, rows, f"{team} ({team.team_list}), coached by {team.coach}{retired}")
        blocks: list[str | Grid] = [
            grid,
            *filter(None, [", ".join(owned)]),
            figures,
            *data["notes"],
        ]
        more = (ExplainTeam(team.name), ShowPrices(team.name))
        return Page(data, blocks, list(map(view.suggestion, more)))


@define
class ListTeams(Query):
    """List the teams."""

    command = "team list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        teams = view.league.teams(retired=True)
        data: list[dict[str, Any]] = [
            _summary(view, team) | {"players": len(team.players)} for team in teams
        ]
        if not teams:
            lists = ", ".join(view.rules.open_lists)
            next_up: list[str] = [
                view.suggestion("team new", name="Team Name", team_list=..., coach=...)
            ]
            return Page(data, [f"There are no teams yet. The lists are: {lists}."], next_up)
        terms, valued = view.rules.terms, any(row["value"] for row in data)
        rows = [
            [
                Cell.of("team", row["id"], row["name"], "retired" if row["retired"] else ""),
                *(row[key] for key in ("list", "coach", "players")),
                f"owes {view.money(row['debt'])}" if row["debt"] else view.money(row["treasury"]),
                *([view.money(row["value"])] if valued else []),
                row["rating"],
            ]
            for row in data
        ]
        columns = ["Team", "List", "Coach", "Players", "Treasury"]
        columns += [terms.value, terms.rating] if valued else [terms.rating]
        return Page(data, [Grid(columns, rows, view.league.name)])


@define
class ExplainTeam(Query):
    """Account for every point of a team's rating and every coin in its treasury."""

    command = "team explain"
    example = '"Ashford Anvils"'
    shown_to = "anyone"

    team: TeamName

    def show(self, view: View) -> Page:
        team, terms = view.league.team(self.team), view.rules.terms
        value, rating, ledger = (
            view.team_value(team),
            view.team_rating(team),
            view.league.ledger(team),
        )
        balances = accumulate(payment.amount for payment in ledger)
        accounts = [
            [
                p.entry,
                Cell.match(p.match),
                p.why,
                view.money(p.amount, True),
                view.money(balance),
                p.plugin,
            ]
            for p, balance in zip(ledger, balances, strict=True)
        ]

        def sums(lines: Lines, title: str, money: bool) -> Grid:
            shown: Callable[[int], object] = view.money if money else int
            rows = [[ln.label + caveat(ln.source), shown(ln.amount), ln.plugin] for ln in lines]
            rows += [[f"{line.label}: taken out", "", plugin] for line, plugin in lines.dropped]
            return Grid(["For", "Amount", "Rule"], rows, f"{title}: {shown(lines.total)}")

        data = {
            "name": team.name,
            "value": {"total": value.total, "lines": value.lines},
            "rating": {"total": rating.total, "lines": rating.lines},
            "treasury": {"total": team.treasury, "lines": ledger},
            "debt": team.debt,
        }
        owed = f", and {view.money(team.debt)} owed" if team.debt else ""
        columns = ["Entry", "Match", "For", "Amount", "Balance", "Rule"]
        return Page(
            data,
            [
                sums(rating, f"{team}, {terms.rating}", money=False),
                sums(value, terms.value, money=True),
                Grid(columns, accounts, f"Treasury: {view.money(team.treasury)}{owed}"),
            ],
        )


@define
class ShowPrices(Query):
    """Show what a team could hire or buy, and at what price."""

    command = "team prices"
    example = '"Ashford Anvils"'
    shown_to = "anyone"

    team: TeamName

    def show(self, view: View) -> Page:
        team = view.league.team(self.team)
        offers: list[Position | Item] = [*view.positions(team), *view.items(team).values()]
        data, rows = [], []
        for what in offers:
            purchase = Purchase(team, what)
            price = view.price(purchase).total
            if isinstance(what, Item):
                held, about = team.has(what.key), ""
            else:
                signed_as = (what.team_list, what.name)
                held = sum((p.team_list, p.position) == signed_as for p in team.players)
                figures = view.rules.written(what.stats).values()
                about = " ".join([*map(str, figures), ", ".join(what.skills)])
            allowed = may_buy(view, purchase, price=0)
            if allowed or held:
                now = "no" if not allowed else "yes" if price <= team.treasury else "too dear"
                kind = "item" if isinstance(what, Item) else "player"
                data.append(
                    {"name": what.name, "kind": kind, "price": price, "has": held, "now": now}
                )
                has = f"{held}" if what.limit is None else f"{held} of {what.limit}"
                rows.append([what.name + caveat(what.source), view.money(price), has, now, about])
        title = f"{team}: {view.money(team.treasury)} to spend"
        grid = Grid(["For sale", "Price", "Has", "Now?", "Profile"], rows, title)
        return Page(
            data,
            [grid],
            [view.suggestion(name, team=team.name) for name in ("team hire", "team buy")],
        )
