"""Installs ndfn, and uses it from the CMake project and the examples that docs/library.md shows."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from installing import BUILD, COMPILER, assert_has_the_program, check
from ndfn_dev import ROOT

PAGE = (ROOT / "docs/library.md").read_text()
EXAMPLES = re.findall(r"```cpp\n(.*?)```\s+```text\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    installed = tmp_path_factory.mktemp("installed")
    check("cmake", "--install", BUILD, "--prefix", installed)
    return installed


def test_the_program_comes_with_its_manual_and_completions(prefix):
    assert_has_the_program(prefix, "zsh/site-functions")
    assert (prefix / "share/man/man1/ndfn.1").read_text() == check(
        prefix / "bin/ndfn", "help", "--man"
    )


def test_the_examples_print_what_the_page_says(prefix, tmp_path):
    assert len(EXAMPLES) == PAGE.count("```cpp") > 0
    (tmp_path / "CMakeLists.txt").write_text(re.search(r"```cmake\n(.*?)```", PAGE, re.DOTALL)[1])
    (tmp_path / "main.cpp").touch()
    shutil.copytree(ROOT / "data", tmp_path / "data")
    check("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    for source, printed in EXAMPLES:
        (tmp_path / "main.cpp").write_text(source)
        check("cmake", "--build", "build", "--clean-first", cwd=tmp_path)
        assert check("build/example", cwd=tmp_path) == printed


# Each statement, and the right that it needs.
STATEMENTS = {
    "float value = view.load({0});": "read",
    "float value = view(0);": "read",
    "float value = view[0];": "read",
    "float value = view.load_masked({0}, true);": "read",
    'ndfn::apply("j0", {view}, other);': "read",
    'ndfn::save("x.npy", view);': "read",
    "view.store({0}, 1);": "write",
    "view(0) = 1;": "write",
    "view[0] = 1;": "write",
    "view.store_masked({0}, 1, true);": "write",
    'ndfn::apply("j0", {other}, view);': "write",
}


@pytest.mark.parametrize(
    ("view", "rights"),
    [("ReadWriteView", "read write"), ("ReadView", "read"), ("WriteView", "write")],
)
def test_only_what_a_view_allows_compiles(prefix, tmp_path, view, rights):
    parameters = f"ndfn::{view}<float> view, ndfn::Tensor<float>& other"
    lines = [f"void use{i}({parameters}) {{ {text} }}" for i, text in enumerate(STATEMENTS)]
    source = Path(tmp_path, "use.cpp")
    source.write_text("\n".join(["#include <ndfn/ndfn.hpp>", *lines]))
    compiler = [COMPILER, "-std=c++20", "-fsyntax-only", f"-I{prefix}/include"]
    done = subprocess.run([*compiler, source], capture_output=True, text=True)
    refused = {int(line) - 2 for line in re.findall(r"use\.cpp:(\d+):\d+: error", done.stderr)}
    assert refused == {i for i, need in enumerate(STATEMENTS.values()) if need not in rights}
    assert (done.returncode == 0) == (not refused)
