"""Models to pickle. Run by an earlier release, this file writes that release's sample."""

import pickle
import sys

import puretree as pt
from puretree import sklearn

X = [["red", 1, 3], ["green", None, 1], ["red", 3, 2.5], ["blue", 4, 0.5], ["green", 5, 2]] * 3
X += [["blue", 6, 9], ["red", 7, 8], ["red", 8, 6]]
LABELS, NUMBERS = list("abaab" * 3 + "bba"), [float(n % 7) for n in range(18)]


def estimators():
    """Unfitted, each with its target."""
    classifier = sklearn.PureTreeClassifier
    recipes = pt.ID3, pt.GAIN_RATIO, pt.C45, pt.CART.replace(prune=pt.CostComplexity(0.01))
    found = [(classifier(algorithm), LABELS) for algorithm in ("gini", *recipes)]
    if hasattr(pt, "REGRESSION"):
        found += [(classifier(pt.OBLIQUE), LABELS), (sklearn.PureTreeRegressor(alpha=0.1), NUMBERS)]
    return found


def sample():
    """Fitted estimators with their predictions and importances; a tree from a file; recipes."""
    fitted = [model.fit(X, y) for model, y in estimators()]
    answers = [(m.predict(X).tolist(), m.feature_importances_.tolist()) for m in fitted]
    recipes = [pt.C45, pt.CART, *([pt.REGRESSION] if hasattr(pt, "REGRESSION") else [])]
    return fitted, answers, pt.grow(pt.datasets.load("golf")), recipes


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(sample()))
