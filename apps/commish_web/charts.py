"""Charts, as SVG that the site's own style sheet colours."""

import re
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import pygal
from markupsafe import Markup

_MOST_LABELS = 12
Band = tuple[float, float, float]
"""A mean, and the two ends of its interval."""


def line(values: Sequence[int], labels: Sequence[str]) -> Markup:
    chart = _chart(pygal.Line, values, height=250, dots_size=3.5)
    step = ceil(len(labels) / _MOST_LABELS)
    chart.x_labels = [label if n % step == 0 else "" for n, label in enumerate(labels)]
    chart.add("", list(values))
    return Markup(_svg(chart))


def bands(series: Mapping[int, Sequence[Band]], start: int = 0) -> Markup:
    """Lines from `start` along, each in its interval's band. A line's key is its class, `tint-N`."""
    every = [figure for points in series.values() for point in points for figure in point]
    chart = _chart(pygal.XY, every, height=320, show_dots=False, label_font_size=16)
    length = max(map(len, series.values()))
    steps = range(start, start + length, ceil(length / _MOST_LABELS))
    chart.x_labels = [{"value": step, "label": str(step)} for step in steps]
    classes = []
    for tint, points in series.items():
        means, lows, highs = (
            list(enumerate(figures, start)) for figures in zip(*points, strict=True)
        )
        chart.add("", lows + highs[::-1])
        chart.add("", means)
        classes += [f"band tint-{tint}", f"mean tint-{tint}"]
    named = re.sub(r"serie-(\d+) color-\d+", lambda found: classes[int(found[1])], _svg(chart))
    return Markup(re.sub(r' id="[^"]*"', "", named))  # a page holds several


def _chart(kind: Any, values: Sequence[float], label_font_size: int = 10, **options: Any) -> Any:
    # With no css and no js, pygal embeds nothing and fetches nothing.
    chart = kind(
        width=520,
        css=[],
        js=[],
        style=pygal.style.Style(label_font_size=label_font_size),
        show_legend=False,
        margin=12,
        min_scale=3,
        max_scale=6,
        truncate_label=-1,
        disable_xml_declaration=True,
        value_formatter=lambda value: f"{value:,.0f}",
        **options,
    )
    chart.uuid = "value"  # or an unchanged league would publish changed files
    spare = max((max(values) - min(values)) // 8, max(values) // 100, 2)
    chart.range = (min(values) - spare, max(values) + spare)
    return chart


def _svg(chart: Any) -> str:
    svg = chart.render(is_unicode=True)
    svg = re.sub(r' style="[^"]*"', "", svg)  # the server's policy allows no inline style
    return re.sub(r"<!--.*?-->|<(defs|title|desc)\b[^>/]*>.*?</\1>", "", svg, flags=re.S)
