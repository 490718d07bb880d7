"""Runs each section of docs/recipes.md on made-up inputs, and checks its results."""

import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import h5py
import netCDF4
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_allclose
from scipy import integrate, spatial, special, stats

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
        u = file["u"][:]
    assert (np.isnan(u) == (np.hypot(x, y) <= 1)).all()
    x, y, u = (values[::7, ::7] for values in (x, y, u))
    r, n = np.hypot(x, y), np.arange(-35, 36)[:, None, None]
    sizes = -(1j**n) * special.jv(n, 5) / special.hankel1(n, 5)
    terms = sizes * special.hankel1(n, 5 * r) * np.exp(1j * n * np.arctan2(y, x))
    assert_allclose(u[r > 1], terms.sum(axis=0)[r > 1], rtol=0, atol=1e-13)
    assert_png("wave.png")


def mie(run):
    """Bohren and Huffman's equations 4.56, 4.57, 4.61 and 4.62."""

    def riccati(function, n, z):
        return z * function(n, z), function(n, z) + z * function(n, z, derivative=True)

    m = 1.5 + 0.1j
    for x, *found in np.loadtxt(run().splitlines()):
        n = np.arange(1, int(1.3 * x) + 20)
        psi, psi_prime = riccati(special.spherical_jn, n, x)
        y, y_prime = riccati(special.spherical_yn, n, x)
        inner, inner_prime = riccati(special.spherical_jn, n, m * x)
        a, b = (
            (p * inner * psi_prime - q * psi * inner_prime)
            / (p * inner * (psi_prime + 1j * y_prime) - q * (psi + 1j * y) * inner_prime)
            for p, q in ((m, 1), (1, m))
        )
        ext, sca = (2 / x**2 * (2 * n + 1) @ s for s in ((a + b).real, abs(a) ** 2 + abs(b) ** 2))
        assert_allclose(found, [ext, sca, ext - sca], rtol=1e-11)


def voigt(run):
    centre, strength, width = random().uniform([2000, 0, 1e-6], [2100, 1, 0.1], (12, 3)).T
    np.savez("lines.npz", centre=centre, strength=strength, width=width)
    run()
    nu = np.linspace(2000, 2100, 100001)[:, None]
    with h5py.File("spectrum.h5") as file:
        found = file["absorption"][:]
    assert_allclose(found, special.voigt_profile(nu - centre, 0.02, width) @ strength, rtol=1e-12)
    assert_png("spectrum.png")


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


def t_statistics(run):
    Path("tests.tsv").write_text("gene\tt\tdf\nA\t2.1\t18\r\n\n# retested\nB\t-60\t4998\nC\t0\t7\n")
    t, df, found = np.loadtxt(run().splitlines(), skiprows=1, usecols=(1, 2, 3)).T
    at_t = stats.t.logpdf(t, df)

    def over_density(t, df, at_t):
        return integrate.quad(lambda u: np.exp(stats.t.logpdf(u, df) - at_t), abs(t), np.inf)[0]

    logs = at_t + np.log(2 * np.vectorize(over_density)(t, df, at_t))
    assert_allclose(found, -logs / np.log(10), rtol=1e-10, atol=1e-10)


def power(run):
    d, least, found = np.loadtxt(run().splitlines()).T
    n = least - np.c_[[0, 1]]
    law = stats.nct(2 * n - 2, d * np.sqrt(n / 2))
    critical = stats.t.isf(0.025, 2 * n - 2)
    reached, before = law.sf(critical) + law.cdf(-critical)
    assert_allclose(found, reached, rtol=1e-7)
    assert (before < 0.8).all() and (found >= 0.8).all()


def distance(run):
    for z, comoving, luminosity in np.loadtxt(run().splitlines()):
        path = integrate.quad(lambda u: (0.31 * (1 + u) ** 3 + 0.69) ** -0.5, 0, z)[0]
        assert_allclose([comoving, luminosity / (1 + z)], path * 299792.458 / 67.7, rtol=1e-12)


