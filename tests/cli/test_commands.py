"""The commands, as a user runs them."""

import csv
import json
import os
import re
import signal
import subprocess
import sys

import pytest

import puretree as pt
from puretree.cli import main
from tests.known import BOOK

PURETREE = [sys.executable, "-m", "puretree"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix pipes, signals and terminals")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["puretree", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert (stopped.value.code or 0) == code, printed
        return printed

    return run


def test_fit_prints_figure_4_8_and_says_what_it_inferred(run):
    out, err = run("fit", "watermelon-3.0", "--save", "tree.json")
    figure = next(case["tree"] for case in BOOK["trees"] if case["id"] == "figure_4.8")
    assert (pt.to_nested(pt.load("tree.json")), out) == (
        figure,
        pt.to_text(pt.load("tree.json")) + "\n",
    )
    assert all(
        fact in err
        for fact in ("target is '好瓜'", "numeric: '密度', '含糖率'", "'编号' as row names")
    )


def test_fit_finishes_on_real_tables(run, arff):
    assert " -> " in run("fit", arff, *(["--max-depth", 6] if arff.stem == "adult" else [])).out


@pytest.mark.parametrize(
    ("options", "n_leaves"),
    [
        ("--max-depth 1", 3),
        ("--min-gain 0.9", 1),
        ("--algorithm cart --alpha 1", 1),
        ("--algorithm c45 --min-leaf 6", 1),
        ("--validation watermelon-2.0-validation --prune pre", 3),
    ],
)
def test_fit_options(run, options, n_leaves):
    assert run("fit", "watermelon-2.0-train", *options.split()).out.count(" -> ") == n_leaves


def test_predict_keeps_names_adds_probabilities_and_defuses_formulas(run, write):
    run("fit", write("size,kind,y\n1,p,+\n2,p,=cmd()\n3,p,=cmd()\n"), "--save", "tree.json")
    rows = write("id,kind,size\n@a,p,1\n-5,q,3\nc,p,\n", "rows.csv")
    assert list(
        csv.reader(run("predict", "tree.json", rows, "--probabilities").out.splitlines())
    ) == [
        ["id", "y", "P(+)", "P(=cmd())"],
        ["'@a", "+", "1", "0"],
        ["-5", "'=cmd()", "0", "1"],
        ["c", "'=cmd()", "0.333333333333", "0.666666666667"],
    ]


def test_explain(run):
    out = run("explain", "watermelon-3.0", "--thresholds", "密度").out
    assert all(part in out for part in ("best", "tied", "0.7465", "all its rows have one label"))
    assert "estimated errors" in run("explain", "golf", "--algorithm", "c45").out
    run("fit", "watermelon-2.0-alpha", "--save", "tree.json")
    one = run("explain", "watermelon-2.0-alpha", "--row", 8).out
    assert one.startswith("纹理 is blank")
    assert run("explain", "tree.json", "watermelon-2.0-alpha", "--row", 8).out == one


def test_evaluate(run):
    lines = run(
        "evaluate", "watermelon-2.0-train", "--test", "watermelon-2.0-validation", "--alpha", 1
    ).out.splitlines()
    assert [line.split()[:3] for line in lines[2:5:2]] == [
        ["id3", "28.57%", "42.86%"],
        ["cart", "42.86%", "42.86%"],
    ]
    assert run("evaluate", "golf", "--folds", 5).out.count("confusion matrix") == 3


def test_evaluate_scores_a_saved_tree(run, write):
    run("fit", write("x,other,y\n1,p,a\n2,p,b\n"), "--save", "tree.json")
    out = run("evaluate", "tree.json", write("x,y\n1,a\n2,b\n3,b\n4,a\n")).out
    assert out.splitlines()[2].split()[:2] == ["tree.json", "75.00%"]


def test_the_alpha_that_is_printed_gives_the_same_tree(run):
    out, err = run("fit", "watermelon-3.0", "--algorithm", "cart")
    alpha = err.split("chose alpha ")[1].split()[0]
    assert run("fit", "watermelon-3.0", "--algorithm", "cart", "--alpha", alpha).out == out


def test_a_long_tree_is_cut_only_on_a_terminal(run, write, monkeypatch):
    table = write("x,y\n" + "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(120)))
    assert run("fit", table, "--algorithm", "id3").out.count("\n") == 238
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("LINES", "24")
    out, err = run("fit", table, "--algorithm", "id3")
    assert (out.count("\n"), out.count(" ...")) == (20, 1)
    assert "showing 20 of 238 lines" in err


def test_an_output_that_cannot_be_written_fails_first(run):
    assert run("fit", "golf", "--save", "nowhere/t.json", code=2).err.startswith("error: cannot")


@posix
def test_standard_output_by_its_path_is_added_to(run, write):
    run("fit", "golf", "--save", "tree.json")
    with (log := write("old\n", "log")).open("a") as file:
        subprocess.run([*PURETREE, "export", "tree.json", "-o", "/dev/stdout"], stdout=file)
    assert log.read_text().startswith("old\noutlook = ")


@posix
def test_output_that_is_cut_short_is_an_error(tmp_path):
    import resource

    with (tmp_path / "out").open("w") as file:
        done = subprocess.run(
            [*PURETREE, "fit", "golf"],
            stdout=file,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        )
    assert (done.returncode, b"File too large" in done.stderr) == (2, True)


def test_export(run, tmp_path):
    run("fit", "golf", "--save", "tree.json")
    tree = pt.load("tree.json")
    for form in "text", "rules", "svg", "dot", "python", "sql":
        assert (
            run("export", "tree.json", "--format", form).out.strip()
            == getattr(pt, f"to_{form}")(tree).strip()
        )
    run("export", "tree.json", "-o", "tree.svg", "--highlight", "golf", 3)
    assert (tmp_path / "tree.svg").read_text().strip() == pt.to_svg(
        tree, highlight={"outlook": "overcast"}
    )


def test_fit_writes_any_export(run, tmp_path):
    for name, start in ("t.png", b"\x89PNG"), ("t.pdf", b"%PDF"), ("t.svg", b"<svg"):
        assert run("fit", "golf", "-o", name).out == ""
        assert (tmp_path / name).read_bytes().startswith(start)
    assert run("fit", "golf", "--to", "sql", "--plain").out.count("CASE") == 1
    # The tree is pure, so outlook removes 0.2467 of the 0.9403 bits.
    assert "outlook 0.2624" in " ".join(run("fit", "golf", "--importances").out.split())


def test_an_export_is_escaped_only_on_a_terminal(run, write, monkeypatch):
    table = write("x,y\np\x1b[2J,a\nq,b\n")
    assert "'p\x1b[2J'" in run("fit", table, "--to", "sql").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b" not in run("fit", table, "--to", "sql").out


def test_balanced_classes_change_the_tree_but_not_the_weights_that_score_it(run, write):
    cells = ["p,a"] * 24 + ["q,a"] * 12 + ["q,b"] * 4
    table = write("x,y,w\n" + "".join(f"{row},100\n" for row in cells))
    flags = table, "--weight", "w", "--target", "y", "--class-weight", "balanced"
    # The default recipe scales the 40 rows to a weight of 40, so that each class gets 20.
    assert "x = q  -> b  (n = 26.667, 67% of rows, 75% sure)" in run("fit", *flags).out
    lines = run("evaluate", *flags, "--algorithm", "id3", "--folds", 4).out.splitlines()
    assert lines[2].split()[:4] == ["id3", "70.00%", "90.00%", "83.33%"]
    assert lines[-1].split() == ["b", "0", "400", "25.00%", "100.00%"]


def test_explain_shows_the_size_that_cross_validation_chose(run):
    n_leaves = run("fit", "watermelon-3.0", "--algorithm", "cart").out.count(" -> ")
    out = run("explain", "watermelon-3.0", "--algorithm", "cart").out
    [chosen] = [line.split() for line in out.splitlines() if line.endswith("chosen")]
    assert int(chosen[1]) == n_leaves == out.count(" -> ")


def test_explain_cuts_a_long_pruning_short_but_keeps_the_sizes_that_matter(run, write):
    table = write(
        "x,y\n" + "".join(f"{i}.5,{i // 50 * 30 + i**3 % 103 / 40}\n" for i in range(100))
    )
    out = run("explain", table, "--algorithm", "regression", "--se", 1, "--depth", 0).out
    _, curve, decisions, _ = (section.splitlines()[2:] for section in out.split("\n\n"))
    sizes = [line.split()[1] for line in curve]
    assert (sizes[1], sizes[-1], len(sizes)) == ("...", "1", 32)
    assert sum(line.endswith("chosen") for line in curve) == 1
    assert [line.split(maxsplit=3)[-1] for line in decisions] == ["the root"]


@pytest.mark.parametrize(
    "command",
    [
        "watermelon-2.0-alpha --algorithm c45 --arithmetic",
        "watermelon-3.0 --algorithm cart --arithmetic --thresholds 密度",
        "watermelon-2.0-train --validation watermelon-2.0-validation",
        "watermelon-2.0-alpha --row 8",
        "li-hang --arithmetic",
        "li-hang --arithmetic --algorithm absolute-error",
    ],
)
def test_chinese_has_every_figure_and_no_english(run, command):
    english = run("explain", *command.split()).out
    chinese = run("explain", *command.split(), "--lang", "zh", "--to", "markdown").out
    assert set(re.findall("[A-Za-z]{2,}", chinese)) <= {"log", "alpha"}
    assert sorted(re.findall(r"\d+", chinese)) == sorted(re.findall(r"\d+", english))


def test_an_exercise_in_markdown(run, tmp_path):
    out = run("exercise", "--seed", 1, "--to", "markdown", "--lang", "zh").out
    assert out.startswith("|  | sky | wind |")
    assert "### 未剪枝决策树" in out
    run("exercise", "--seed", 1, "--to", "markdown", "-o", "t.csv")
    assert (tmp_path / "t.csv").read_text().startswith("sky,wind,")


def test_book(run):
    assert run("book").out.count("Figure 4.") == 8
    assert "脐部 as the first column" in run("book", "4.5").out


def test_audit(run, write):
    table = write("x,y\n1,0\n2,0\n3,1\n")
    assert "PASS" in run("audit", write("{'x': {'<=2': '0', '>2': 1}}", "good.txt"), table).out
    report = json.loads(run("audit", write("0", "bad.json"), table, "--json", code=1).out)
    assert (report["ok"], report["faults"][0]["kind"]) == (False, "should_split")
    run("fit", "golf", "--algorithm", "cart", "--save", "tree.json")
    assert "PASS" in run("audit", "tree.json", "golf", "--algorithm", "cart", "--pruned").out


def test_check(run, write):
    write("print('hi')\ndef learn(columns, labels):\n    return labels[0]\n", "lazy_learner.py")
    report = json.loads(run("check", "lazy_learner:learn", "--json", code=1).out)
    assert len(report["counterexample"]["labels"]) == 2
    assert "PASS" in run("check", "tests.testing.test_check:ours", "--examples", 20, "--blanks").out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("fit missing.csv", "missing.csv: cannot read it"),
        ("fit watermelon-3", "did you mean 'watermelon-3.0'?"),
        ("fit golf --target clas", "did you mean 'class'?"),
        ("fit golf --prune post", "give --validation"),
        ("fit golf --min-leaf -1", "min_leaf must be"),
        ("fit table.csv --save ./table.csv", "is also an input"),
        ("fit table.csv --save nowhere/tree.json", "cannot write nowhere/tree.json"),
        ("fit table.csv --save tree.svg", "--save writes JSON"),
        ("predict tree.json table.csv -o tree.json", "is also an input"),
        ("predict table.csv table.csv", "table.csv: this is not a saved tree"),
        ("predict tree.json golf", "no column 'x'"),
        ("explain table.csv --row 9", "no row '9'"),
        ("explain table.csv --thresholds z", "no column 'z'"),
        ("export tree.json -o tree.jpg", "no export to .jpg"),
        ("export tree.json --to png", "needs a file"),
        ("fit golf --plain", "--plain is for Python and SQL"),
        ("fit golf --save t.txt -o ./t.txt", "different files"),
        ("fit table.csv -o table.csv --to sql", "is also an input"),
        ("fit li-hang --class-weight balanced", "no classes to weigh"),
        ("audit table.csv table.csv", "neither JSON nor a Python dict"),
        ("check nowhere:learn", "cannot load nowhere:learn"),
        ("check no-such-program", "cannot find a program"),
    ],
)
def test_bad_input_is_one_line(run, write, command, message):
    table = write("x,y\n1,a\n2,b\n")
    run("fit", table, "--save", "tree.json")
    out, err = run(*command.split(), code=2)
    assert (out, err.splitlines()[-1][:7], table.read_text()) == ("", "error: ", "x,y\n1,a\n2,b\n")
    assert message in err.splitlines()[-1]


