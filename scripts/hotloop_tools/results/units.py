"""Numbers as people read them."""

from hotloop_tools.results.rows import SECONDS


def format_number(value: float) -> str:
    """Three significant digits, or all of those before the point."""
    if 99.95 <= abs(value) < 1e7:
        return f"{value:,.0f}"
    return f"{value:#.3g}" if value else "0"


def format_seconds(seconds: float) -> str:
    unit = next((unit for unit, size in SECONDS.items() if seconds < 999.5 * size), "s")
    return f"{format_number(seconds / SECONDS[unit])} {unit}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_ulps(ulps: int | None) -> str:
    if not ulps:
        return "" if ulps is None else "identical"
    return f"{ulps:,}" if ulps < 1_000_000 else f"{ulps:.1e}"
