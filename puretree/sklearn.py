"""scikit-learn estimators over the same functions."""

import warnings
from collections.abc import Sequence
from inspect import signature
from typing import Any, Self

import numpy as np
from attrs import evolve

from puretree.algorithms.named import recipe_from
from puretree.api import answers, fit, leaves_reached, predict_proba
from puretree.data.arrays import Array, Floats, Ints
from puretree.data.errors import PureTreeError, brief, unknown
from puretree.data.extras import needs_extra
from puretree.data.inputs import cells_of, check_lengths, columns_of
from puretree.data.labelled import without_names
from puretree.data.ties import first_best
from puretree.explaining.summary import importances
from puretree.textbook.recipe import Recipe

with needs_extra("sklearn"):
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import assert_all_finite
    from sklearn.utils.class_weight import compute_sample_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

CRITERIA = frozendict({"squared_error": "regression", "absolute_error": "absolute-error"})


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
        shares = importances(self.tree_)
        return np.array([shares.get(name, 0.0) for name in self._names])

    def _keep(self, settings: dict[str, Any]) -> None:
        """scikit-learn needs each setting under its own name, just as it was given."""
        for name in settings.keys() - {"self"}:
            setattr(self, name, settings[name])

    def _training_data(self, X: Any, y: Any) -> tuple[dict[str, Any], Array]:
        columns, y = self._columns(X, reset=True), column_or_1d(y, warn=True)
        assert_all_finite(y, input_name="y")
        return columns, y

    def _fit(self, columns: dict[str, Any], y: Array, weights: Any, classes: Any = None) -> Self:
        settings = self.get_params(deep=False)
        settings.pop("class_weight", None)
        categorical = _chosen(settings.pop("categorical"), list(columns))
        least_share, n_jobs = settings.pop("min_weight_fraction_leaf"), settings.pop("n_jobs")
        if "criterion" in settings:
            if (criterion := settings.pop("criterion")) not in CRITERIA:
                raise unknown("criterion", criterion, CRITERIA)
            settings["algorithm"] = CRITERIA[criterion]
        recipe = recipe_from(**settings)
        if classes is not None and not recipe.kind.has_classes:
            raise PureTreeError("a classifier cannot take this recipe; use PureTreeRegressor")
        table, notices = without_names(columns, y, categorical, weights=weights, classes=classes)
        for notice in notices:
            warnings.warn(notice, stacklevel=3)
        if least_share:
            recipe = recipe.replace(min_leaf=max(recipe.min_leaf, least_share * table.weight))
        self.tree_, self._names = fit(table, recipe, n_jobs=n_jobs), list(columns)
        return self

    def _rows(self, X: Any) -> dict[str, Any]:
        check_is_fitted(self, "tree_")
        given = self._columns(X, reset=False).values()
        return dict(zip(self._names, given))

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

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An estimator that an earlier release pickled gets the defaults of later settings."""
        if "tree_" in state and "_names" not in state:
            tree = state["tree_"]
            state["tree_"] = evolve(tree, impurity=state.pop("_impurity", tree.impurity))
            state["_names"] = [column.name for column in tree.columns]
        parameters = signature(type(self)).parameters
        super().__setstate__({name: given.default for name, given in parameters.items()} | state)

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
        min_split: float | None = None,
        min_weight_fraction_leaf: float = 0.0,
        min_gain: float | None = None,
        confidence: float | None = None,
        alpha: float | None = None,
        se: float | None = None,
        seed: int | None = None,
        categorical: tuple[str | int, ...] = (),
        class_weight: dict[Any, float] | str | None = None,
        n_jobs: int | None = None,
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

    `criterion` is "squared_error" or "absolute_error". The other settings are as the classifier's.

    >>> model = PureTreeRegressor(prune="none").fit([["red"], ["green"], ["red"]], [1.0, 5.0, 2.0])
    >>> model.predict([["red"]]).tolist(), model.apply([["red"]]).tolist()
    ([1.5], [2])
    """

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        prune: str = "default",
        max_depth: int | None = None,
        max_leaves: int | None = None,
        order: str | None = None,
        min_leaf: float | None = None,
        min_split: float | None = None,
        min_weight_fraction_leaf: float = 0.0,
        min_gain: float | None = None,
        alpha: float | None = None,
        se: float | None = None,
        seed: int | None = None,
        categorical: tuple[str | int, ...] = (),
        n_jobs: int | None = None,
    ) -> None:
        self._keep(locals())

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree, and prune it."""
        columns, y = self._training_data(X, y)
        return self._fit(columns, y, _as_counts(sample_weight))

    def predict(self, X: Any) -> Floats:
        """The mean, or the median, at each row's leaf."""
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
