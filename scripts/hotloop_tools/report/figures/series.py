"""What the figures of points share: a style and a key for each series."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist

from hotloop_tools.report.figures.canvas import (
    INK,
    Styles,
    key,
    label,
)
from hotloop_tools.report.points import Point, grouped, variant_order

DOTTED: dict[str, Any] = {"color": INK, "linestyle": ":", "linewidth": 1.3}


def style_of(styles: Styles, point: Point) -> dict[str, Any]:
    return styles.of(point.series, is_toolchain=bool(point.toolchain))


def keys_of(styles: Styles, points: Sequence[Point], **changes: Any) -> dict[str, Artist]:
    if not points[0].toolchain:
        points = sorted(points, key=lambda point: variant_order(point.variant))
    firsts = grouped(points, lambda point: point.series)
    return {name: key(**style_of(styles, first) | changes) for name, (first, *_) in firsts.items()}


def title_of(*parts: str) -> str:
    return label(", ".join(filter(None, parts)))


def hollow_key() -> Artist:
    return key(color=INK, marker="o", markerfacecolor="white", linestyle="")
