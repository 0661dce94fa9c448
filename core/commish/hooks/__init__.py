"""The hook specs: everything that the core asks of rule sets, and everything it tells them.

An implementation takes only the arguments that it wants. The first argument says what it may do:
`rules` can read options and tables, `view` can also read the league, and `ctx` can change it.

Each spec declares in which of five ways its answers combine, and `view.call` combines them so:

- *collected*: every plugin's answers, in `rules` order. Return one, several or None, or yield.
- *summed*: collected lines. `lines` holds those so far, to read, `drop` or `change`.
- *objections*: collected, less those that a plugin waives.
- *last wins*: the last plugin in `rules` that does not return None decides.
- *told*: every plugin is called in `rules` order, and answers are ignored.
"""
