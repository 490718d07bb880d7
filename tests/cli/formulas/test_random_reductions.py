"""Reductions over random shapes, axes, layouts, masks and missing values."""

import math
import warnings
from dataclasses import dataclass

import h5py
import numpy as np
import pytest
import xarray as xr
from scipy.special import logsumexp

from support import assert_same_bits, ndfn, result, save_nc

NAMES = ["time", "level", "lat", "lon"]
FILL = -999.0
SETTINGS = [
    ["--threads", 1],
    ["--threads", 3, "--memory", "64K", "--block", 192],
    ["--threads", 7, "--memory", "1M"],
]
# Each takes the terms as a masked array.
BY_NUMPY = {
    "sum": lambda f, axes: f.sum(axes),
    "prod": lambda f, axes: f.prod(axes),
    "mean": lambda f, axes: f.mean(axes),
    "var": lambda f, axes: f.var(axes),
    "std": lambda f, axes: f.std(axes),
    "count": lambda f, axes: f.count(axes),
    "amin": lambda f, axes: f.min(axes),
    "amax": lambda f, axes: f.max(axes),
    "any": lambda f, axes: f.any(axes),
    "all": lambda f, axes: f.all(axes),
    "logsumexp": lambda f, axes: np.ma.masked_invalid(logsumexp(f.filled(-np.inf), axes)),
    "cumsum": lambda f, axes: np.ma.masked_where(
        np.cumsum(~np.ma.getmaskarray(f), axes[0]) == 0, np.cumsum(f.filled(0), axes[0])
    ),
}


@dataclass
class Case:
    values: np.ndarray
    missing: np.ndarray
    kept: np.ndarray  # which broadcasts to the values
    axes: tuple

    @classmethod
    def drawn(cls, seed, one_axis=False):
        rng = np.random.default_rng(seed)
        shape = [int(rng.choice([1, 2, 3, 7])) for _ in range(rng.integers(1, 5))]
        for axis in rng.permutation(len(shape))[:2]:
            shape[axis] = int(rng.choice([5, 70, 600, 2500]))
            if math.prod(shape) > 150_000:
                shape[axis] = 5
        count = 1 if one_axis else rng.integers(1, len(shape) + 1)
        axes = tuple(map(int, rng.permutation(len(shape))[:count]))
        missing = rng.random(shape) < rng.choice([0, 0.3, 0.9])
        kept = rng.random([n if rng.random() < 0.7 else 1 for n in shape]) < rng.choice([0.5, 1])
        return cls(1 + rng.normal(size=shape) / 64, missing, kept, axes)

    def store(self):
        """Returns the same array in several layouts."""
        stored = np.where(self.missing, FILL, self.values)
        chunks = tuple(max(1, n * 2 // 3) for n in stored.shape)
        with h5py.File("x.h5", "w") as file:
            file["plain"] = stored
            file["turned"] = stored[::-1]
            file.create_dataset("chunked", data=stored, chunks=chunks)
            file.create_dataset("packed", data=stored, chunks=chunks, compression="lzf")
            for dataset in file.values():
                dataset.attrs["_FillValue"] = FILL
        np.save("kept.npy", self.kept)
        layouts = ["x.h5:/plain", "x.h5:/turned[::-1]", "x.h5:/chunked", "x.h5:/packed"]
        if not self.missing.any():
            np.save("f.npy", np.asfortranarray(stored))
            layouts[0] = "f.npy"
        return layouts


def assert_close(got, wanted):
    assert got.shape == np.shape(wanted)
    np.testing.assert_allclose(got, wanted, rtol=1e-11, atol=1e-13)


@pytest.mark.parametrize("name", BY_NUMPY)
def test_numpy_agrees_and_the_bits_never_change(name):
    for seed in range(6):
        case = Case.drawn([seed, *name.encode()], one_axis=name == "cumsum")
        is_test = name in ("any", "all")
        terms = case.values > 1.01 if is_test else case.values
        terms = np.ma.masked_where(case.missing | ~case.kept, terms)
        wanted = np.ma.asarray(BY_NUMPY[name](terms, case.axes), float).filled(np.nan)
        formula = f"{name}({'x > 1.01' if is_test else 'x'}, axis={case.axes}, where=kept)"
        line = ["eval", formula, "kept=kept.npy", "--dtype", "f8", "--order", "C", "-q"]
        first, *others = case.store()
        got = result(*line, f"x={first}")
        assert_close(got, wanted)
        for layout, settings in zip(others, SETTINGS, strict=True):
            assert_same_bits(result(*line, f"x={layout}", *settings), got)


@pytest.mark.parametrize("seed", range(12))
def test_xarray_agrees_on_named_axes(seed):
    case = Case.drawn(seed)
    rng = np.random.default_rng(seed)
    names = NAMES[: case.values.ndim]
    over = [names[axis] for axis in case.axes]
    order = rng.permutation(len(names))
    coordinates = {
        name: (name, np.cumsum(rng.uniform(1, 2, n)))
        for name, n in zip(names, case.values.shape, strict=True)
    }
    save_nc(
        "in.nc",
        t=(" ".join(names), np.where(case.missing, FILL, case.values), {"_FillValue": FILL}),
        u=(" ".join(names[axis] for axis in order), rng.random(case.values.shape).transpose(order)),
        w=(over[0], rng.uniform(1, 2, case.values.shape[case.axes[0]])),
        **coordinates,
    )
    axes = ", ".join(over)
    formula = f"""m = mean(t, {axes}, weights=w); s = std(t*u, {axes}, ddof=1)
                  z = t - mean(t, {axes}); area = trapezoid(u, {over[0]}); n = count(t, {axes})
                  m, s, z, area, n"""
    ndfn("eval", formula, "--from", "in.nc", "-o", "out.nc", "-q", *SETTINGS[seed % 3])
    with xr.open_dataset("in.nc") as data, xr.open_dataset("out.nc") as out:
        with warnings.catch_warnings(action="ignore"):
            wanted = {
                "m": data.t.weighted(data.w).mean(over),
                "s": (data.t * data.u).std(over, ddof=1),
                "z": data.t - data.t.mean(over),
                "area": data.u.integrate(over[0]),
                "n": data.t.count(over),
            }
        for name, array in wanted.items():
            xr.testing.assert_allclose(out[name], array.transpose(*out[name].dims), 1e-11, 1e-13)


@pytest.mark.parametrize("seed", range(4))
def test_sums_are_rounded_once(seed):
    rng = np.random.default_rng(seed)
    terms = rng.normal(size=(300, 130)) * 10.0 ** rng.integers(-8, 9, (300, 130))
    terms *= 10.0 ** rng.integers(-280, 280)
    np.save("x.npy", terms)
    for axis, lines in enumerate((terms.T, terms)):
        wanted = np.array([math.fsum(line) for line in lines])
        got = result("eval", f"sum(x, axis={axis})", "x=x.npy")
        assert np.all(np.abs(got - wanted) <= np.spacing(np.abs(wanted)))
        last = result("eval", f"cumsum(x, axis={axis})", "x=x.npy").take(-1, axis)
        assert np.all(np.abs(last - wanted) <= np.spacing(np.abs(lines).sum(1)))
