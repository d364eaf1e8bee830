"""A scikit-learn estimator over the same functions."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from puretree.algorithms.named import recipe_from
from puretree.data.inputs import cells_of, check_lengths, columns_of
from puretree.explaining.evaluation import importances
from puretree.growing import fit
from puretree.predicting import predict_proba
from puretree.recipe import Recipe
from puretree.support.arrays import Array, Floats
from puretree.support.errors import PureTreeError, brief
from puretree.support.extras import needs_extra
from puretree.table import Table
from puretree.ties import first_best

with needs_extra("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import assert_all_finite
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data


def _as_counts(weights: Array) -> Array:
    """Weights as numbers of rows, which the limits count. Boosters give shares that sum to 1."""
    are_shares = weights.dtype.kind == "f" and np.isclose(weights.sum(), 1)
    if not are_shares:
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
    except (IndexError, TypeError):
        raise PureTreeError(
            f"categorical must hold names, or positions below {len(names)}; got {brief(columns)}"
        ) from None


class PureTreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A decision tree that takes text columns and blanks as they are.

    `algorithm` is "id3", "gain-ratio", "gini", "c45", "cart" or a `Recipe`. `prune` is "default",
    "none", "collapse", "error-based" or "cost-complexity". A setting left as None stays as the
    algorithm has it. `categorical` lists the columns whose numbers are categories, by name or
    position, or is a mask. After `fit`, `tree_` is the frozen tree.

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
        min_leaf: float | None = None,
        min_gain: float | None = None,
        confidence: float | None = None,
        alpha: float | None = None,
        seed: int | None = None,
        categorical: tuple[str | int, ...] = (),
    ) -> None:
        self.algorithm = algorithm
        self.impurity = impurity
        self.prune = prune
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.min_gain = min_gain
        self.confidence = confidence
        self.alpha = alpha
        self.seed = seed
        self.categorical = categorical

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree, and prune it as the algorithm says."""
        settings = self.get_params(deep=False)
        categorical = settings.pop("categorical")
        recipe = recipe_from(**settings)
        columns = self._columns(X, reset=True)
        y = column_or_1d(y, warn=True)
        assert_all_finite(y, input_name="y")
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        table = Table.from_columns(
            columns,
            y,
            None if sample_weight is None else _as_counts(np.asarray(sample_weight)),
            classes=cells_of(self.classes_).tolist(),
            categorical=_chosen(categorical, list(columns)),
        )
        self.tree_ = fit(table, recipe)
        self._impurity = recipe.impurity
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Class probabilities, as rows by classes in the order of `classes_`."""
        check_is_fitted(self, "tree_")
        given = self._columns(X, reset=False).values()
        return predict_proba(
            self.tree_, {c.name: cells for c, cells in zip(self.tree_.columns, given)}
        )

    def predict(self, X: Any) -> Array:
        """The likeliest class for each row."""
        best = first_best(self.predict_proba(X))
        labels: Array = self.classes_[best]
        return labels

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the impurity that the tree removes."""
        check_is_fitted(self, "tree_")
        return np.array(list(importances(self.tree_, self._impurity).values()))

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
