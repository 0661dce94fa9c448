"""A league's own queries, as pages of its site. Commish's have pages made for them."""

from collections.abc import Iterator
from functools import partial

from commish import Grid, LazyPanel, Query, Refused, View
from commish.display.forms import describe
from commish.engine.permissions import on_menu


def public_queries(view: View) -> Iterator[LazyPanel]:
    """Those that anyone may see, and that need no argument."""
    own = {plugin.name for plugin in view.rules.plugins[1:] if not plugin.bundled}
    for name, (plugin, cls) in view.rules.commands.items() if own else ():
        if plugin not in own or not issubclass(cls, Query) or cls.shown_to != "anyone":
            continue
        if cls.hidden or any(field.required for field in describe(cls)):
            continue
        if all(on_menu(view, coach, cls) for coach in view.league.coaches()):
            yield LazyPanel(name.capitalize(), partial(_blocks, view, name, cls))


def _blocks(view: View, name: str, cls: type[Query]) -> list[str | Grid]:
    # Its author never asked for a page, so a fault in it must not stop the site.
    failed = f'This cannot be shown just now. The commissioner can run "{name}" to see why.'
    try:
        shown = cls().show(view).blocks
    except Refused as refused:
        return [failed] if "plugin_error" in refused.codes else [r.cause for r in refused.reasons]
    except Exception:
        return [failed]
    blocks = [block for block in shown if block and isinstance(block, str | Grid)]
    return blocks or ["There is nothing to show."]
