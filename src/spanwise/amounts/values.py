"""What rules build, and the arithmetic that both languages share. A function returns None to decline."""

from decimal import Context, Decimal
from typing import NamedTuple

MAX_DIGITS = 40  # in a figure. A longer run of digits is a code.
# Sums and products of such figures are exact in this context, whatever the caller's own is.
EXACT = Context(prec=200, traps=[])
# A quotient that never ends, such as a third, keeps the digits that any JSON reader keeps.
_ROUNDED = Context(prec=15)


class Value(NamedTuple):
    """A number, or a range from `value` to `high`, with what is known of its kind."""

    value: Decimal
    label: str = "NUMBER"
    unit: str | None = None
    high: Decimal | None = None
    mod: str | None = None
    scale: int = 1  # the largest scale word in it: 10,000 in 5万
    room: int = 1  # the last scale word, below which more may follow: 100 in "two thousand five hundred"
    spelled: bool = False  # in words, with no digits


class Unit(NamedTuple):
    """What a word makes of a number. "Cents" is MONEY in USD with a `factor` of 0.01."""

    label: str
    name: str
    factor: Decimal = Decimal(1)


def tidy(value: Decimal) -> Decimal:
    """Write a value with no exponent and no trailing zeros, and round one that never ends."""
    if value == (whole := int(value)):
        return Decimal(whole)
    value = EXACT.normalize(value)
    return _ROUNDED.normalize(value) if len(str(value)) > 3 * MAX_DIGITS else value


def times(number: Value, factor: Decimal | int) -> Value:
    return number._replace(value=number.value * factor, high=number.high and number.high * factor)


def scaled(number: Value, scale: int) -> Value | None:
    """Multiply by a scale that is above all those in the number, or that follows one: a thousand million."""
    if number.high is not None or number.value > 10**MAX_DIGITS or (scale <= number.scale != number.room):
        return None
    return times(number, scale)._replace(
        scale=scale * number.scale if scale <= number.scale else scale, room=scale
    )


def measured(number: Value, unit: Unit) -> Value:
    return times(number, unit.factor)._replace(label=unit.label, unit=unit.name)


def negative(number: Value) -> Value | None:
    return times(number, -1) if number.high is None else None


def divided(above: Value, below: Value) -> Value | None:
    is_plain = below.value and above.high is None and below.high is None
    return Value(above.value / below.value, spelled=above.spelled) if is_plain else None


def plus_fraction(whole: Value, fraction: Value) -> Value | None:
    if whole.high is not None or whole.value % 1 or fraction.value < 0:
        return None
    return whole._replace(value=whole.value + fraction.value, room=1)


def with_change(money: Value, change: Decimal) -> Value | None:
    """Add the small coins to a whole sum: 三块五, "ten dollars and five cents"."""
    is_whole = money.high is None and money.value % 1 == 0
    return money._replace(value=money.value + change) if is_whole and 0 < change < 1 else None


def ordinal(number: Value) -> Value | None:
    return number._replace(label="ORDINAL") if number.value % 1 == 0 or not number.spelled else None


def between(low: Value, high: Value) -> Value | None:
    """Make a rising range of two amounts of one kind."""
    found = from_to(low, high)
    return found if found and found.high is not None and found.value < found.high else None


def from_to(first: Value, second: Value) -> Value | None:
    """Join two amounts of one kind, of which the first may borrow the second's scale: 3到5万.

    They may fall, as in "from 5 to 3 million".
    """
    if (first.label, first.unit) != (second.label, second.unit) or first.high or second.high:
        return None
    if second.spelled and not first.spelled:  # 7-Eleven
        return None
    start = first.value
    if first.unit is None and 1_900 < start < 2_100 and start % 100:  # "rose in 2010 to 3,000 tonnes"
        return None
    # The first borrows what keeps it under ten times the second: 3000到5000万, but not 8000到1万.
    borrowed = second.room // first.room if first.room in (1, 100, 1_000) else 1
    if borrowed > 1 and abs(start) * borrowed < 3 * second.value:
        start *= borrowed
    return first._replace(value=start, high=second.value) if start != second.value else None
