import ctypes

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
