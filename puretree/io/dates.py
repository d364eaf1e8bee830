"""Dates as people write them."""

import re
from datetime import datetime

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIME = (
    r"(?:(?:,? +|T)\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)? ?(?:[ap]m|z|utc|gmt|[+-]\d\d:?(?:\d\d)?)?)?"
)
_YEAR_FIRST = r"\d{4}(?:[-/.]\d\d?[-/.]\d\d?|年\d\d?月\d\d?日)"
_IN_WORDS = rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[ -]{_MONTH}|{_MONTH} {_DAY}),?[ -](?:\d\d){{1,2}}"
_YEAR_LAST = r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d"
_DATE = re.compile(rf"(?:{_YEAR_FIRST}|{_IN_WORDS}|(?P<year_last>{_YEAR_LAST})){_TIME}", re.I)


def parse_date(cell: str, order: str) -> datetime | None:
    """The date that a cell spells, if any. `order` matters where digits end in the year.

    >>> str(parse_date("03/02/2024", "day-first")), parse_date("13/02/2024", "month-first")
    ('2024-02-03 00:00:00', None)
    """
    if not (match := _DATE.fullmatch(cell)):
        return None
    from dateutil.parser import parse

    day_first = bool(match["year_last"]) and order == "day-first"
    # The parser would quietly swap a day and month that do not fit the order.
    if match["year_last"] and int(re.split(r"\D", cell)[day_first]) > 12:
        return None
    try:
        if len(cell) == 10 and cell[4] == cell[7] == "-":  # The usual spelling, ten times faster.
            return datetime.fromisoformat(cell)
        date: datetime = parse(re.sub("[年月]", "-", cell).replace("日", ""), dayfirst=day_first)
        return date
    except (ValueError, OverflowError):
        return None


def looks_like_date(cell: str) -> bool:
    """Whether a cell has a date's shape, even if there is no such day."""
    return bool(_DATE.fullmatch(cell))
