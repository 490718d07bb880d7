import json

import h5py
import netCDF4
import numpy as np
import pytest

from support import assert_refused, ndfn, npy_bytes, run, save_nc


def diff(*arguments, **options):
    done = run("diff", "--json", *arguments, **options)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0 if report["equal"] else 1, b"")
    return report


def diff_of(a, b, *options):
    np.save("a.npy", a)
    np.save("b.npy", b)
    return diff("a.npy", "b.npy", *options)


def test_equal_values_of_other_types_and_bits():
    other_nan = np.uint64(0xFFF8000000000123).view(float)
    assert diff_of([0.0, np.nan, np.inf, 3], np.float32([-0.0, other_nan, np.inf, 3]))["equal"]
    assert diff_of([True, False], np.uint64([1, 0]))["equal"]
    assert ndfn("diff", "a.npy", "b.npy") == b""
    assert diff_of(np.zeros((0, 2)), np.zeros((0, 2)))["equal"]


def test_the_worst_element_is_shown():
    b = np.ones((3, 4), np.float32)
    a = b.copy()
    a[0, 1], a[2, 1] = 1.25, 0.5
    worst = diff_of(a, b)["worst"]
    assert list(worst.values()) == [[2, 1], 0.5, 1, 0.5, 0.5, 2**23]
    assert run("diff", "a.npy", "b.npy").stdout.decode().splitlines() == [
        "2 of 12 elements differ",
        "worst at (2, 1): 0.5 against 1 (absolute 0.5, relative 0.5, 8.39e+06 ULP)",
    ]
    assert b"worst at (2, 1)" in ndfn("diff", "a.npy", "b.npy", "--atol", 1, "-v")
    quiet = run("diff", "a.npy", "b.npy", "-q")
    assert (quiet.returncode, quiet.stdout) == (1, b"")


def test_shapes_differ_even_if_they_broadcast():
    assert diff_of(np.ones(3), np.ones((1, 3)))["shapes"] == [[3], [1, 3]]
    done = run("diff", "a.npy", 1)
    assert (done.returncode, done.stdout) == (1, b"the shapes differ: (3,) against ()\n")


@pytest.mark.parametrize(("atol", "rtol"), [(1e-3, 0), (0, 1e-3), (5e-4, 5e-4)])
def test_tolerances_are_numpys(atol, rtol):
    rng = np.random.default_rng(1)
    b = rng.standard_normal((300, 500))
    a = b + rng.standard_normal(b.shape) * 1e-3
    report = diff_of(a, b, "--atol", atol, "--rtol", rtol)
    assert report["different"] == (~np.isclose(a, b, rtol, atol)).sum()
    badness = np.abs(a - b) / (atol + rtol * np.abs(b))
    assert tuple(report["worst"]["index"]) == np.unravel_index(badness.argmax(), b.shape)


@pytest.mark.parametrize("option", ["--atol", "--rtol", "--ulp"])
def test_no_tolerance_covers_nan_or_infinity(option):
    a = [1, np.nan, np.inf, np.inf, 1.7976931348623157e308, 1]
    report = diff_of(a, [2, 1, -np.inf, np.nan, np.inf, np.nan], option, 1e300)
    assert (report["different"], report["worst"]["index"], report["worst"]["a"]) == (5, [1], "nan")


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
@pytest.mark.parametrize("start", [0, 1, -1, 1000])
def test_steps_across_zero_and_powers_of_two(dtype, start):
    below = np.nextafter(np.array(start, dtype), np.array(-np.inf, dtype))
    above = below
    for _ in range(3):
        above = np.nextafter(above, np.array(np.inf, dtype))
    assert diff_of(below, above, "--ulp", 3)["equal"]
    assert not diff_of(above, below.astype(float), "--ulp", 2.9)["equal"]


def test_steps_are_those_of_the_coarser_type():
    report = diff_of(np.float32(1), 1 + 2.0**-25, "--ulp", 0.5)
    assert report["equal"] and report["worst"]["ulp"] == 0.25
    assert not diff_of(np.float32(0), 1e-300, "--ulp", 0)["equal"]
    assert diff_of(7, 9, "--ulp", 2)["equal"]


def test_an_overflow_is_not_within_the_tolerance():
    assert not diff_of(1.7e308, -1.7e308, "--rtol", 1.5)["equal"]


def test_integers_that_float64_would_merge():
    worst = diff_of([0, 2**62 + 1], [0, 2**62])["worst"]
    assert (worst["a"], worst["absolute"]) == (2**62 + 1, 1)
    assert not diff_of(2**53 + 1, 2.0**53)["equal"]
    assert not diff_of(np.uint64(2**64 - 1), -1)["equal"]


def test_layouts_and_threads_change_nothing():
    b = np.random.default_rng(2).integers(0, 9, (400, 600)).astype(float)
    a = b.copy()
    a[300, 2] += 1
    a[7, 500] += 1
    np.save("a.npy", np.asfortranarray(a))
    np.savez("a.npz", a=a)
    np.savez("b.npz", b=np.asfortranarray(b))
    with h5py.File("b.h5", "w") as file:
        file.create_dataset("b", data=b, chunks=(400, 5), compression="gzip")
    for pair in [("a.npy", "b.h5"), ("a.npz", "b.npz"), ("-", "b.npz"), ("b.h5", "-")]:
        for options in ([], ["--memory", "32K", "--threads", 3]):
            report = diff(*pair, *options, input=npy_bytes(a))
            assert (report["different"], report["worst"]["index"]) == (2, [7, 500])


def test_missing_equals_nan_and_crossed_dimensions_are_matched():
    with netCDF4.Dataset("a.nc", "w") as file:
        for name in "xy":
            file.createDimension(name, 2)
        for name in ("xy", "yx"):
            file.createVariable(name, "i2", tuple(name), fill_value=-1)[:] = [[1, -1], [2, 3]]
    np.save("b.npy", [[1, np.nan], [2, 3]])
    assert diff("a.nc:/xy", "b.npy")["equal"]
    assert diff("a.nc:/xy", "a.nc:/yx")["different"] == 2
    assert diff("a.nc:/xy[0,0]", "a.nc:/xy[1,0]", "--ulp", 1)["equal"]


def test_dimensions_of_other_names_are_compared_by_their_coordinates():
    save_nc("a.nc", lat=("lat", [1, 2]), v=("lat", [5, 6]))
    for coordinates, values, status in (([2, 1], [6, 5], 0), ([1, 3], [5, 6], 1)):
        save_nc("b.nc", y=("y", coordinates), v=("y", values))
        done = run("diff", "a.nc:v", "b.nc:v")
        assert done.returncode == status and b"'lat' where the other has 'y'" in done.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1", "2 operands, not 1"),
        ("- -", "only one"),
        ("1 absent.npy", "absent.npy"),
        ("1 1 --atol -1", "--atol"),
        ("1 1 --rtol nan", "--rtol"),
        ("1 1 --ulp 1 --atol 1", "cannot go with"),
    ],
)
def test_mistakes(line, words):
    assert_refused(["diff", *line.split()], words)
