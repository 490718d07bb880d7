import csv

import numpy as np
import pytest

from ndfn_dev import ROOT, command, contract

FUNCTIONS = command.functions()
with (ROOT / "tests/data/hard-cases.tsv").open() as table:
    HARD_CASES = list(csv.DictReader(table, delimiter="\t"))


@pytest.mark.parametrize("on_range", [True, False])
@pytest.mark.parametrize("dtype", command.PRECISIONS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_contract_on_every_target(name, dtype, on_range):
    function = FUNCTIONS[name]
    check = contract.check_of(function)
    rng = np.random.default_rng(5)
    arguments = (function.sample if on_range else check.elsewhere)(rng, 2000, dtype)
    reference = contract.reference_values(function, arguments)
    strict = on_range or contract.in_working_range(function, arguments)
    fused = set()
    for simd in command.simd_targets():
        results, careful = command.evaluate(name, arguments, dtype, simd)
        errors = contract.errors_of(results, reference, check.amplitude(*arguments))
        shares = errors.share_of_bound(function, on_range=strict)
        assert shares.max() <= 1, (simd, [a[shares.argmax()] for a in arguments])
        assert not on_range or careful <= len(results) / 100
        if simd != "baseline":
            fused.add(results.tobytes())
    assert len(fused) <= 1


@pytest.mark.parametrize("row", HARD_CASES, ids=lambda row: f"{row['function']}({row['args']})")
def test_hard_case(row):
    dtype = {"f32": "float32", "f64": "float64"}[row["dtype"]]
    arguments = [np.array([float(text)], dtype) for text in row["args"].split(",")]
    reference = np.array([[float(row["expected"])], [0]])
    function = FUNCTIONS[row["function"]]
    on_range = contract.in_working_range(function, arguments)
    for simd in command.simd_targets():
        results, _ = command.evaluate(function.name, arguments, dtype, simd)
        assert (
            contract.errors_of(results, reference).share_of_bound(function, on_range=on_range) <= 1
        )


def test_the_measure_catches_wrong_results():
    results = np.array([1 + 2.0**-22, np.nan, np.inf, 0, -np.inf], np.float32)
    reference = np.array([[1, 1, 1, np.nan, -1e300], np.zeros(5)])
    assert contract.errors_of(results, reference).ulps.tolist() == [2, np.inf, np.inf, np.inf, 0]
