"""The first lines that R and Orange write, which are not quite a plain header."""

import re
from collections.abc import Mapping

from puretree.data.words import tidy
from puretree.io.grid import Row
from puretree.io.sheet import UNNAMED_FIRST, Role

_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|time|\S+ .+|")
_ORANGE_ROLES: Mapping[str, Role | None] = {
    "": None,
    **dict.fromkeys(("class", "c"), "target"),
    **dict.fromkeys(("weight", "w"), "weight"),
    **dict.fromkeys(("meta", "m", "ignore", "i"), "names"),
}


def take_preamble(
    top: list[Row], separator: str | None
) -> tuple[list[Row], Mapping[str, Role], int]:
    """The first rows with a plain header, the columns' roles, and how many rows gave those."""
    cells = [cells for _, cells in top]
    if separator == "\t" and (roles := _orange_roles(cells[:3])) is not None:
        return [top[0], *top[3:]], roles, 2
    if separator in (" ", "\t") and _has_row_names(cells):
        return [(top[0][0], ["", *cells[0]]), *top[1:]], {UNNAMED_FIRST: "names"}, 0
    return top, {}, 0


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
