"""`audit`: could this recipe have grown this tree from this table?"""

from collections.abc import Callable, Mapping

from puretree.core.errors import PureTreeError
from puretree.core.paths import ROOT
from puretree.core.recipe import ID3, Recipe
from puretree.core.table import Table
from puretree.testing import oracle
from puretree.testing.case import Case
from puretree.testing.conventions import Conventions
from puretree.testing.oracle import Impurity
from puretree.testing.reports import Audit, Verdict


def audit(
    tree: object,
    table: Table,
    recipe: Recipe = ID3,
    *,
    pruned: bool = False,
    conventions: Conventions | None = None,
    definitions: Mapping[str, Impurity] | None = None,
    labels_as_text: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Audit:
    """Judge whether a recipe could have grown this tree from this table.

    The tree may be one of ours, the nested form, `{column: {value: subtree}}` or a fitted
    scikit-learn tree. If it is `pruned`, its leaves may stop early. `definitions` gives the
    oracle any impurity of your own, by name. With `labels_as_text`, the label "1" matches the
    class 1. `progress` is told the number of nodes done.

    >>> table = Table.from_columns({"p": [1, 2, 3, 4], "q": [1, 2, 3, 4]}, list("AABB"))
    >>> audit({"q": {"<=2.5": "A", ">2.5": "B"}}, table).nodes[0].kind
    'tied'
    >>> audit({"p": {"<=1.5": "A", ">1.5": "B"}}, table).faults[0].reason
    'p <= 1.5 has gain 0.311278, but p <= 2.5 has 1: worse by 0.689'
    """
    if not isinstance(table, Table) or not isinstance(recipe, Recipe):
        raise PureTreeError("audit needs a tree, then a Table, then a recipe such as ID3")
    try:
        case = Case.of(tree, table, recipe, pruned, conventions, definitions, labels_as_text)
    except PureTreeError as error:
        return Audit(recipe.name, (Verdict(ROOT, "cannot_judge", str(error)),))
    nodes = []
    with oracle.precisely():
        for verdict in case.verdicts():
            nodes.append(verdict)
            if progress:
                progress(len(nodes))
        satisfies = () if all(node.ok for node in nodes) else tuple(case.satisfied_instead())
    return Audit(recipe.name, tuple(nodes), satisfies, case.notes)
