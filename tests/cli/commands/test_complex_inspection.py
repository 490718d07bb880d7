"""What show, stats, diff and plot make of complex values."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from support import assert_refused, assert_same_bits, ndfn, run
from support.pictures import Svg

RNG = np.random.default_rng(19)
Z = RNG.normal(size=(6, 9)) + 1j * RNG.normal(size=(6, 9))
PARTS = {"abs": np.abs, "real": np.real, "imag": np.imag, "angle": np.angle}


@pytest.fixture(autouse=True)
def saved(in_scratch_folder):
    np.save("z.npy", Z)


@pytest.mark.parametrize("dtype", ["c8", "c16"])
def test_shown_values_read_back(dtype):
    z = np.append(Z, [complex(-0.0, -0.0), complex(np.inf, -np.inf), 1e-30j]).astype(dtype)
    np.save("z.npy", z)
    assert_same_bits(
        np.array([complex(word) for word in ndfn("show", "z.npy").decode().split()], dtype), z
    )


@pytest.mark.parametrize("part", [None, *PARTS])
def test_stats(part):
    found = json.loads(ndfn("stats", "z.npy", "--json", *(["--part", part] if part else [])))
    x = PARTS[part or "abs"](Z)
    assert found["part"] == (part or "abs")
    assert_allclose(
        [found[key] for key in ("min", "max", "mean", "std")],
        [x.min(), x.max(), x.mean(), x.std()],
        rtol=1e-14,
    )


def test_stats_says_which_part_it_took():
    assert ndfn("stats", "z.npy").split()[:2] == [b"part", b"abs"]
    assert_refused(["stats", "z.npy", "--part", "phase"], "angle")


def test_diff_compares_by_the_modulus_of_the_difference():
    moved = Z.copy()
    moved[2, 3] += 3e-3 + 4e-3j
    np.save("moved.npy", moved)
    statuses = [
        run("diff", "z.npy", "moved.npy", "--atol", atol).returncode for atol in (4.9e-3, 5.1e-3)
    ]
    assert statuses == [1, 0]
    found = json.loads(run("diff", "z.npy", "moved.npy", "--json").stdout)
    assert (found["different"], found["worst"]["index"]) == (1, [2, 3])


def test_diff_of_a_real_and_a_complex_array():
    np.save("x.npy", Z.real)
    np.save("flat.npy", Z.real + 0j)
    assert [run("diff", "x.npy", other).returncode for other in ("flat.npy", "z.npy")] == [0, 1]


@pytest.mark.parametrize("part", [None, "imag"])
def test_plot(part):
    picture = Svg("z.npy", *(["--part", part] if part else []))
    picture.assert_shows(4, 2, PARTS[part or "abs"](Z[2, 4]))
    assert any((part or "abs") in text for text in picture.texts)


def test_a_pixel_has_the_mean_direction_of_its_phases():
    """On the left they are pi and -pi in turn, whose plain mean would be 0."""
    phases = np.where(np.arange(2000) < 1000, 3.14, 1) * np.ones((400, 1))
    phases[:, :1000:2] *= -1
    np.save("z.npy", np.exp(1j * phases))
    picture = Svg("z.npy", "--part", "angle")
    picture.assert_shows(1500, 200, 1)
    pixels = picture.images[0][2]
    ends = picture.images[1][2][[0, -1], 0]
    assert np.abs(pixels[5, 5] - ends).sum(axis=1).min() <= 6
