"""Text tables, read and written."""

import gzip
import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from support import assert_refused, assert_same_bits, ndfn, npy_bytes, result, run
from support.reading import assert_reads, listed

VALUES = np.array([[1, 1500.0], [2, -0.25], [3, 1e-7]])
CLEAN = "a,b\n1,1500\n2,-0.25\n3,1e-7\n"
FORMS = {
    "commas": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "blanks": "  a    b\n 1 \t1500\n2  -0.25  \n 3 1e-7\n",
    "decimal commas": "a;b\n1;1500\n2;-0,25\n3;1,0E-07\n",
    "tabs and decimal commas": "a\tb\n1\t1500\n2\t-0,25\n3\t1e-7\n",
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN[:-1],
    "quoted": '"a","b"\n"1","1500"\n"2","-0.25"\n"3","1e-7"\n',
    "padded": CLEAN.replace(",", " ,  "),
    "comments": "# made, by hand\na,b\n1,1500 # first\n# 7,7\n2,-0.25\n3,1e-7\n",
    "titles": "Run 7 of 12, at 20 K\nOperator: none\n\n" + CLEAN,
    "a spreadsheet's title": "Results,\n,\n" + CLEAN + ",\n,\n",
    "empty lines": "\n" + CLEAN.replace("\n", "\n\n"),
    "savetxt": "# a b\n1 1500\n2 -0.25\n3 1e-7\n",
    "Fortran": "a b\n+1. 1.5D+03\n2.0d0 -.25\n3 1.0E-07\n",
    "a last delimiter": CLEAN.replace("\n", ",\n"),
    "typeset minus": CLEAN.replace(",-", ",\u2212"),
    "capitals": CLEAN.upper(),
}


