"""`commish club nights` says when the club meets, and `--help` says what `club` is for."""

from attrs import define

from commish import Page, Query, View, hookimpl


@define
class Nights(Query):
    """Show when the club meets."""

    command = "club nights"

    def show(self, view: View) -> Page:
        return Page.table(["Day", "From"], [["Tuesday", "19:00"], ["Sunday", "14:00"]])


@hookimpl
def commands() -> type[Query]:
    return Nights


@hookimpl
def command_groups() -> dict[str, str]:
    return {"club": "Find out about the club itself."}
