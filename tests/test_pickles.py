"""What any release pickled opens whole."""

import io
import pickle
from pathlib import Path

import pytest
from sklearn.base import clone

import puretree as pt
from puretree.algorithms.named import RECIPES
from puretree.sklearn import PureTreeRegressor
from tests.stored import NUMBERS, X, estimators, sample

pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


@pytest.fixture(params=["0.1", "0.2"])
def stored(request):
    path = Path(__file__).parent / "data" / f"release-{request.param}.pickle"
    return pickle.loads(path.read_bytes())


def test_old_estimators_answer_as_they_did(stored):
    fitted, answers, _, _ = stored
    for model, (predictions, importances) in zip(fitted, answers, strict=True):
        for twin in model, pickle.loads(pickle.dumps(model)):
            assert twin.predict(X).tolist() == predictions
            assert twin.feature_importances_ == pytest.approx(importances)


def test_old_estimators_have_todays_settings_and_fit_again(stored):
    for model, (fresh, y) in zip(stored[0], estimators()):
        assert model.get_params() == fresh.get_params()
        assert pt.to_text(clone(model).fit(X, y)) == pt.to_text(model)


def test_old_trees_and_recipes_are_todays(stored):
    _, _, tree, recipes = stored
    assert tree == pt.grow(pt.datasets.load("golf")) == pt.from_json(pt.to_json(tree))
    assert recipes == [pt.C45, pt.CART, pt.REGRESSION][: len(recipes)]


def test_a_pickle_names_only_the_modules_that_stay():
    named = set()

    class Spy(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(module)
            return super().find_class(module, name)

    medians = PureTreeRegressor(criterion="absolute_error").fit(X, NUMBERS)
    stream = io.BytesIO(pickle.dumps((dict(RECIPES), medians, sample(), pt.entropy)))
    recipes, twin, *_ = Spy(stream).load()
    assert (recipes, twin.tree_) == (RECIPES, medians.tree_)
    ours = {name for name in named if name.startswith("puretree")}
    assert ours == {"puretree", "puretree.pickles", "puretree.sklearn"}
