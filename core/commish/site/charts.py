"""Charts, as SVG that the site's own style sheet colours."""

import re
from collections.abc import Sequence
from math import ceil

import pygal
from markupsafe import Markup

_MOST_LABELS = 12


def line(values: Sequence[int], labels: Sequence[str]) -> Markup:
    # With no css and no js, pygal embeds nothing and fetches nothing.
    chart = pygal.Line(
        width=520,
        height=250,
        css=[],
        js=[],
        show_legend=False,
        dots_size=3.5,
        margin=12,
        min_scale=3,
        max_scale=6,
        truncate_label=-1,
        disable_xml_declaration=True,
        value_formatter=lambda value: f"{value:,.0f}",
    )
    chart.uuid = "value"  # or an unchanged league would publish changed files
    step = ceil(len(labels) / _MOST_LABELS)
    chart.x_labels = [label if n % step == 0 else "" for n, label in enumerate(labels)]
    spare = max((max(values) - min(values)) // 8, max(values) // 100, 2)
    chart.range = (min(values) - spare, max(values) + spare)
    chart.add("", list(values))
    svg = chart.render(is_unicode=True)
    return Markup(re.sub(r"<!--.*?-->|<(defs|title|desc)\b[^>/]*>.*?</\1>", "", svg, flags=re.S))
