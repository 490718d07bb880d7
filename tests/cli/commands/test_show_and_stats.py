import json
import re
from fractions import Fraction
from pathlib import Path

import h5py
import netCDF4
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, ndfn, npy_bytes, run, save_nc
from support.terminal import Terminal

TYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]


def stats(*arguments, **options):
    return json.loads(ndfn("stats", "--json", *arguments, **options))


def random_values(dtype, count):
    rng = np.random.default_rng(1)
    if dtype == "?":
        return rng.random(count) < 0.3
    return np.frombuffer(rng.bytes(count * np.dtype(dtype).itemsize), dtype)


def assert_moments(report, x):
    """Against exact arithmetic. The mean may be off by a rounding of the deviation."""
    exact = [Fraction(value) for value in x[np.isfinite(x)].tolist()]
    mean = sum(exact) / len(exact)
    variance = sum((value - mean) ** 2 for value in exact) / len(exact)
    std = Fraction(report["std"])
    assert (report["min"], report["max"]) == (min(exact), max(exact))
    assert abs(std**2 - variance) <= variance / 10**14
    assert abs(Fraction(report["mean"]) - mean) <= abs(mean) / 2**53 + std / 10**15


@pytest.mark.parametrize("dtype", TYPES)
def test_shown_values_read_back(dtype):
    np.save("x.npy", x := random_values(dtype, 600).reshape(2, 3, 100))
    rows = [line.split() for line in ndfn("show", "x.npy").decode().splitlines()]
    read = float if x.dtype.kind == "f" else int
    np.testing.assert_array_equal(
        np.array([[read(word) for word in row] for row in rows], dtype), x.reshape(6, 100)
    )


def test_show_of_any_operand_in_any_layout():
    x = np.arange(210_000).reshape(300, 700)
    np.save("f.npy", np.asfortranarray(x))
    np.savez_compressed("z.npz", x=x)
    with h5py.File("x.h5", "w") as file:
        file.create_dataset("x", data=x, chunks=(300, 7), compression="gzip")
        file.attrs["k"] = [2.5, 3]
    text = "".join(" ".join(map(str, row)) + "\n" for row in x.tolist()).encode()
    for operand in ("f.npy", "z.npz", "x.h5", "-"):
        for options in ([], ["--memory", "64K", "--threads", 3]):
            assert ndfn("show", operand, *options, input=npy_bytes(np.asfortranarray(x))) == text
    shown = {"x.h5:/@k": "2.5 3", "-2": "-2", "arange(3)[::-1]": "2 1 0", "f.npy[1,2]": "702"}
    for operand, line in shown.items():
        assert ndfn("show", operand) == line.encode() + b"\n"
    assert ndfn("show", "f.npy[:0]") == b""


@pytest.mark.parametrize("shape", [(2000,), (7, 200), (8, 2, 6, 30)])
def test_a_terminal_shows_the_corners(shape):
    np.save("x.npy", np.asfortranarray(np.arange(np.prod(shape), dtype=float).reshape(shape)))
    shown = Terminal([PROGRAM, "show", "x.npy"]).text()
    assert "..." in shown and shown == Terminal([PROGRAM, "eval", "x", "x=x.npy"]).text()
    assert Terminal([PROGRAM, "show", "x.npy", "--all"]).text() == ndfn("show", "x.npy").decode()


def test_a_terminal_reads_only_the_corners():
    shown = Terminal([PROGRAM, "show", "arange(1e15)"]).text()
    assert shown == "0 1 2 ... 999999999999997 999999999999998 999999999999999\n"


@pytest.mark.parametrize("dtype", TYPES)
def test_statistics_of_any_bits(dtype):
    np.save("x.npy", x := random_values(dtype, 9003))
    report = stats("x.npy")
    counts = [report[key] for key in ("count", "missing", "nan", "inf")]
    assert counts == [x.size, 0, np.isnan(x).sum(), np.isinf(x).sum()]
    assert_moments(report, x)


