"""Runs each section of docs/recipes.md on made-up inputs, and checks its results."""

import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import h5py
import netCDF4
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_allclose
from scipy import spatial, special, stats

from support import result, save_h5
from support.recipe_page import PAGE, SECTIONS, Reader


def random():
    """The page shows results, and only this generator keeps its stream in every NumPy."""
    return np.random.RandomState(1)


def assert_png(path):
    assert Path(path).read_bytes().startswith(b"\x89PNG")


def wave(run):
    run()
    x, y = np.meshgrid(np.linspace(-4, 8, 360), np.linspace(-4, 4, 240))
    with h5py.File("wave.h5") as file:
        total = file["total"][:]
    assert (np.isnan(total) == (np.hypot(x, y) <= 1)).all()
    x, y, total = (values[::7, ::7] for values in (x, y, total))
    r, n = np.hypot(x, y), np.arange(-35, 36)[:, None, None]
    sizes = -(1j**n) * special.jv(n, 5) / special.hankel1(n, 5)
    terms = sizes * special.hankel1(n, 5 * r) * np.exp(1j * n * np.arctan2(y, x))
    expected = (np.exp(5j * x) + terms.sum(axis=0)).real
    assert_allclose(total[r > 1], expected[r > 1], rtol=0, atol=1e-13)
    assert_png("wave.png")


def airy(run):
    with h5py.File("camera.h5", "w") as file:
        file.attrs.update(aperture=2.4, wavelength=550e-9)
    run()
    angles = np.radians(np.linspace(-0.3, 0.3, 301) / 3600)
    u = np.pi * 2.4 / 550e-9 * np.hypot(angles, angles[:, None])
    expected = (special.j0(u) + special.jv(2, u)) ** 2
    assert_allclose(np.load("psf.npy"), expected, rtol=1e-13, atol=1e-16)
    assert_png("psf.png")


def matern(run):
    points = random().uniform(0, 1, (40, 2))
    points[1], points[2] = points[0], points[0] + 1e-12
    np.save("xy.npy", points)
    run()
    r = spatial.distance.cdist(points, points)
    z, covariance = np.sqrt(3) * r[r > 0] / 0.3, np.load("cov.npy")
    expected = z**1.5 * special.kv(1.5, z) / (np.sqrt(2) * special.gamma(1.5))
    assert_allclose(covariance[r > 0], expected, rtol=1e-13)
    assert covariance[r == 0].tolist() == [1] * 42
    close = ["x1=1e-12", "x2=0", "y1=0", "y2=0", "nu=50", "length=1"]
    assert_allclose(result("eval", "-f", "matern.txt", *close), 1, rtol=1e-12)
    z = np.sqrt(3) * r / 0.3
    assert_allclose(np.load("derivative.npy"), z**2 * np.exp(-z) / 0.3, rtol=1e-12, atol=1e-13)
    assert np.load("derivative.npy")[r == 0].tolist() == [0] * 42


RUNS = [Path(f"runs/chr{i}.h5") for i in (1, 2, 3)]
RESULTS = [Path(f"logp/{run.stem}.npy") for run in RUNS]


def make_runs():
    Path("runs").mkdir()
    for path, scores in zip(RUNS, random().normal(size=(3, 996)), strict=True):
        save_h5(path, z=[*scores, 0, 9, -40, 100])


def assert_logp(sides=2):
    for run, path in zip(RUNS, RESULTS, strict=True):
        with h5py.File(run) as file:
            expected = -stats.norm.logsf(abs(file["z"][:])) / np.log(10) - np.log10(sides)
        assert_allclose(np.load(path), expected, rtol=1e-14, atol=1e-15)


def logp(run):
    make_runs()
    run()
    assert_logp()


