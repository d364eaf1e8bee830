"""Model-written learners in the styles of homework, each with faults to plant in its text.

The files end in .txt because they are scripts, and some of them fail if they are run.
"""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("styles")


class Style(NamedTuple):
    file: str
    name: str
    algorithm: str
    habits: str  # Those that it has, and no others.
    faults: list  # The right text, the wrong text, and a law that must then break.
    supports: dict | None = None  # What it has to be told.

    def written(self, folder, right="", wrong=""):
        """The place of the learner, in a copy of its file."""
        text = (FOLDER / f"{self.file}.py.txt").read_text("utf-8")
        assert right in text
        path = folder / f"{self.file}.py"
        path.write_text(text.replace(right, wrong), "utf-8")
        return f"{path}:{self.name}"


STYLES = [
    Style("nested dict v1.2", "createTree", "id3", "", [
        ("-1.0, -1", "0.0, -1", "rows_reach_leaves"),
        ("labels[:])", "labels)", "finishes"),
    ]),
    Style("questions", "build_tree", "cart", "one-against-rest", [
        ("p * gini(yes) - (1 - p) * gini(no)", "(gini(yes) + gini(no)) / 2", "splits_are_best"),
        ("node.true_branch if node.question.match(row) else node.false_branch",
         "node.false_branch if node.question.match(row) else node.true_branch",
         "predictions_follow_the_tree"),
    ]),
    Style("numpy_class", "DecisionTree", "id3", "", [
        ("x[node.feature] <= node.threshold", "x[node.feature] < node.threshold",
         "predictions_follow_the_tree"),
    ]),
    Style("frame_class", "DTree", "id3", "", [
        ("len(p) / len(labels) * self", "1 / len(parts) * self", "splits_are_best"),
    ]),
    Style("pairs", "build_tree_id3", "id3", "", [
        ("total -= sum", "total = -sum", "splits_are_best"),
    ]),
    Style("rounded_keys", "TreeGenerate", "c45", "plain-ratio no-mean-filter cuts-by-ratio", [
        ("-sum(s * log2(s) for s in shares)", "(ent(rows) or 1)", "splits_are_best"),
        ("if ent(D) == 0 or not options:", "if ent(D) == 0:", "finishes"),
    ]),
    Style("positions", "id3", "id3", "", [
        ("classes[np.argmax(counts)]", "np.argmax(counts)", "labels_are_majorities"),
        ("        del row[j]\n", "", "predictions_follow_the_tree"),
    ]),
    Style("records", "learn_tree", "id3", "", [
        ("most_common(1)[0][0]", "most_common()[-1][0]", "labels_are_majorities"),
    ]),
    Style("only_predicts", "Model", "id3", "", [
        ("= min(options", "= max(options", "predicts_as_a_legal_tree"),
    ]),
    Style("question_lists", "decision_tree_algorithm", "id3",
          "one-against-rest merges-siblings", [
        ("mess(yes) + mess(no)", "mess(yes)", "splits_are_best"),
    ]),
    Style("bare_run", "Learner", "gini", "", [
        ("range(len(self.X[0]))", "range(len(self.X[0]) - 1)", "leaves_are_pure_or_exhausted"),
    ], {"numeric": False, "max_categories": 2}),
    Style("asked_in_chinese", "create", "id3", "numbers-once", [
        ("zip(values, values[1:])", "zip(values, values[1:3])", "splits_are_best"),
    ]),
]  # fmt: skip