NOISE = np.random.default_rng(2).standard_normal(10_001)
HARD = {
    "large mean": 1e9 + NOISE,
    "last bits": 1 + np.rint(NOISE) * 2.0**-52,
    "outlier first": np.r_[1e9, NOISE],
    "huge": NOISE * 4e307,
    "tiny": NOISE * 1e-300,
    "constant": np.full(10_001, 0.1),
    "huge constant": np.full(10_001, 1.7e308),
    "nanoseconds": 1_700_000_000_000_000_000 + (NOISE * 3).astype(np.int64),
    "mostly NaN": np.where(NOISE > 3, NOISE, np.nan).astype(np.float32),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_moments(name):
    np.save("x.npy", HARD[name])
    assert_moments(stats("x.npy"), HARD[name])


def test_statistics_do_not_depend_on_threads():
    np.save("x.npy", x := 1e9 + np.random.default_rng(3).standard_normal((700, 1000)))
    report = stats("x.npy")
    assert all(stats("x.npy", "--threads", n) == report for n in (1, 3, 7))
    assert stats("-", input=npy_bytes(x)) == report
    assert report["std"] == pytest.approx((x - 1e9).std(), rel=1e-14)
    assert report["mean"] == pytest.approx((x - 1e9).mean() + 1e9, abs=2e-7)


def test_missing_values_are_counted_apart():
    with netCDF4.Dataset("a.nc", "w") as file:
        file.createDimension("x", 5)
        packed = file.createVariable("t", "i2", "x", fill_value=-1)
        packed[:] = np.ma.masked_equal([0, 2, 9, 4, 9], 9)
        packed.scale_factor = 0.5
        plain = file.createVariable("u", "f4", "x", fill_value=-9)
        plain[:] = [-9, np.nan, np.inf, -np.inf, 0.1]
    shown = "count 5 missing 1 nan 1 inf 2 min 0.1 max 0.1 mean 0.10000000149011612 std 0"
    shown += " sum 0.10000000149011612"
    assert ndfn("stats", "a.nc:/u").decode().split() == shown.split()
    assert list(stats("a.nc:/t").values())[:7] == [5, 2, 0, 0, 0, 2, 1]
    assert list(stats("a.nc:/t", "--raw").values())[:6] == [5, 0, 0, 0, -1, 4]
    assert ndfn("show", "a.nc:/t") == b"0 1 nan 2 nan\n"


def test_whole_numbers_stay_whole():
    assert ndfn("show", "arange(99999,100001)") == b"99999 100000\n"
    with netCDF4.Dataset("a.nc", "w") as file:
        file.id = file.createVariable("id", "i8")[...] = 2**60 + 1
    assert_refused(["show", "a.nc:/id"], "no exact float64", "--raw")
    assert ndfn("show", "a.nc:/id", "--raw") == ndfn("show", "a.nc:/@id") == b"%d\n" % (2**60 + 1)
    assert_refused(["j0", "a.nc:/@id"], "no exact float64")


def test_without_finite_values():
    np.save("none.npy", np.zeros((0, 3), int))
    assert list(stats("none.npy").values()) == [0] * 4 + ["nan"] * 4 + [0]
    assert list(stats("-inf").values()) == [1, 0, 0, 1] + ["nan"] * 4 + [0]


@pytest.mark.parametrize("name", ["show", "stats"])
def test_mistakes(name):
    assert_refused([name], "1 operand, not 0")
    assert_refused([name, "absent.npy"], "absent.npy", "no such file")
    assert_refused([name, "-"], "standard input", input=npy_bytes(np.zeros(1000))[:-8])


def test_stats_where_a_condition_holds():
    x = [1, 2, -9, np.nan, 8, 16]
    save_nc(
        "a.nc", t=("n", np.float32(x), {"_FillValue": -9}), land=("n", np.int8([0, 1, 1, 1, 1, 0]))
    )
    assert list(stats("a.nc:/t", "--where", "t > 1").values())[:6] == [3, 0, 0, 0, 2, 16]
    assert list(stats("a.nc:/t", "--where", "land").values()) == [4, 1, 1, 0, 2, 8, 5, 3, 10]
    assert stats("a.nc:/t", "--where", "a.nc:/land") == stats("a.nc:/t", "--where", "land")
    assert stats("a.nc:/t", "--where", 1) == stats("a.nc:/t")
    assert stats("-:y", "--where", "x > 2", input=b"x,y\n1,10\n3,30\n")["sum"] == 30
    assert stats("[3j,4,5]", "--where", "abs(x) < 5")["sum"] == 7


def test_stats_of_each_file_make_a_table():
    np.save("a.npy", [1, 2])
    np.save("=b.npy", [3.5])
    Path("all.tsv").write_bytes(ndfn("stats", "{}", "--each", "a.npy", "=b.npy"))
    assert (
        ndfn("show", "all.tsv:sum") == b"3 3.5\n"
        and "\n./=b.npy\t1\t" in Path("all.tsv").read_text()
    )
    done = run("stats", "{}", "--each", "absent", "a.npy", "--keep-going", "--json")
    failed, found = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, list(failed), found["input"]) == (2, ["input", "error"], "a.npy")


@pytest.mark.parametrize("name", ["a.nc", "classic.nc", "a.zarr"])
def test_info_shows_a_dataset_as_its_users_know_it(name):
    days = {"units": "days since 2020-01-01", "calendar": "360_day"}
    for path, model in ("a.nc", "NETCDF4"), ("classic.nc", "NETCDF3_CLASSIC"):
        save_nc(path, model, time=("time", [0, 59.5], days), v=("time n", np.ones((2, 3))))
        with netCDF4.Dataset(path, "a") as file:
            file.title = "\x1b[2JWaves"
    ndfn("abs", "a.nc:/v", "-o", "a.zarr:/v")
    text = ndfn("info", name).decode()
    assert "    dimension time (2): 2020-01-01 to 2020-02-30T12:00\n    dimension n (3)\n" in text
    assert not re.search("_NC|_Netcdf4|CLASS|_LIST|NAME|:/n |\x1b", text)
    (file,) = json.loads(ndfn("info", name, "--json"))["files"]
    assert file["dimensions"][0]["last"] == "2020-02-30T12:00"
    assert file["attributes"] == ({} if name == "a.zarr" else {"title": "\x1b[2JWaves"})
