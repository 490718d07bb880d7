"""What the tests of reading share."""

import json

import numpy as np
from numpy.testing import assert_array_equal

from support import ndfn, result


def values_of(operand, *arguments, dtype="f8", **options):
    return result("eval", "x", f"x={operand}", "--dtype", dtype, *arguments, **options)


def assert_reads(operand, expected, *arguments, **options):
    dtype = "c16" if np.iscomplexobj(expected) else "f8"
    values = values_of(operand, *arguments, dtype=dtype, **options)
    assert values.shape == np.shape(expected), operand
    assert_array_equal(values, np.asarray(expected, dtype), operand)


def listed(*files):
    return {array["name"]: array for array in json.loads(ndfn("info", "--json", *files))["arrays"]}


def overwrite_bytes(path, offset, data):
    with open(path, "r+b") as file:
        file.seek(offset)
        file.write(data)
