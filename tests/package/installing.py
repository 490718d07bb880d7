"""What the tests of `cmake --install` and of the Debian packages share."""

import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
from scipy import special

from ndfn_dev import ROOT

BUILD = Path(os.environ.get("NDFN_BUILD", ROOT / "build"))
COMPILER = os.environ.get("CXX", "c++")


def check(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_has_the_program(prefix, zsh_folder):
    """It must run with no variable set, as it does outside the environment that built it."""
    program, data = prefix / "bin/ndfn", ROOT / "data/run.h5"
    printed = check(program, "j0", f"{data}:/x", env={}, cwd=prefix)
    with h5py.File(data) as file:
        expected = special.j0(file["x"][...])
    np.testing.assert_allclose(np.loadtxt(printed.splitlines()), expected, atol=1e-6)

    for shell, path in {
        "bash": "bash-completion/completions/ndfn",
        "zsh": f"{zsh_folder}/_ndfn",
        "fish": "fish/vendor_completions.d/ndfn.fish",
    }.items():
        assert (prefix / "share" / path).read_text() == check(program, "completion", shell)
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.*")]:
        installed = prefix / "share/doc/ndfn" / page.relative_to(ROOT)
        assert installed.read_bytes() == page.read_bytes()
