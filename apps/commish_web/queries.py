"""A league's own queries, as pages of its site. Commish's have pages made for them."""

from collections.abc import Iterator
from functools import partial

from commish import Grid, LazyPanel, Query, Refused, View
from commish.display.forms import describe


def public_queries(view: View) -> Iterator[LazyPanel]:
    """Those that anyone may see, and that need no argument."""
    own = {plugin.name for plugin in view.rules.plugins[1:] if not plugin.bundled}
    for name, (plugin, cls) in view.rules.commands.items() if own else ():
        if plugin not in own or not issubclass(cls, Query):
            continue
        if cls.shown_to == "anyone" and not (cls.hidden or any(f.required for f in describe(cls))):
            yield LazyPanel(name.capitalize(), partial(_blocks, view, cls))


def _blocks(view: View, cls: type[Query]) -> list[str | Grid]:
    try:
        shown = cls().show(view).blocks
    except Refused as refused:
        if "plugin_error" in refused.codes:
            raise
        return [reason.cause for reason in refused.reasons]
    return [block for block in shown if block and isinstance(block, str | Grid)]
