"""Read numbers of any kind, and write them by one rule in sentences, tables and reports.

A number of up to three decimals is written in full, and any other to three significant figures
or the nearest whole number. Numbers that are shown together get more decimals where they need
them, so that unequal ones never look alike and a printed sum adds up as printed.
"""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from numbers import Integral
from typing import Any

PLAIN_NUMBERS = {int, float, Fraction}
TYPED = 3  # A number with no more decimals than this was probably typed, and is never rounded.


def as_number(value: Any) -> float:
    """A length or an estimate as an int, a Fraction or a float. NaN if it is not a number.

    These three can be added to each other. NumPy's numbers overflow: uint8 makes 200 + 200 = 144.
    """
    if type(value) in PLAIN_NUMBERS:
        return value
    if isinstance(value, str | bytes):
        return math.nan
    try:
        return int(value) if isinstance(value, Integral) else float(value)
    except (TypeError, ValueError):
        return math.nan


def number(value: float, places: int | None = None) -> str:
    """Write a number that is compared with nothing.

    >>> [number(value) for value in (1398, 100.5, 0.1 + 0.2, 2**0.5, 1000 / 3, math.inf)]
    ['1398', '100.5', '0.3', '1.41', '333', '∞']
    """
    if type(value) is int:
        return str(value)
    value = settled(value)
    if not math.isfinite(value):
        return str(value).replace("inf", "∞")
    text = f"{value:z.{decimals(value) if places is None else places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def together(*values: float) -> list[str]:
    """Write numbers that a reader will compare.

    >>> together(320 / 3, 107), together(0.1 + 0.2, 0.3)
    (['106.7', '107'], ['0.3', '0.3'])
    """
    return list(map(number, values, precision(values)))


def column(values: Sequence[float], apart: bool = True) -> list[str]:
    """Write one column of a table. See `sums` for `apart`."""
    if apart:
        return together(*values)
    places = shared_precision([(value, 0) for value in values])
    return [number(value, places) for value in values]


def sums(pairs: Sequence[tuple[float, float]], apart: bool = True) -> list[tuple[str, str, str]]:
    """Write G, H and F = G + H for each (G, H) of a table, whose Fs a reader will compare.

    H's last digit is adjusted where needed, so that the sum adds up. Thousands of Fs lie
    too close to be kept `apart` by any number of decimals that one would want to read.

    >>> sums([(926, 299), (2**0.5, 2**0.5)])
    [('926', '299', '1225'), ('1.41', '1.42', '2.83')]
    """
    totals = [g + h for g, h in pairs]
    if apart:
        least = max((decimals(part) for pair in pairs for part in pair), default=0)
        each = precision(totals, least)
    else:
        each = [shared_precision(pairs)] * len(pairs)
    rows = []
    for (g, h), f, places in zip(pairs, totals, each, strict=True):
        first, total = number(g, places), number(f, places)
        if type(f) is int or not math.isfinite(f):
            rows.append((first, number(h), total))
        else:
            rest = Decimal(total) - Decimal(first)
            rows.append((first, f"{rest.normalize():f}", total))
    return rows


def addition(*terms: float) -> str:
    """Write one sum, with the decimals that it needs in order to add up.

    >>> addition(370, 211), addition(2**0.5, 2**0.5)
    ('370 + 211 = 581', '1.414 + 1.414 = 2.828')
    """
    total = sum(terms)
    least = max(map(decimals, terms))
    for places in range(least, least + 13):
        parts, result = [number(term, places) for term in terms], number(total, places)
        if not math.isfinite(total) or sum(map(Decimal, parts)) == Decimal(result):
            return f"{' + '.join(parts)} = {result}"
    return f"{' + '.join(map(number, terms))} ≈ {number(total)}"


def settled(value: float) -> float:
    """Keep the 12 digits that the searches compare. The rest is rounding error."""
    return value if type(value) is int else float(f"{float(value):.12g}")


def decimals(value: float) -> int:
    """The decimal places that a number needs on its own."""
    value = settled(value)
    if type(value) is int or not math.isfinite(value):
        return 0
    for places in range(TYPED + 1):
        if round(value, places) == value:
            return places
    return max(0, 2 - math.floor(math.log10(abs(value))))


def precision(values: Iterable[float], least: int = 0) -> list[int]:
    """The decimal places for each number: enough to show the gap to its nearest neighbours."""
    values = [settled(value) for value in values]
    distinct = sorted({value for value in values if math.isfinite(value)})
    least = max([least, *map(decimals, distinct)])
    places = dict.fromkeys(distinct, least)
    for low, high in pairwise(distinct):
        needed = math.floor(-math.log10(high - low) + 1e-6) + 1
        places[low] = max(places[low], needed)
        places[high] = max(places[high], needed)
    return [places.get(value, least) for value in values]


def shared_precision(pairs: Sequence[tuple[float, float]]) -> int:
    """Decimal places for a long table: the largest F to four figures, and typed columns in full."""
    largest = max((g + h for g, h in pairs if math.isfinite(g + h)), default=0)
    places = max(0, 3 - math.floor(math.log10(largest))) if largest > 0 else 0
    for values in map(set, zip(*pairs, strict=True)):
        if all(round(value, TYPED) == value for value in map(settled, values)):
            places = max(places, *map(decimals, values))
    return places
