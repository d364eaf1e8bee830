"""The first lines that R and Orange write, which are not quite a plain header."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from puretree.data.words import tidy
from puretree.io.header import Row
from puretree.io.layout import FIRST_ROWS
from puretree.io.sheet import Role

_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|time|\S+ .+|")
_ORANGE_ROLES: Mapping[str, Role | None] = {
    "": None,
    **dict.fromkeys(("class", "c"), "target"),
    **dict.fromkeys(("weight", "w"), "weight"),
    **dict.fromkeys(("meta", "m", "ignore", "i"), "names"),
}


def take_preamble(rows: Iterator[Row], separator: str) -> tuple[Iterator[Row], Mapping[str, Role]]:
    """The rows with a plain header, and the roles that the preamble gave to columns."""
    top = list(islice(rows, FIRST_ROWS))
    cells = [cells for _, cells in top]
    if separator == "\t" and (roles := _orange_roles(cells[:3])) is not None:
        return chain(top[:1], top[3:], rows), roles
    if separator in " \t" and _has_row_names(cells):
        return chain([(top[0][0], ["", *cells[0]])], top[1:], rows), {"column 1": "names"}
    return chain(top, rows), {}


def _has_row_names(rows: list[list[str]]) -> bool:
    """R's write.table puts a name before each row, and no heading above those."""
    body = [cells for cells in rows[1:] if cells]
    return (
        len(body) > 0
        and len(rows[0]) > 1
        and {len(cells) for cells in body} == {len(rows[0]) + 1}
        and any(cells[-1] for cells in body)
        and len({cells[0] for cells in body}) == len(body)
    )


def _orange_roles(rows: list[list[str]]) -> Mapping[str, Role] | None:
    """Orange follows the names with a line of types and a line of roles, most of them empty."""
    if len(rows) < 3:
        return None
    names, types, flags = (list(map(tidy, cells)) for cells in rows)
    flags += [""] * (len(names) - len(flags))
    if not (
        all(map(_ORANGE_TYPE.fullmatch, types))
        and any(kind and " " not in kind for kind in types)
        and all(flag in _ORANGE_ROLES for flag in flags)
        and ("class" in flags or ("" in flags and len(types) == len(names)))
    ):
        return None
    by_type: Mapping[str, Role] = {"d": "categorical", "s": "names"}
    roles = {
        name: _ORANGE_ROLES[flag] or ("categorical" if " " in kind else by_type.get(kind[:1]))
        for name, kind, flag in zip(names, types, flags)
    }
    return {name: role for name, role in roles.items() if role}
