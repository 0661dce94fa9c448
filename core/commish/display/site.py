"""What a plugin can put on the league's web site. It is all text: markup is shown as typed."""

from collections.abc import Callable, Sequence

from attrs import frozen

from commish.display.pages import Grid


@frozen
class Panel:
    """Paragraphs and grids under a title: a box on a team's page, or a whole page."""

    title: str
    blocks: Sequence[str | Grid]


@frozen
class LazyPanel:
    """A whole page that is worked out only when it is shown. Every other page needs its title."""

    title: str
    make: Callable[[], Sequence[str | Grid]]

    @property
    def blocks(self) -> Sequence[str | Grid]:
        return self.make()


@frozen
class ProxyCard:
    """A card to print and cut out, at the size of a real one."""

    title: str
    kind: str = ""
    corner: str = ""
    """A figure for the top corner."""
    lines: Sequence[str] = ()
    size: tuple[int, int] = (63, 88)
    """Its width and height in millimetres."""
