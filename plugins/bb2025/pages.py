"""What is for sale before a match: `team inducements`, and the site's pages."""

from collections.abc import Iterator

from attrs import define

from bb2025.hirelings import clubs_of
from bb2025.lists import stars
from bb2025.values import current_value_of
from bb2025.wares import INDUCEMENTS, Inducement, is_allowed, open_wares, parts_of, price_of
from commish import (
    Cell,
    Grid,
    Item,
    LazyPanel,
    Page,
    Position,
    Query,
    TeamRef,
    View,
    caveat,
    hookimpl,
    listed,
)


def profile(view: View, position: Position) -> str:
    figures = view.rules.written(position.stats).values()
    return " ".join([*map(str, figures), ", ".join(position.skills)])


def conditions(view: View, row: Inducement) -> str:
    found = [f"only with {row.only_for}"] if row.only_for else []
    found += ["only for a list that may hire an apothecary"] if row.needs_apothecary else []
    if row.cheaper_for and row.cheaper_cost is not None:
        most = row.limit if row.cheaper_limit is None else row.cheaper_limit
        found.append(f"{view.money(row.cheaper_cost)} and up to {most} for {row.cheaper_for}")
    found += [f"not with the star {row.bars_star}"] if row.bars_star else []
    return "; ".join(found)


@define
class ShowInducements(Query):
    """Show the inducements, mercenaries and stars that are open to a team."""

    command = "team inducements"
    example = '"Ashford Anvils"'
    shown_to = "anyone"

    team: TeamRef

    def show(self, view: View) -> Page:
        team, data, rows = view.league.team(self.team), [], []
        for name, ware in open_wares(view, team).items():
            price, parts = price_of(view, None, team, ware), parts_of(view, ware)
            data.append({"name": name, "price": price, "limit": ware.limit})
            about = "" if isinstance(ware, Item) else profile(view, ware)
            title = listed(one.name for one in parts) if len(parts) > 1 else name
            rows.append([title + caveat(ware.source), view.money(price), ware.limit, about])
        value = view.money(current_value_of(view, team).total)
        grid = Grid(
            ["For one match", "Price", "Most", "Profile"],
            rows,
            f"{team}: Current Team Value {value}",
        )
        return Page(data, [grid])


@hookimpl
def commands() -> type[Query]:
    return ShowInducements


@hookimpl
def site_pages(view: View) -> Iterator[LazyPanel]:
    yield LazyPanel("Inducements", lambda: [_inducements(view)])
    yield LazyPanel("Stars", lambda: [_stars(view)])


def _inducements(view: View) -> Grid:
    rows = [
        [row.name + caveat(row.source), view.money(row.cost), row.limit, conditions(view, row)]
        for row in view.rows(INDUCEMENTS)
        if is_allowed(view, row)
    ]
    return Grid(["Inducement", "Price", "Most", "Conditions"], rows)


def _stars(view: View) -> Grid:
    rows = [
        [
            star.name + caveat(star.source),
            view.money(star.cost) if star.cost or not star.pair else "",
            *(Cell.figure(str(one)) for one in view.rules.written(star.stats).values()),
            ", ".join(filter(None, [*star.skills, star.special_rule])),
            clubs_of(star) + (f", with {star.pair}" if star.pair else ""),
        ]
        for star in stars(view).values()
    ]
    figures = [key.upper() for key in view.rules.characteristics]
    return Grid(["Star", "Price", *figures, "Skills", "Plays for"], rows)
