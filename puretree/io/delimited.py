"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from attrs import evolve

from puretree.io.bulk import read_in_bulk, stretches
from puretree.io.header import Row
from puretree.io.layout import FIRST_ROWS, lay_out
from puretree.io.sheet import Format, Sheet
from puretree.support.errors import PureTreeError

# A comma inside a cell is commoner than a semicolon or tab there, so those win a tie.
SEPARATORS = "\t;,|，"


def read_delimited(text: str, format: Format, wanted: Collection[str]) -> Sheet:
    """The table in a text whose cells are separated by some character."""
    separator = format.separator
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):  # A line that some programs add for Excel.
        separator, text = separator or hint[1], text[hint.end() :]
    if text.startswith("```"):  # Copied with its Markdown fence.
        text = re.sub(r"(?m)^```\w*", "", text)
    head = text[: 2**20]
    separator = separator or max(SEPARATORS, key=lambda separator: _regularity(head, separator))
    if format.separator is None and not _regularity(head, separator):
        separator = ","
    in_bulk = partial(read_in_bulk, text, separator)
    sheet = lay_out(_rows(text, separator), format.header, wanted, "line", in_bulk)
    return evolve(sheet, separator=separator)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise PureTreeError(f"line {line} is not valid CSV ({error}); check its quotes") from None


def _lines(text: str) -> Iterator[str]:
    """A stretch at a time, since StringIO takes four bytes for each character."""
    for stretch in stretches(text):
        yield from io.StringIO(stretch, newline="")


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows a separator cuts into the same number of cells, two or more."""
    widths: Counter[int] = Counter()
    with suppress(PureTreeError):
        for _, cells in islice(_rows(text, separator), FIRST_ROWS):
            widths[len(cells)] += len(cells) > 1
    return max(widths.values(), default=0)