def test_a_missing_extra_gives_the_command_that_installs_it(write):
    code = "import sys; sys.modules['openpyxl'] = None; from puretree.cli import main; main()"
    command = [sys.executable, "-c", code, "fit", write(b"PK\x03\x04")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.split("run: ")[-1]) == (
        2,
        "python -m pip install openpyxl\n",
    )


@posix
def test_standard_input_in_an_ascii_locale():
    locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*PURETREE, "fit", "-", "--target", "好瓜"]
    done = subprocess.run(
        command, input="好瓜,x\n是,1\n否,2\n".encode(), env=locale, capture_output=True
    )
    assert done.stdout.decode().startswith("x <= 1.5  -> 是")


@posix
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PURETREE, "book"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@posix
def test_long_work_shows_progress_and_ctrl_c_is_quiet():
    screen, terminal = os.openpty()
    options = {"stdin": subprocess.PIPE, "stderr": terminal, "env": {**os.environ, "TERM": "xterm"}}
    # A shell starts background jobs with Ctrl-C ignored, and the child would inherit that.
    with subprocess.Popen(
        [*PURETREE, "fit", "-"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        os.close(terminal)
        shown = b""
        while b"reading" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    assert process.returncode == 130
    assert b"Traceback" not in os.read(screen, 65536)
    os.close(screen)


@pytest.mark.parametrize(
    ("labels", "flags", "algorithm"),
    [
        (["0,5", "2"] * 3, [], "regression"),
        (range(31), [], "regression"),
        ([0, 1, 2, 3, 4] * 6, [], "id3"),
        (range(31), ["--categorical", "y"], "id3"),
        (["0,5", "2"] * 3, ["--classes", '"0,5",2'], "id3"),
        ([1, 2] * 3, ["--algorithm", "regression"], "regression"),
    ],
)
def test_a_target_of_measurements_gets_regression(run, write, labels, flags, algorithm):
    path = write("x;y\n" + "".join(f"{i % 2};{label}\n" for i, label in enumerate(labels)))
    err = run("fit", path, *flags).err
    assert f"\n{algorithm}: leaves" in err
    assert ("holds measurements" in err) == (algorithm == "regression" and not flags)


def test_a_regression_tree_is_saved_and_predicts_and_is_scored(run, write):
    path = write("x;price\n1;1,50 €\n2;2,50 €\n3;NA\n4;10,00 €\n")
    run("fit", path, "--max-leaves", 2, "--prune", "none", "--save", "t.json")
    assert run("predict", "t.json", write("x\n0\n9\n", "new.csv")).out == "price\n2\n10\n"
    # The tree misses two of three rows by 0.5, and the mean is 14/3.
    _, _, tree, mean = map(str.split, run("evaluate", "t.json", path).out.splitlines())
    assert (tree[1:3], mean[3]) == (["0.40825", "0.33333"], "3.5556")
    assert "no class probabilities" in run("predict", "t.json", path, "--proba", code=2).err


def test_plots_are_written_as_svg_or_png(run, tmp_path):
    run("plot", "gains", "watermelon-3.0", "--column", "密度", "-o", "gains.svg")
    assert "best: 密度 &lt;= 0.3815, gain 0.262</text>" in (tmp_path / "gains.svg").read_text(
        "utf-8"
    )
    run("plot", "pruning", "li-hang", "-o", "pruning.png")
    assert (tmp_path / "pruning.png").read_bytes().startswith(b"\x89PNG")
    assert "--column" in run("plot", "boundary", "watermelon-3.0", "-o", "b.svg", code=2).err
    assert ".png or .pdf" in run("plot", "boundary", "li-hang", "-o", "b.gif", code=2).err
    run("fit", "li-hang", "--save", "tree.json")
    run("plot", "boundary", "tree.json", "li-hang", "-o", "b.pdf")
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("n_classes", [10, 11])
def test_from_eleven_whole_classes_the_notice_names_regression(run, write, n_classes):
    path = write("x,y\n" + "".join(f"{n % 2},{n % n_classes}\n" for n in range(30)))
    assert ("--algorithm regression" in run("fit", path).err) == (n_classes == 11)
