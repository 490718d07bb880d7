"""MATLAB stores objects and sparse matrices as numbers that are not their values."""

import h5py
import numpy as np
import pytest

from support import assert_refused, ndfn
from support.reading import assert_reads, listed

HANDLE = np.array([[0xDD000000, 2, 1, 1, 1, 1]], "u4")
X = np.array([[1.0, 2.0]])


def marked(variable, name, **attributes):
    variable.attrs["MATLAB_class"] = np.bytes_(name)
    variable.attrs.update({f"MATLAB_{key}": np.int32(n) for key, n in attributes.items()})
    return variable


@pytest.fixture
def file():
    with h5py.File("a.mat", "w", userblock_size=512) as made:
        marked(made.create_dataset("x", data=X), "double")
        yield made


def assert_no_operand(name, *words):
    for line in (["sqrt"], ["stats"], ["show", "--raw"]):
        assert_refused([*line, f"a.mat:{name}"], *words)
    assert all(word in listed("a.mat")[name]["unreadable"] for word in words)
    assert ndfn("info", "--names", "a.mat") == b"a.mat:/x\n"
    assert_reads("a.mat", X)


@pytest.mark.parametrize("name", ["string", "datetime", "table", "categorical", "my.Class"])
@pytest.mark.parametrize("attributes", [{"object_decode": 3}, {}])
def test_objects(file, name, attributes):
    marked(file.create_dataset("v", data=HANDLE), name, **attributes)
    file.close()
    assert_no_operand("/v", f"MATLAB object of the class '{name}'")


@pytest.mark.parametrize(
    ("name", "attributes", "cause"),
    [
        ("double", {"sparse": 5}, "sparse MATLAB matrix"),
        ("function_handle", {"object_decode": 1}, "'function_handle'"),
        ("inline", {"object_decode": 2}, "'inline'"),
    ],
)
def test_the_parts_of_a_group(file, name, attributes, cause):
    group = marked(file.create_group("v"), name, **attributes)
    group["data"] = np.zeros(3, [("real", "f8"), ("imag", "f8")])
    marked(marked(group.create_group("inner"), "struct").create_dataset("n", data=X), "double")
    file.close()
    assert_no_operand("/v/inner/n", "part of /v", cause)
    assert_refused(["sqrt", "a.mat:/v/data['real']"], cause)
    assert_refused(["sqrt", "a.mat:/v"], cause)


def test_the_subsystem(file):
    marked(file.create_dataset("#subsystem#/table", data=HANDLE), "uint32")
    file.close()
    assert_no_operand("/#subsystem#/table", "MATLAB's own record")


def test_numbers_in_structs_and_cells_are_read(file):
    marked(marked(file.create_group("s"), "struct").create_dataset("f", data=X), "double")
    item = marked(file.create_dataset("#refs#/b", data=np.uint8([[1, 0]])), "logical")
    marked(file.create_dataset("c", data=[item.ref], dtype=h5py.ref_dtype), "cell")
    file.close()
    assert_reads("a.mat:/s/f", X)
    assert_reads("a.mat:/#refs#/b", [[1, 0]])
    assert_refused(["sqrt", "a.mat:/c"], "MATLAB cell array")
