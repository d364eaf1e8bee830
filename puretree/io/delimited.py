"""CSV and its relatives. Python's `csv` reads their quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from threading import Lock

from puretree.data.errors import PureTreeError
from puretree.data.words import loosely
from puretree.io.files import MAX_BYTES
from puretree.io.grid import Grid, Row
from puretree.io.header import Expected
from puretree.io.layout import FIRST_ROWS, lay_out
from puretree.io.sheet import Format, Sheet

# A comma inside a cell is commoner than a semicolon or tab there, so those win a tie.
SEPARATORS = "\t;,|，"
NO_SEPARATOR = "\0"  # No text that gets here holds one.
STRETCH = 2**20  # Characters in which to look for the quote and the separator.
_LIMIT_LOCK = Lock()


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
    return lay_out(cut(text, separator, quote), format.header, expected, separator)


def cut(text: str, separator: str, quote: str) -> Grid:
    """The rows of a text. With no quotes, and no runs of spaces, every separator ends a cell."""
    if quote not in text and separator in "\t;,|":
        return Grid.of_lines(io.IncrementalNewlineDecoder(None, True).decode(text, True), separator)
    with _LIMIT_LOCK:  # The limit on a cell's size belongs to the whole process.
        limit = csv.field_size_limit(MAX_BYTES)
        try:
            return Grid.of_rows(_rows(text, separator, quote))
        finally:
            csv.field_size_limit(limit)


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
    widths = {separator: _widths(text, separator, quote) for separator in SEPARATORS + " "}
    regular = {s: max(Counter(n for n in widths[s] if n > 1).values(), default=0) for s in widths}
    best = max(SEPARATORS, key=regular.__getitem__)
    if 2 * regular[best] <= len(widths[" "]) < 2 * regular[" "]:
        return " "
    return best if regular[best] else ","


def _widths(text: str, separator: str, quote: str) -> list[int]:
    """How many cells a separator makes of each of the first rows."""
    widths = []
    with suppress(PureTreeError):
        for _, cells in islice(_rows(text, separator, quote), FIRST_ROWS):
            widths += [len(cells)] if cells else []
    return widths


def is_quinlans(text: str, suffix: str) -> bool:
    """Whether this is data for C4.5, where a bar starts a comment and a full stop ends a row."""
    if suffix in (".data", ".test"):
        return bool(re.match(r"(\s*\|[^|\n]*\n)*+[^|\n]*,", text))
    return bool(re.match(r"(\|[^|\n]*\n)++[^|\n]*,|[^|\n,]*,[^|\n]*\.\|\d+\s", text))


def _rows(text: str, separator: str, quote: str) -> Iterator[Row]:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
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
