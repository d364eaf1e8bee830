"""CSV and its relatives. Python's `csv` cuts every such file into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from attrs import evolve

from puretree.data.errors import PureTreeError
from puretree.data.words import loosely
from puretree.io.files import MAX_BYTES
from puretree.io.header import Expected, Row
from puretree.io.layout import FIRST_ROWS, lay_out
from puretree.io.preambles import take_preamble
from puretree.io.sheet import Format, Sheet

# A comma inside a cell is commoner than a semicolon or tab there, so those win a tie.
SEPARATORS = "\t;,|，"
NO_SEPARATOR = "\0"  # No text that gets here holds one.
STRETCH = 2**20  # Characters to look at, or to copy, at a time.


def read_delimited(text: str, format: Format, expected: Expected, suffix: str = "") -> Sheet:
    """The table in a text whose cells are separated by some character."""
    separator = format.separator
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):  # A line that some programs add for Excel.
        separator, text = separator or hint[1], text[hint.end() :]
    if text.startswith("```"):  # Copied with its Markdown fence.
        text = re.sub(r"(?m)^```\w*", "", text)
    quote = quote_of(text[:STRETCH])
    separator = separator or separator_of(text[:STRETCH], quote, expected)
    if separator in ",|" and format.separator != "|" and is_quinlans(text, suffix):
        separator = ","
        text = re.sub(r"(?m)(\.[ \t]*)?(\|[^\r\n]*)?(?=\r?$)", "", text)
    if separator == " ":
        text = re.sub(r"(?m)(?<! ) ++(?=\r?$)", "", text)
    rows, roles = take_preamble(_rows(text, separator, quote), separator)
    sheet = lay_out(rows, format.header, expected, "line")
    return evolve(sheet, separator=separator, roles=roles)


def quote_of(text: str) -> str:
    """A double quote, unless only single ones stand round whole cells, and in most lines."""
    lines = [line for line in text.splitlines()[:FIRST_ROWS] if line.strip()]
    double, single = (
        sum(bool(re.search(f"(^|[,;\t|]) ?{q}[^{q}]*{q} ?($|[,;\t|])", line)) for line in lines)
        for q in "\"'"
    )
    return "'" if not double and 2 * single > len(lines) else '"'


def separator_of(text: str, quote: str, expected: Expected) -> str:
    """The separator that gives the most rows of one width. Spaces are the last resort."""
    heading = loosely(text.lstrip().partition("\n")[0].strip().strip(quote))
    if expected.may_be_alone and [heading] == list(map(loosely, expected.names)):
        return NO_SEPARATOR
    regular = {s: _widths(text, s, quote) for s in SEPARATORS}
    best = max(SEPARATORS, key=lambda s: _commonest(regular[s]))
    spaced = _widths(text, " ", quote)
    if 2 * _commonest(regular[best]) <= len(spaced) < 2 * _commonest(spaced):
        return " "
    return best if _commonest(regular[best]) else ","


def is_quinlans(text: str, suffix: str) -> bool:
    """Whether this is data for C4.5, where a bar starts a comment and a full stop ends a row."""
    if suffix in (".data", ".test"):
        return bool(re.match(r"(\s*\|[^|\n]*\n)*+[^|\n]*,", text))
    return bool(re.match(r"(\|[^|\n]*\n)++[^|\n]*,|[^|\n,]*,[^|\n]*\.\|\d+\s", text))


def _widths(text: str, separator: str, quote: str) -> list[int]:
    """How many cells a separator makes of each of the first rows."""
    widths = []
    with suppress(PureTreeError):
        for _, cells in islice(_rows(text, separator, quote), FIRST_ROWS):
            widths += [len(cells)] if cells else []
    return widths


def _commonest(widths: list[int]) -> int:
    """How many rows share the commonest width, of two cells or more."""
    return max(Counter(width for width in widths if width > 1).values(), default=0)


def _rows(text: str, separator: str, quote: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))  # It has no limit for one reader.
    lines = chain.from_iterable(io.StringIO(part, newline="") for part in _stretches(text))
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise PureTreeError(f"line {line} is not valid CSV ({error}); check its quotes") from None


def _stretches(text: str) -> Iterator[str]:
    """A text in pieces that end where lines do, since StringIO takes four bytes a character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + STRETCH) + 1 or len(text)
        yield text[start:end]
        start = end
