"""scikit-learn estimators over the same functions."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from puretree.algorithms.named import recipe_from
from puretree.api import fit
from puretree.data.arrays import Array, Floats, Ints
from puretree.data.errors import PureTreeError, brief
from puretree.data.extras import needs_extra
from puretree.data.inputs import cells_of, check_lengths, columns_of
from puretree.data.table import Table
from puretree.data.ties import first_best
from puretree.explaining.summary import importances, impurity_of
from puretree.pruning.following import leaves_reached
from puretree.textbook.predicting import answers, predict_proba
from puretree.textbook.recipe import Recipe

with needs_extra("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import assert_all_finite
    from sklearn.utils.class_weight import compute_sample_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data


class _PureTree(BaseEstimator):  # type: ignore[misc]
    """What the two estimators share."""

    def apply(self, X: Any) -> Ints:
        """The number of each row's leaf, in `walk`'s order. A blank leads to the likeliest one."""
        rows = self._rows(X)
        return leaves_reached(self.tree_, rows)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that the tree removes."""
        check_is_fitted(self, "tree_")
        return np.array(list(importances(self.tree_, impurity_of(self.tree_)).values()))

    def _keep(self, settings: dict[str, Any]) -> None:
        """scikit-learn needs each setting under its own name, just as it was given."""
        for name in settings.keys() - {"self"}:
            setattr(self, name, settings[name])

    def _training_data(self, X: Any, y: Any) -> tuple[dict[str, Any], Array]:
        columns, y = self._columns(X, reset=True), column_or_1d(y, warn=True)
        assert_all_finite(y, input_name="y")
        return columns, y

    def _fit(self, columns: dict[str, Any], y: Array, weights: Any, classes: Any = None) -> Self:
        settings = {"algorithm": "regression", **self.get_params(deep=False)}
        settings.pop("class_weight", None)
        categorical = _chosen(settings.pop("categorical"), list(columns))
        least_share = settings.pop("min_weight_fraction_leaf")
        recipe = recipe_from(**settings)
        table = Table.from_columns(columns, y, weights, classes, categorical=categorical)
        if classes is not None and not recipe.read_target(table).classes:
            raise PureTreeError("a classifier cannot take this recipe; use PureTreeRegressor")
        if least_share:
            recipe = recipe.replace(min_leaf=max(recipe.min_leaf, least_share * table.weight))
        self.tree_ = fit(table, recipe)
        return self

    def _rows(self, X: Any) -> dict[str, Any]:
        check_is_fitted(self, "tree_")
        given = self._columns(X, reset=False).values()
        return {column.name: cells for column, cells in zip(self.tree_.columns, given)}

    def _columns(self, X: Any, reset: bool) -> dict[str, Any]:
        if hasattr(X, "toarray"):  # A sparse matrix.
            X = X.toarray()
        elif hasattr(type(X), "collect"):  # A lazy frame.
            X = X.collect()
        if not hasattr(X, "columns"):
            if isinstance(X, list | tuple):  # NumPy would turn the numbers of mixed rows into text.
                X = np.array(X, dtype=object)
            X = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        validate_data(self, X, reset=reset, skip_check_array=True)
        return dict(columns_of(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.sparse = True
        return tags


class PureTreeClassifier(ClassifierMixin, _PureTree):  # type: ignore[misc]
    """A decision tree that takes text columns and blanks as they are.

    `algorithm` is "id3", "gain-ratio", "gini", "c45", "cart", "oblique" or a `Recipe`. `prune` is
    "default", "none", "collapse", "error-based" or "cost-complexity". A setting left as None stays
    as the algorithm has it. `categorical` lists the columns whose numbers are categories, by name
    or position, or is a mask. `class_weight` and `min_weight_fraction_leaf` are as in
    scikit-learn's trees. After `fit`, `tree_` is the frozen tree.

    >>> model = PureTreeClassifier().fit([["red", 1], ["green", None], ["red", 3]], ["a", "b", "a"])
    >>> model.predict([["green", 2]]).tolist(), model.feature_importances_.tolist()
    (['b'], [1.0, 0.0])
    """

    def __init__(
        self,
        algorithm: str | Recipe = "id3",
        *,
        impurity: str | None = None,
        prune: str = "default",
        max_depth: int | None = None,
        max_leaves: int | None = None,
        order: str | None = None,
        min_leaf: float | None = None,
        min_weight_fraction_leaf: float = 0.0,
        min_gain: float | None = None,
        confidence: float | None = None,
        alpha: float | None = None,
        seed: int | None = None,
        categorical: tuple[str | int, ...] = (),
        class_weight: dict[Any, float] | str | None = None,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree, and prune it as the algorithm says."""
        columns, y = self._training_data(X, y)
        check_classification_targets(y)
        self.classes_, weights = np.unique(y), _as_counts(sample_weight)
        if self.class_weight is not None:
            weights = compute_sample_weight(self.class_weight, y) * (
                1 if weights is None else weights
            )
        return self._fit(columns, y, weights, cells_of(self.classes_).tolist())

    def predict_proba(self, X: Any) -> Floats:
        """Class probabilities, as rows by classes in the order of `classes_`."""
        rows = self._rows(X)
        return predict_proba(self.tree_, rows)

    def predict(self, X: Any) -> Array:
        """The likeliest class for each row."""
        rows = self._rows(X)
        distinct, picks = answers(self.tree_, rows)
        labels: Array = self.classes_[first_best(distinct)][picks]
        return labels


class PureTreeRegressor(RegressorMixin, _PureTree):  # type: ignore[misc]
    """A regression tree, pruned by cross-validation unless `prune="none"` or `alpha` is given.

    The settings are as the classifier's.

    >>> model = PureTreeRegressor(prune="none").fit([["red"], ["green"], ["red"]], [1.0, 5.0, 2.0])
    >>> model.predict([["red"]]).tolist(), model.apply([["red"]]).tolist()
    ([1.5], [2])
    """

    def __init__(
        self,
        *,
        prune: str = "default",
        max_depth: int | None = None,
        max_leaves: int | None = None,
        order: str | None = None,
        min_leaf: float | None = None,
        min_weight_fraction_leaf: float = 0.0,
        min_gain: float | None = None,
        alpha: float | None = None,
        seed: int | None = None,
        categorical: tuple[str | int, ...] = (),
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree, and prune it."""
        columns, y = self._training_data(X, y)
        return self._fit(columns, y, _as_counts(sample_weight))

    def predict(self, X: Any) -> Floats:
        """The mean at each row's leaf."""
        rows = self._rows(X)
        distinct, picks = answers(self.tree_, rows)
        return distinct[:, 0][picks]


def _as_counts(given: Any) -> Array | None:
    """Weights as numbers of rows, which the limits count. Boosters give shares that sum to 1."""
    weights = None if given is None else np.asarray(given)
    if weights is None or not (weights.dtype.kind == "f" and np.isclose(weights.sum(), 1)):
        return weights
    counts: Array = weights * np.count_nonzero(weights)
    return np.where((counts > 0) & (counts < 1e-100), 0, counts)  # Too light for a table.


def _chosen(columns: Any, names: Sequence[str]) -> list[str]:
    """The names of columns that are given by name, by position or as a mask."""
    given = [columns] if isinstance(columns, str) else cells_of(list(columns)).tolist()
    if given and all(isinstance(flag, bool) for flag in given):
        check_lengths({"categorical": given}, len(names), "the list of columns")
        return [name for name, flag in zip(names, given) if flag]
    try:
        return [column if isinstance(column, str) else names[column] for column in given]
    except IndexError, TypeError:
        raise PureTreeError(
            f"categorical must hold names, or positions below {len(names)}; got {brief(columns)}"
        ) from None
