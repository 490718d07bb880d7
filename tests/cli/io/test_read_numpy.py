import os
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support import assert_refused, ndfn, npy_bytes, result, run
from support.reading import assert_reads, listed, overwrite_bytes

X = np.random.default_rng(3).uniform(1, 9, (300, 500))


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_npz_members(save):
    save("a.npz", x=X, f=np.asfortranarray(X), row=X[0].astype(">f4"), one=2, none=np.zeros((0, 3)))
    total = result("eval", "a+b+c+d", "a=a.npz:x", "b=a.npz:x.npy", "c=a.npz:f", "d=a.npz:row")
    assert_array_equal(total, X + X + X + X[0].astype("f4"))
    assert_reads("a.npz:f[::-7, 3]", X[::-7, 3])
    assert_reads("a.npz:one", 2)
    assert_reads("a.npz:none", np.zeros((0, 3)))
    arrays = listed("a.npz")
    assert sorted(arrays) == ["f", "none", "one", "row", "x"]
    assert (arrays["f"]["shape"], arrays["f"]["order"]) == ([300, 500], "F")
    assert list(listed("a.npz:x")) == list(listed("a.npz:x.npy")) == ["x"]
    assert_refused(["j0", "a.npz"], "several", "f, none, one, row, x")
    assert_refused(["j0", "a.npz:y"], "no such array", "row, x")


def test_zip64_and_the_only_numeric_member(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    with zipfile.ZipFile("a.npz", "w") as archive:
        archive.writestr("notes.txt", "not an array")
        archive.writestr("words.npy", npy_bytes(np.array(["a"])))
        archive.writestr("run/é.npy", npy_bytes(X))
    assert b"PK\6\6" in Path("a.npz").read_bytes()
    assert_reads("a.npz", X)
    assert sorted(listed("a.npz")) == ["run/é", "words"]


@pytest.mark.parametrize("index", ["", "[0]"])
@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_a_damaged_member_gives_no_result(save, index):
    save("a.npz", x=X)
    overwrite_bytes("a.npz", 500_000, b"damage")
    assert_refused(["j0", "a.npz:x" + index, "-o", "y.npy"], "a.npz:x", "damaged")


def test_archives_cut_short_or_empty():
    with zipfile.ZipFile("a.npz", "w") as archive:
        archive.writestr("cut.npy", npy_bytes(X)[:-1])
        archive.writestr("whole.npy", npy_bytes(X))
    assert_refused(["j0", "a.npz:cut"], "cut short")
    assert_refused(["j0", "a.npz"], "cut, whole")
    assert "cut short" in listed("a.npz")["cut"]["unreadable"]
    os.truncate("a.npz", 5000)
    assert_refused(["j0", "a.npz:whole"], "cut short")
    np.savez("a.npz")
    assert_refused(["j0", "a.npz"], "no numeric array")


def test_a_transposed_npy_beside_a_c_order_one():
    np.save("c.npy", X[:, :300])
    np.save("t.npy", X[:, :300].copy().T)
    np.save("big.npy", np.array([1, 256], ">i2"))
    assert_array_equal(result("eval", "c-t", "c=c.npy", "t=t.npy"), X[:, :300] - X[:, :300].T)
    assert_reads("big.npy", [1, 256])


def test_more_elements_than_an_int32_counts():
    x = np.lib.format.open_memmap("a.npy", "w+", "u1", (2**31 + 5,))
    x[-1] = 7
    x.flush()
    assert_reads("a.npy[2147483646:]", [0, 0, 0, 0, 0, 0, 7])
    assert_reads("a.npy[4::1073741824]", [0, 0, 7])
    del x
    os.truncate("a.npy", os.path.getsize("a.npy") - 1)
    done = run("j0", "a.npy[0]")
    os.remove("a.npy")
    assert done.returncode == 2 and b"cut short" in done.stderr


def test_a_locale_that_groups_digits():
    Path("source").write_text(
        'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n'
    )
    # It warns of the categories that are left out, and then fails, but has written the locale.
    subprocess.run(["localedef", "-c", "-i", "./source", "./grouped"], capture_output=True)
    grouped = {**os.environ, "LOCPATH": os.getcwd(), "LC_ALL": "grouped"}
    grouped["ASAN_OPTIONS"] = "detect_leaks=0"  # glibc's newlocale leaks its copy of LOCPATH.
    assert subprocess.check_output(["printf", "%'d", "2621"], env=grouped) == b"2.621"
    x = np.zeros((2621, 401), "f4")
    np.save("a.npy", x)
    assert ndfn("j0", "a.npy", "-o", "-", env=grouped) == npy_bytes(x + 1)
