"""How numbers, times and settings are written for a reader."""

import json
import math
from datetime import UTC, datetime

from bench.tracks.registry import metric_named


def number(value: float, metric: str) -> str:
    declared = metric_named(metric)
    sign = "+" if declared.signed else ""
    return f"{value:{sign}z.{declared.decimals}f}".replace("-", "−")


def bounds(low: float, high: float, metric: str) -> str:
    """A dash beside a sign would be misread."""
    joint = " ~ " if low < 0 or metric_named(metric).signed else "–"
    return f"{number(low, metric)}{joint}{number(high, metric)}"


def unit(metric: str) -> str:
    return metric_named(metric).unit


def tint(value: float, metric: str) -> int:
    """For a value from 0 to 100: from -50, the deepest orange, to 50, the deepest blue. Small harms must still show."""
    return -round(5 * math.sqrt(value)) if metric_named(metric).lower_is_better else round(value - 50)


def count(value: int) -> str:
    return f"{value:,}"


def money(amount: float) -> str:
    return f"{amount:,.{money_decimals(amount)}f}"


def money_decimals(amount: float) -> int:
    """For at least two significant digits, so that a small cost never reads as free."""
    return max(2, 1 - math.floor(math.log10(amount))) if amount > 0 else 2


def moment(iso_time: str) -> str:
    return datetime.fromisoformat(iso_time).astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")


def setting(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)