def hankel(run):
    k, transform, _ = np.float64(run().split()).reshape(-1, 3).T
    assert_allclose(transform, np.exp(-(k**2) / 2), rtol=1e-14)


GRID = {"lat": np.linspace(35, 52, 18), "lon": np.linspace(-10, 13, 24)}


def on_months(name, values):
    months = np.datetime64("1991-01") + np.arange(len(values))
    coordinates = GRID | {"time": months.astype("datetime64[ns]")}
    return xr.Dataset({name: (("time", "lat", "lon"), values)}, coordinates)


def anomaly(run):
    values = random().normal(285, 3, (40, 18, 24))
    values[:, :3, :4] = values[5, 9] = np.nan
    (era := on_months("t", values)).to_netcdf("era.nc")
    run()
    z = (era["t"] - era["t"].mean("time")) / era["t"].std("time", ddof=1)
    got = xr.load_dataset("anomaly.nc")
    xr.testing.assert_allclose(got["z"], z, rtol=0, atol=1e-12)
    assert_allclose(got["p"], 2 * stats.norm.sf(abs(z)), rtol=1e-11)
    overall = z.weighted(np.cos(np.radians(era["lat"]))).mean(["lat", "lon"])
    xr.testing.assert_allclose(got["overall"], overall, rtol=0, atol=1e-12)
    assert got["p"].long_name == "p-value" and "long_name" not in got["z"].attrs


def drought(run):
    rng, size = random(), (360, 18, 24)
    amounts = rng.gamma(rng.uniform(1, 6, size[1:]), rng.uniform(5, 30, size[1:]), size)
    amounts[rng.uniform(size=size) < rng.uniform(-0.1, 0.3, size[1:])] = 0
    amounts[..., :3, :4] = np.nan
    packing = {"dtype": "int16", "scale_factor": 0.02, "add_offset": 600.005, "_FillValue": -32767}
    on_months("pr", amounts).to_netcdf("rain.nc", encoding={"pr": packing})
    run()
    # Older xarray unpacks to float32, so the values come from netCDF4.
    with netCDF4.Dataset("rain.nc") as file:
        rain = file["pr"][6::12].filled(np.nan)
    assert 0 < np.nanmin(rain) < 0.1
    spi = xr.load_dataset("july.nc")["spi"]
    assert (np.isnan(spi) == np.isnan(rain)).all() and (spi["time"].dt.month == 7).all()
    for lat, lon in np.ndindex(6, 6):
        here = rain[:, 3 + 2 * lat, 4 * lon]
        q, fit = np.mean(here < 0.1), stats.gamma.fit(here[here >= 0.1], floc=0)
        p = np.where(here < 0.1, q / 2, q + (1 - q) * stats.gamma.cdf(here, *fit))
        assert_allclose(
            spi[:, 3 + 2 * lat, 4 * lon], stats.norm.ppf(p).clip(-3.09, 3.09), atol=1e-9
        )
    assert {"lat", "lon"} <= set(ElementTree.parse("spi.svg").getroot().itertext())


def likelihood(run):
    np.save("counts.npy", k := random().negative_binomial(3.5, 0.2, 5000))
    r, error, ll = map(float, re.findall(r"-?\d+\.\d+", run()))

    def at(size):
        return stats.nbinom.logpmf(k, size, size / (size + k.mean())).sum()

    assert_allclose(ll, at(r), rtol=1e-12)
    assert abs(at(r + 1e-4) - at(r - 1e-4)) < 1e-8
    assert_allclose((at(r + 1e-3) - 2 * at(r) + at(r - 1e-3)) / 1e-6, -(error**-2), rtol=1e-4)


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
    "Mie efficiencies of an absorbing sphere": mie,
    "A Voigt spectrum": voigt,
    "An Airy disk": airy,
    "A Matérn covariance": matern,
    "-log10 p from z-scores": logp,
    "-log10 p from t statistics": t_statistics,
    "The power of a t test": power,
    "A cosmological distance": distance,
    "A discrete Hankel transform": hankel,
    "A standardised anomaly": anomaly,
    "A drought index": drought,
    "A likelihood fitted by Newton steps": likelihood,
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
