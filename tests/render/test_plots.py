"""The plots draw the right figures."""

import io
from datetime import date

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from sklearn.datasets import load_iris

import puretree as pt
from puretree.plots.canvas import chinese_font
from tests.known import table_of
from tests.render.test_pictures import texts

MELONS = pt.datasets.load("watermelon-3.0-alpha")


@pytest.fixture
def ax():
    return Figure().subplots()


@pytest.mark.parametrize("recipe", [pt.ID3, pt.OBLIQUE])
def test_every_point_lies_in_one_region_of_its_predicted_class(recipe, ax):
    table = pt.Table.from_columns(*load_iris(return_X_y=True)).alone(["x0", "x1"])
    tree = pt.grow(table, recipe)
    assert pt.plot_boundary(tree, table, ax=ax) is ax
    points = np.random.default_rng(0).uniform(
        *np.transpose([ax.get_xlim(), ax.get_ylim()]), (2000, 2)
    )
    inside = np.array(
        [
            sum(Path(path.vertices).contains_points(points) for path in regions.get_paths())
            for regions in ax.collections[::2]
        ]
    )
    assert (inside.sum(axis=0) == 1).all()
    assert inside.argmax(axis=0).tolist() == pt.predict(tree, points)


def test_regression_on_one_column_is_a_step_function(ax):
    table = table_of([1, 1, 5.5], x=[0, 8, 16])
    [line] = pt.plot_boundary(pt.grow(table, pt.REGRESSION), table, ax=ax).lines
    assert line.get_xydata().tolist() == [[-1, 1], [12, 1], [12, 5.5], [17, 5.5]]


def test_a_boundary_on_dates(ax):
    table = table_of("ab", x=[date(1970, 1, 11), date(1970, 1, 27)])
    [line] = pt.plot_boundary(pt.grow(table), table, ax=ax).lines
    assert line.get_xdata().tolist() == [9, 18, 18, 27]  # Days since 1970.
    ax.figure.draw_without_rendering()
    assert ax.get_xticklabels()[0].get_text().startswith("1970-01")


def test_a_tree_is_drawn_as_in_svg_with_lettering_that_fits_any_axes(ax):
    tree = pt.grow(table_of("abcdefghij", **{"$x^$": range(10)}))
    assert pt.plot_tree(tree, ax) is ax
    assert [text.get_text() for text in ax.texts] == texts(pt.to_svg(tree))
    ax.figure.draw_without_rendering()
    [root] = [box for box in ax.patches if box.get_height() > 50][:1]
    title = next(text for text in ax.texts if text.get_text() == "$x^$?")
    assert root.get_window_extent().count_contains(title.get_window_extent().corners()) == 4


def test_a_tree_of_other_columns_is_refused(ax):
    melons = pt.datasets.load("watermelon-3.0")
    with pytest.raises(pt.PureTreeError, match=r"tests '纹理'.*table\.alone"):
        pt.plot_boundary(pt.grow(melons), melons, ax=ax)


def test_gains_on_dates_by_a_named_recipe(ax):
    table = table_of("ab", x=[date(2024, 1, 1), date(2024, 9, 1)])
    _, best = pt.plot_gains(table, "x", "gini", ax=ax).lines
    assert (best.get_ydata()[0], ax.get_xticklabels()[0].get_rotation()) == (0.5, 30)


def test_the_best_gain_is_marked(ax):
    every, best = pt.plot_gains(MELONS, "密度", ax=ax).lines
    assert len(every.get_xdata()) == 16
    assert best.get_xydata().round(4).tolist() == [[0.3815, 0.2624]]


@pytest.mark.parametrize("recipe", [pt.CART, "c45", pt.REGRESSION])
def test_the_chosen_size_is_fits(recipe, ax):
    table = pt.Table.from_columns(*load_iris(return_X_y=True))
    training, held_out, chosen = pt.plot_pruning(table, recipe, ax=ax).lines
    assert chosen.get_xdata()[0] == pt.fit(table, recipe).n_leaves
    # One leaf gets a third of the rows right, and the variance of 0, 1 and 2 is two thirds.
    one_leaf = 2 / 3 if recipe is pt.REGRESSION else 1 / 3
    assert [*training.get_xydata()[-1], held_out.get_ydata()[-1]] == pytest.approx(
        [1, one_leaf, one_leaf], abs=0.05
    )


@pytest.mark.filterwarnings("error" if chinese_font() else "ignore")
def test_names_stay_text_and_no_setting_is_changed(ax):
    table = table_of(["$a$", "_是"], **{"密度 $x^$": [1, 2], "<b>": [1, 2]})
    before = matplotlib.rcParams["svg.fonttype"]
    pt.plot_boundary(pt.grow(table), table, ax=ax).figure.savefig(
        svg := io.StringIO(), format="svg"
    )
    assert {"$a$", "_是", "密度 $x^$", "<b>"} <= set(texts(svg.getvalue()))
    assert matplotlib.rcParams["svg.fonttype"] == before
