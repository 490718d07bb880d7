import ctypes
import os
import subprocess
from pathlib import Path

import pytest

from support import LIBM


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def keeping_subnormals():
    """Some of the plugins that h5py loads make the process flush subnormal numbers to zero."""
    environment = ctypes.create_string_buffer(256)
    LIBM.fegetenv(environment)
    yield
    LIBM.fesetenv(environment)


@pytest.fixture(scope="session")
def preloaded(tmp_path_factory):
    """Gives the environment for a run under faults.c, with these of its settings."""
    library = tmp_path_factory.mktemp("faults") / "faults.so"
    source = Path(__file__).parent / "support/faults.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)

    def environment(lacks=(), errno=0, **settings):
        settings |= {"LD_PRELOAD": library, "ASAN_OPTIONS": "verify_asan_link_order=0"}
        settings |= {"LACKS": "".join(f"{call} " for call in lacks), "LACKS_ERRNO": errno}
        return os.environ | {key: str(value) for key, value in settings.items()}

    return environment
