"""What the program and the manual say about the functions."""

import csv
import json
import re

import pytest

import reference
from ndfn_dev import ROOT, command
from support import assert_refused, ndfn, run

ENTRIES = command.catalogue()["functions"]


def test_the_table_holds_the_whole_catalogue():
    entries = {entry["name"]: entry for entry in ENTRIES}
    with (ROOT / "tests/data/catalogue.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            entry = entries[row["name"]]
            wanted = [
                (name, mark == "..", [float(low), float(high)])
                for name, low, mark, high in re.findall(
                    r"(\w+)=(\S+?)(\.\.|:)(\S+)", row["arguments"]
                )
            ]
            assert [(a["name"], a["whole"], a["range"]) for a in entry["arguments"]] == wanted
            assert all(a["differentiable"] != a["whole"] for a in entry["arguments"]), row["name"]
            assert entry["family"] == row["family"]
            assert set(entry["aliases"]) >= set(row["aliases"].split())
            assert entry["kernel"] or row["kernel"] == "any", row["name"]


def test_every_entry_is_described():
    for entry in ENTRIES:
        assert entry["definition"].endswith("."), entry["name"]
        assert {"Domain", "Special values", "Derivatives", "Accuracy"} <= set(entry["help"])


def test_names_and_aliases_are_distinct():
    names = [name for entry in ENTRIES for name in (entry["name"], *entry["aliases"])]
    assert len(names) == len(set(names))


def test_help_of_a_function_or_its_alias():
    text = ndfn("help", "bessel_j0").decode()
    assert text.startswith("j0(x)\n")
    assert all(words in text for words in ("first kind", "-j1(x)", "0.1 to 50", "4 in float64"))
    assert max(map(len, text.splitlines())) <= 80
    assert text in ndfn("j0", "--help").decode()


def test_help_says_where_numpy_differs():
    assert all(b"NumPy's" in ndfn("help", name) for name in ("round", "remainder", "nextafter"))


def test_help_of_commands():
    assert ndfn("help") == ndfn("--help")
    assert ndfn("help", "eval") == ndfn("eval", "--help")
    assert_refused(["help", "logadexp"], "did you mean 'logaddexp'")
    assert_refused(["help", "j0", "j1"], "one name")


def test_search():
    found = json.loads(ndfn("functions", "--json", "SIGMOID"))["functions"]
    assert [entry["name"] for entry in found] == ["expit"]
    assert b"\nyn(n, x) " in ndfn("functions", "bessel", "second")
    assert b"kolmogi" not in ndfn("functions", "t", "test")
    assert run("functions", "ncx2.sf").stderr == b"No function matches; write chndtrc(x, df, nc).\n"
    done = run("functions", "nothing like it")
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"No function matches.\n")


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("noncentral", "chndtr chndtrc chndtrix marcum_q nctdtr nctdtrit ncfdtr ncfdtri"),
        ("non-central chi-square", "chndtr"),
        ("power t test", "nctdtr"),
        ("F test", "fdtrc fdtri log_fdtrc ncfdtr"),
        ("anova", "fdtrc ncfdtr"),
        ("critical value", "chdtri stdtrit fdtri kolmogi"),
        ("quantile", "ndtri chdtri stdtrit fdtri gammaincinv betaincinv nctdtrit"),
        ("detection probability", "marcum_q"),
        ("Marcum", "marcum_q"),
        ("Rice", "marcum_q"),
        ("Fermi", "fermi_dirac"),
        ("Bose", "polylog"),
        ("Gauss hypergeometric", "hyp2f1"),
        ("Tricomi", "hyperu"),
        ("parabolic cylinder", "pbdv"),
        ("Struve", "struve modstruve"),
        ("Kelvin", "ber bei ker kei berp beip kerp keip"),
        ("Smirnov", "kolmogorov kolmogi"),
        ("p-value", "log_stdtr log_chdtrc log_fdtrc"),
        ("negative binomial", "nbdtr nbdtrc nbdtri"),
        ("degrees", "sindg cosdg tandg"),
    ],
)
def test_functions_are_found_by_the_usual_words(words, names):
    found = json.loads(ndfn("functions", "--json", *words.split()))["functions"]
    assert set(names.split()) <= {entry["name"] for entry in found}


def test_the_manual_is_current():
    for (page, _), text in reference.sections().items():
        assert text in (ROOT / "docs" / page).read_text(), "run scripts/reference.py"
    written = {path: path.read_text() for path in reference.FOLDER.iterdir()}
    assert written == reference.pages(), "run scripts/reference.py"
