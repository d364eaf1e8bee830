"""Dates as people write them."""

import re
from datetime import datetime

lazy from dateutil.parser import parse

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIME = (
    r"(?:(?:,? +|T)\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)? ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?)?"
)
_YEAR_FIRST = r"\d{4}(?:[-/.]\d\d?[-/.]\d\d?|年\d\d?月\d\d?日)"
_IN_WORDS = rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[ -]{_MONTH}|{_MONTH} {_DAY}),?[ -](?:\d\d){{1,2}}"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d"
_DATE = re.compile(rf"(?P<day>{_YEAR_FIRST}|{_IN_WORDS}|(?P<year_last>{_YEAR_LAST})){_TIME}", re.I)
_SHORT = re.compile(r"\d\d[/.]\d\d[/.]\d\d(?!\d)")

DOUBTFUL_YEARS = range(40, 69)  # Written with two digits, these may be past or to come.


def parse_date(cell: str, order: str) -> datetime | None:
    """The date that a cell spells, if any. `order` matters where digits end in the year.

    >>> str(parse_date("03/02/2024", "day-first")), parse_date("13/02/2024", "month-first")
    ('2024-02-03 00:00:00', None)
    """
    if not (match := _DATE.fullmatch(cell)):
        return None
    if order == "year-first" and match["year_last"]:
        return parse_date(f"{_century(cell)}{cell}", order) if _SHORT.match(cell) else None
    day_first = bool(match["year_last"]) and order == "day-first"
    numbers = [int(digits) for digits in re.findall(r"\d+", match["day"])]
    day = numbers[2 if numbers[0] > 99 else bool(match["year_last"]) and not day_first]
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d([ T]\d\d:[\d:.+Z-]+)?", cell):  # Much the fastest way.
            return datetime.fromisoformat(cell)
        date: datetime = parse(re.sub("[年月]", "-", cell).replace("日", ""), dayfirst=day_first)
        if date.day != day:  # The parser quietly swaps the parts of a date that does not exist.
            return None
        if re.search(r"\d{4}", match["day"]):
            return date
        # The parser picks the century by today's date, so its answer would change over time.
        return date.replace(year=100 * _century(f"{date:%y}") + date.year % 100)
    except ValueError, OverflowError:
        return None


def _century(year: str) -> int:
    return 19 if int(year[:2]) >= DOUBTFUL_YEARS.stop else 20


def century_in_doubt(cell: str, date: datetime) -> bool:
    """Whether the cell that gave this date could as well mean a hundred years earlier."""
    return date.year % 100 in DOUBTFUL_YEARS and str(date.year) not in cell


def has_an_order(cell: str) -> bool:
    """Whether a date is all digits and does not open with a full year."""
    return bool((match := _DATE.fullmatch(cell)) and match["year_last"])


def looks_like_date(cell: str) -> bool:
    """Whether a cell has a date's shape, even if there is no such day."""
    return bool(_DATE.fullmatch(cell))