def drought(run):
    rng, size = random(), (12, 18, 24)
    grid = {"lat": np.linspace(35, 52, 18), "lon": np.linspace(-10, 13, 24)}
    axes = ("month", "lat", "lon")
    limits = {"q": (-0.1, 0.3), "shape": (1, 6), "scale": (5, 30)}
    fit = xr.Dataset({k: (axes, rng.uniform(*v, size).clip(0)) for k, v in limits.items()}, grid)
    fit.transpose("month", "lon", "lat").to_netcdf("fit.nc")
    amounts = rng.gamma(fit["shape"], fit["scale"], (10, *size))
    amounts[rng.uniform(size=amounts.shape) < fit["q"].values] = 0
    amounts[0, :, -1] = 0  # Also where the fit has no dry month
    amounts[1, :, -1] = 1200
    amounts[..., :3, :4] = np.nan
    months = np.arange("2011-01", "2021-01", dtype="datetime64[M]").astype("datetime64[ns]")
    rain = xr.Dataset({"pr": (("time", "lat", "lon"), np.concatenate(amounts))}, grid)
    packing = {"dtype": "int16", "scale_factor": 0.02, "add_offset": 600.005, "_FillValue": -32767}
    rain.assign_coords(time=months).to_netcdf("rain.nc", encoding={"pr": packing})
    run()
    # Older xarray unpacks to float32, so the values come from netCDF4.
    with netCDF4.Dataset("rain.nc") as file:
        rain = xr.load_dataset("rain.nc")["pr"].copy(data=file["pr"][:].filled(np.nan))
    rain, fit = rain.sel(time=rain["time"].dt.month == 7), fit.isel(month=6)
    assert 0 < rain.min() < 0.1
    wet = xr.apply_ufunc(stats.gamma.cdf, rain, fit["shape"], 0, fit["scale"])
    p = xr.where(rain < 0.1, fit["q"] / 2, fit["q"] + (1 - fit["q"]) * wet).transpose(*rain.dims)
    expected = xr.apply_ufunc(stats.norm.ppf, p).clip(-3.09, 3.09)
    xr.testing.assert_allclose(xr.load_dataset("july.nc")["spi"], expected, rtol=0, atol=1e-12)
    assert {"lat", "lon"} <= set(ElementTree.parse("spi.svg").getroot().itertext())


def gradient(run):
    rng, x, t = random(), np.linspace(0, 5, 50), 2.0
    c = special.erfc(x / np.sqrt(4 * np.c_[[0.5, 1, 2]] * t)) + rng.normal(0, 0.01, (3, 50))
    c[1, 7] = c[2, 30] = np.nan
    weight, guess = rng.uniform(0.5, 2, 50), np.c_[[0.7, 1.1, 1.5]]
    save_h5("profiles.h5", x=x, c=c, weight=weight)
    with h5py.File("profiles.h5", "a") as file:
        file.attrs["t"] = t
    np.save("guess.npy", guess[:, 0])
    # A complex step differentiates the loss with no cancellation.
    terms = weight * (special.erfc(x / np.sqrt(4 * (guess + 1e-30j) * t)) - c) ** 2
    expected = np.nansum(terms, axis=1).imag / 1e-30
    assert_allclose(np.float64(run().split()), expected, rtol=1e-12)


def let_time_pass():
    for age, paths in ((200, [*RUNS, Path("logp.txt")]), (100, RESULTS)):
        for path in paths:
            os.utime(path, (path.stat().st_mtime - age,) * 2)


def workflow(run):
    make_runs()
    run()
    assert_logp()
    # One input changes, one result is as a kill leaves it, and one is up to date.
    let_time_pass()
    save_h5(RUNS[0], z=[1.0, 50.0])
    RESULTS[1].rename("logp/.ndfn-killed.tmp")
    written = RESULTS[2].stat().st_mtime_ns
    run()
    assert_logp()
    assert RESULTS[2].stat().st_mtime_ns == written
    let_time_pass()
    Path("logp.txt").write_text("-log_ndtr(-abs(z)) / log(10)")
    run()
    assert_logp(sides=1)


def snakemake(run):
    if not shutil.which("snakemake"):
        pytest.skip("Snakemake is not installed")
    workflow(run)


def slurm(run):
    workflow(run)
    shutil.rmtree("logp")
    Path("runs/bad.h5").write_text("cut short")
    run(status=2)
    assert_logp(sides=1)


CHECKS = {
    "A wave scattered by a cylinder": wave,
    "An Airy disk": airy,
    "A Matérn covariance": matern,
    "-log10 p from z-scores": logp,
    "A drought index": drought,
    "The gradient of a least-squares loss": gradient,
    "Make": workflow,
    "Snakemake": snakemake,
    "Slurm": slurm,
}


@pytest.mark.parametrize("title", CHECKS)
def test_recipe(title):
    reader = Reader(title)
    CHECKS[title](reader)
    assert reader.has_run


def test_no_block_is_left_out():
    assert SECTIONS.keys() == CHECKS.keys()
    blocks = sum(len(section.files) + len(section.commands) for section in SECTIONS.values())
    assert PAGE.count("```") == 2 * blocks
    for section in SECTIONS.values():
        commands = "".join(text for _, text in section.commands)
        assert all(name in commands for name in section.files.keys() - {"Makefile", "Snakefile"})