def saved(content, name="t.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_values_of_the_clean_file(form):
    data = FORMS[form].encode()
    assert_reads(saved(data) + ":b", VALUES[:, 1])
    assert_reads(saved(data, "t.dat"), VALUES)
    assert_reads(saved(gzip.compress(data), "t.gz") + "[::-1, 0]", VALUES[::-1, 0])
    assert_array_equal(result("eval", "a*b", "a=-:a", "b=-:b", input=data), VALUES.prod(1))


def test_text_in_other_columns_may_be_anything():
    table = b'name,b,note\nCaf\xe9,1,"two\nlines, ""quoted"""\n#N/A,2,5" disk\n\xff,3,\n'
    assert_reads(saved(table) + ":b", [1, 2, 3])
    assert [array.get("unreadable") is None for array in listed("t.csv").values()] == [0, 1, 0]


def test_a_table_without_a_header():
    assert_reads(saved("1\n2.5\n"), [1, 2.5])
    assert_reads(saved("1 2 3\n"), [[1, 2, 3]])
    assert_reads("-[1]", [3, 4], input=b"1,2\n3,4\n")
    assert_refused(["show", "t.csv:a"], "no header", "[:,0]")


def test_r_gives_its_row_names_no_header():
    assert_reads(saved('"a" "b"\n"1" 5 6\n"2" 7 8\n', "t.txt") + ":a", [5, 7])


def test_letter_case_tells_only_twins_apart():
    saved("P,p,Beta\n1,2,3\n")
    assert ndfn("eval", "P, p, beta_", "beta_=t.csv:BETA", "--from", "t.csv") == b"1 2 3\n"


def test_missing_cells():
    saved("a,b\n" + "".join(f"0,{cell}\n" for cell in ["", "NA", "N/A", "NaN", "null", ".", 4]))
    figures = json.loads(ndfn("stats", "t.csv:b", "--json"))
    assert (figures["count"], figures["missing"], figures["sum"]) == (7, 6, 4)


@pytest.mark.parametrize(
    ("content", "column", "words"),
    [
        ("a,b\n1,2\n3,4x\n5,6\n", ":b", "line 3|'4x'|'b'"),
        ("a,b\n1,oops\n3,4\n5,6\n", ":b", "line 2|'oops'"),
        ("a,b\n1,2\n3\n5,6\n", ":a", "line 3|1 cell"),
        ("a,b\n1,2\n3\n5,6\n", "", "line 3|1 cell"),
        ("1 2\n3 4 5\n6 7\n", "", "line 2|3 cells"),
        ('a,b\n1,2\n3,"4\n', ":a", "line 3|quote"),
        ("1,05\n2,50\n", "", "line 1|two ways"),
        ("a\tb\n1\t1,500\n2\t2,250\n", ":b", "line 2|two ways"),
        ("a;b\n1;1.500\n2;0,5\n", ":b", "line 3|line 2|thousands"),
        ("a\n9007199254740993\n", ":a", "line 2|no exact"),
        ("t;n\n0,5;950\n1,0;1.200\n", ":n", "line 2|line 3|thousands"),
        ("1,2\n3,4\n5\n", "", "line 1|two ways"),
        ("x,y\n<0.1,<0.1\n1,2\n3,4\n", "", "line 2|'<0.1'"),
        ("x\nERR\nERR\n1\n2\n3\n", "", "line 2|'ERR'"),
        ('"x","y"\n1,10,\n2,20,\n3,30,junk\n', ":x", "header"),
        ("id,b\nu,1\nv,2\nTotal,3\n", ":b", "line 4|totals"),
        ("id,b\nu,1\nv\0,2\n", ":b", "line 3|NUL"),
        ('a,b,c\n"x\ny",1,0.5\n1,2;2,5\r\n2,0.5\n', "", "line 5|2 cells"),
        ("a,a\n1,2\n", ":a", "2 columns"),
        ("chisq,b\n1,2\n", ":chisqq", "no such column|did you mean"),
        (CLEAN.encode("utf-16"), ":a", "UTF-16"),
        (gzip.compress(CLEAN.encode() * 999)[:-9], "", "cut short"),
        (b"1," * (9 << 20), "", "line 1|limit of 16 MiB"),
        (b"1," * (1 << 20) + b"1\n", "", "line 1|limit of 1048576 columns"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_mistakes_are_told_with_their_line(content, column, words):
    assert_refused(["stats", saved(content) + column], *words.split("|"))


@pytest.mark.parametrize(
    ("content", "column", "words"),
    [
        ("a,b\n1,2\n,\n3,4\n", ":b", b"line 3 is skipped"),
        ("id,b\nu,1\n#7,5\nv,2\n", ":b", b"line 3 is skipped as a comment"),
        ("p\n0.5\n1e-400\n", ":p", b"line 3 has a number beyond"),
        (",0,1\n0,0.5,1.5\n", "", b"line 1 is read as numbers"),
    ],
)
def test_doubts_are_told_with_their_line(content, column, words):
    done = run("show", saved(content) + column)
    assert done.returncode == 0 and words in done.stderr


def test_columns_with_awkward_names_or_none():
    assert_reads(saved('"x"\n1,5\n2,5\n') + ":x", [1.5, 2.5])
    assert_reads(saved("Time (s);I [mA]\n1;2\n3;4\n") + ":I [mA][::-1]", [4, 2])
    saved("chr1 10 rs1 0.5\nchrX 20 rs2 0.25\n")
    assert_reads("t.csv[:,1::2]", [[10, 0.5], [20, 0.25]])
    assert_refused(["show", "t.csv[:,2]"], "line 1", "'rs1'")


def test_a_long_table_on_several_threads():
    values = np.random.default_rng(0).normal(size=(60_000, 2))
    lines = [f'{a!r},"id\n{i}",{b!r}\n' for i, (a, b) in enumerate(values.tolist())]
    saved("a,id,b\n" + "".join(lines))
    for options in ([], ["--threads", 3], ["--memory", "256K"]):
        assert_array_equal(result("eval", "a - b", "--from", "t.csv", *options), values @ [1, -1])
    lines[50_000] = lines[55_000] = "x,y,z\n"
    saved("a,id,b\n" + "".join(lines))
    assert_refused(["stats", "t.csv:b", "--threads", 3], "line 100002 ")


def hostile_values(dtype):
    bits = np.random.default_rng(1).integers(0, 256, 40_000 * np.dtype(dtype).itemsize, np.uint8)
    values = np.append(np.array([0, -0.0, np.inf, -np.inf, 1e22, 3], dtype), bits.view(dtype))
    return np.where(np.isnan(values), dtype(np.nan), values)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("ending", ["csv", "tsv", "txt", "csv.gz"])
def test_numpy_and_pandas_read_back_every_bit(ending, dtype):
    np.save("x.npy", x := hostile_values(dtype))
    name, delimiter = f"t.{ending}", {"csv": ",", "tsv": "\t", "txt": " "}[ending[:3]]
    ndfn("eval", "a=x, b=y", "x=x.npy", "y=x.npy[::-1]", "-o", name)
    both = np.column_stack([x, x[::-1]])
    assert_same_bits(np.loadtxt(name, dtype, delimiter=delimiter, skiprows=1), both)
    frame = pd.read_csv(name, sep=delimiter, skiprows=1, header=None, float_precision="round_trip")
    assert_same_bits(np.ascontiguousarray(frame, dtype), both)
    assert_array_equal(result("eval", "a", "--from", name).astype(dtype), x)


def test_what_a_table_looks_like():
    ndfn("eval", "x, big = x > 1, x/3, n = count(x)", "x=[1,2]", "-o", "t.csv", "--digits", 3)
    assert Path("t.csv").read_text() == "x,big,x/3,n\n1,0,0.333,2\n2,1,0.667,2\n"
    ndfn("abs", "[[1,2],[3,4]]", "-o", "m.tsv")
    assert Path("m.tsv").read_text() == "1\t2\n3\t4\n"
    ndfn("abs", "[1,2]", "-o", "v.txt:size")
    assert Path("v.txt").read_text() == "# size\n1\n2\n"
    assert ndfn("show", "[123456789, 1234.5]", "--digits", 2) == b"123456789 1.2e+03\n"
    assert (
        ndfn("eval", "pi", "--digits", 3) + ndfn("show", "[2/3]", "--digits", 2) == b"3.14\n0.67\n"
    )


def test_a_header_is_text_in_a_spreadsheet():
    ndfn("eval", "-x, hypot(x, 1), +x", "x=[0]", "-o", "t.csv")
    assert list(pd.read_csv("t.csv")) == ["'-x", "hypot(x, 1)", "'+x"]
    ndfn("abs", "[0]", "-o", 'u.csv:=cmd|"a"')
    assert list(pd.read_csv("u.csv")) == ['\'=cmd|"a"']


def test_what_cannot_be_written():
    saved(CLEAN)
    assert_refused(["abs", "t.csv:a", "-o", "t.csv:c"], "--overwrite")
    assert_refused(["abs", "t.csv:a", "-o", "t.csv:c", "--overwrite"], "would lose", "a", "b")
    assert_refused(["abs", "[[[1]]]", "-o", "u.csv"], "(1, 1, 1)")
    assert_refused(["eval", "a, b", "a=[1]", "b=[[1]]", "-o", "u.csv"], "columns of one length")
    assert_refused(["eval", "1j", "-o", "u.csv"], "complex")
    assert_refused(["abs", 1, "-o", "u.npy", "--digits", 3], "--digits")
    for content in ("name,2019,2020\nu,1,1\nv,2,2\n", ",y\nu,1\nv,2\n", "1 2 3\n4 5 6\n"):
        assert_refused(
            ["eval", "y = 1", "-o", saved(content, "v.csv"), "--overwrite"], "would lose"
        )
    ndfn("abs", "[[1,2]]", "-o", "v.csv", "--overwrite")
    ndfn("eval", "a, b, c = a + 1", "--from", "t.csv", "-o", "t.csv", "--overwrite")
    assert_reads("t.csv:c", [2, 3, 4])


def test_a_pipe_may_bring_npy_or_text():
    assert_reads("-", [1, 2], input=npy_bytes(np.array([1, 2])))
    printed = ndfn("j0", "[[1,2],[3,4]]")
    assert_reads("-", np.loadtxt(io.BytesIO(printed)), input=printed)
    assert run("show", "-", input=b"\0\1\2").returncode == 2
