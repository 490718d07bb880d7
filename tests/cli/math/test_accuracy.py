"""The accuracy contract, for every function and derivative of the table."""

import csv

import numpy as np
import pytest

from ndfn_dev import ROOT, command, contract, samples

FUNCTIONS = command.functions()
HARD_CASES = [
    row
    for name in ("hard-cases.tsv", "worst-inputs.tsv")
    for row in csv.DictReader((ROOT / "tests/data" / name).read_text().splitlines(), delimiter="\t")
]


@pytest.mark.parametrize("dtype", command.PRECISIONS)
@pytest.mark.parametrize(
    ("function", "variable"),
    [
        pytest.param(function, variable, id=f"{function.family}.{name}.{variable}")
        for name, function in FUNCTIONS.items()
        for variable in ["", *function.variables]
    ],
)
def test_stored_sample(function, variable, dtype):
    sample = samples.stored(function, dtype, variable)
    fused = set()
    for simd in command.simd_targets():
        results, _ = sample.evaluate(simd)
        shares = sample.shares(results)
        assert shares.max() <= 1, (simd, sample.rows[:, shares.argmax()].tolist())
        if simd != "baseline":
            fused.add(results.tobytes())
    assert len(fused) <= 1


@pytest.mark.parametrize(
    "function",
    [pytest.param(f, id=f"{f.family}.{name}") for name, f in FUNCTIONS.items() if f.has_kernel],
)
def test_kernel_covers_its_range_and_float32_follows_float64(function):
    arguments = function.sample(np.random.default_rng(5), 50_000, "float32")
    (single, single_careful), (full, full_careful) = (
        command.evaluate(function.name, arguments, dtype) for dtype in command.PRECISIONS
    )
    assert max(single_careful, full_careful) <= len(full) / 100
    ulps = contract.errors_of(single, np.array([full, np.zeros_like(full)])).ulps
    assert ulps.max() <= 1, [a[ulps.argmax()] for a in arguments]


@pytest.mark.parametrize("row", HARD_CASES, ids=lambda row: f"{row['function']}({row['args']})")
def test_hard_case(row):
    function = FUNCTIONS[row["function"]]
    dtype = {"f32": "float32", "f64": "float64"}[row["dtype"]]
    variable = row["derivative"] and function.arguments[int(row["derivative"])].name
    point = np.array(row["args"].split(","), float).astype(dtype)
    rows = np.array([*point, float(row["expected"]), 0, 0, 0])[:, None]
    sample = samples.Sample(function, dtype, variable, rows)
    for simd in command.simd_targets():
        results, _ = sample.evaluate(simd)
        assert sample.shares(results) <= 1, results


def test_the_measure_catches_wrong_results():
    results = np.array([1 + 2.0**-22, np.nan, np.inf, 0, -np.inf], np.float32)
    reference = np.array([[1, 1, 1, np.nan, -1e300], np.zeros(5)])
    assert contract.errors_of(results, reference).ulps.tolist() == [2, np.inf, np.inf, np.inf, 0]
