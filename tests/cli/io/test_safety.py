import errno
import os
import resource
import signal
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, folder_content, ndfn, run, save_h5
from support.paced import Paced


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    x = np.linspace(1, 9, 20_000)
    np.save("x.npy", x)
    np.save("complex.npy", np.ones(2, complex))
    np.save("objects.npy", np.array([None]))
    np.save("big.npy", np.array([2**53 + 1]))
    save_h5("run.h5", x=x, n=np.arange(3), text="words")
    save_h5("one.h5", y=x)
    for name in ("x.npy", "run.h5"):
        Path("cut-" + name).write_bytes(Path(name).read_bytes()[:-9])
    Path("notes.h5").write_text("not HDF5")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("j0 absent.npy -o y.npy", "absent.npy|no such file"),
        ("j0 absent.h5:/x -o y.npy", "absent.h5|no such file"),
        ("j0 run.h5:/a/b -o y.npy", "run.h5:/a/b|no such dataset|/n, /x"),
        ("j0 run.h5", "several|/n, /x"),
        ("j0 run.h5:/", "not a dataset"),
        ("j0 run.h5:/text", "text, not numbers"),
        ("j0 cut-x.npy -o y.npy", "cut-x.npy|cut short"),
        ("j0 cut-run.h5:/x -o y.h5", "cut-run.h5|cut short"),
        ("info cut-x.npy", "cut short"),
        ("j0 notes.h5", "neither"),
        ("j0 .", "directory"),
        ("j0 complex.npy", "complex"),
        ("j0 objects.npy", "pickled"),
        ("j0 big.npy -o y.npy", "big.npy|9007199254740993"),
        ("j0 9007199254740993", "exact"),
        ("j0 -", "standard input|empty"),
        ("yn - -", "standard input"),
        ("j0 x.npy[0,0]", "too many"),
        ("j0 x.npy[20000]", "outside"),
        ("j0 x.npy[1.5]", "not an integer"),
        ("j0 x.npy[0", "closing"),
        ("yn run.h5:/n x.npy -o y.h5", "run.h5:/n is (3,)|x.npy is (20000,)"),
        ("j0 1 --where x.npy", "--where x.npy|shape"),
        ("yn 2.5 x.npy", "whole|yv"),
        ("yn x.npy", "yn(n, x)|2 operands"),
        ("yyn 1 x.npy", "unknown function 'yyn'|'yn'"),
        ("j0 1 --nonsense", "--nonsense"),
        ("j0 1 --threads 0", "--threads"),
        ("j0 1 --block -4", "--block"),
        ("j0 1 --memory lots", "--memory"),
        ("j0 1 --dtype complex256", "--dtype"),
        ("j0 1 -o a.npy -o b.npy", "more than once"),
        ("j0 1 -o y.dat", "y.dat|.npy"),
        ("j0 1 -o absent/y.npy", "absent/y.npy|No such file"),
        ("j0 1 -o y.nc --dtype float16", "netCDF"),
        ("j0 1 -o y.h5 --order F", "C order"),
        ("j0 x.npy --where x.npy --dtype int32", "--fill"),
        ("yn 15 x.npy --dtype int8 -o y.h5", "does not fit int8"),
        ("j0 1 -o x.npy", "x.npy|exists|--overwrite"),
        ("j0 1 -o one.h5:/y", "exists|--overwrite"),
        ("j0 1 -o notes.h5 --overwrite", "another format"),
        ("yn 15 x.npy --dtype int8 -o x.npy --overwrite", "does not fit"),
    ],
)
def test_refusals(line, words):
    assert_refused(line.split(), *words.split("|"))


def test_a_pipe_cut_short():
    cut = Path("cut-x.npy").read_bytes()
    assert_refused(
        ["j0", "-", "-o", "y.h5", "--memory", "8K"], "standard input", "cut short", input=cut
    )


def test_values_that_are_not_there():
    with h5py.File("odd.h5", "w") as file:
        layout = h5py.VirtualLayout((5,), "f8")
        layout[:] = h5py.VirtualSource("gone.h5", "x", (5,))
        file.create_virtual_dataset("virtual", layout)
        file.create_dataset("external", data=np.ones(5), external="values.bin")
        file["link"] = h5py.ExternalLink("gone.h5", "/x")
        dimension = file.create_dataset("t", (3,), "f4")
        dimension.make_scale("This is a netCDF dimension but not a netCDF variable.         3")
    assert ndfn("j0", "odd.h5:/external").count(b"0.76") == 5
    os.truncate("values.bin", 16)
    assert_refused(["j0", "odd.h5:/external"], "values.bin is cut short")
    assert_refused(["j0", "odd.h5:/virtual"], "virtual dataset")
    assert_refused(["j0", "odd.h5:/link"], "link to gone.h5:/x,")
    assert_refused(["j0", "odd.h5:/t"], "dimension")


def test_threads_that_cannot_start():
    before = folder_content()
    impossible_stacks = {"OMP_STACKSIZE": "1000000G"}
    done = run("j0", "x.npy", "-o", "y.npy", "--threads", 2, env=impossible_stacks)
    assert done.returncode == 2 and folder_content() == before


def test_a_damaged_chunk():
    with h5py.File("bad.h5", "w") as file:
        offset = (
            file.create_dataset("x", data=np.ones(99), fletcher32=True)
            .id.get_chunk_info(0)
            .byte_offset
        )
    with open("bad.h5", "r+b") as file:
        file.seek(offset)
        file.write(b"damage")
    assert_refused(["j0", "bad.h5", "-o", "y.npy"], "bad.h5", "checksum")


@pytest.mark.parametrize("output", ["y.npy", "y.h5"])
def test_a_result_that_cannot_fit(output):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    assert_refused(["j0", "x.npy", "-o", output], output, "too large", preexec_fn=limit)
    with h5py.File("huge.h5", "w") as file:
        file.create_dataset("x", (2**52,), "f4", chunks=(1024,))
    assert_refused(["j0", "huge.h5", "-o", output], output, "free")


def test_overwriting_the_input_through_a_link_keeps_permissions():
    expected = ndfn("j0", "x.npy", "-o", "-")
    os.chmod("x.npy", 0o640)
    os.symlink("x.npy", "link.npy")
    ndfn("j0", "x.npy", "-o", "link.npy", "--overwrite")
    assert Path("link.npy").is_symlink() and Path("x.npy").read_bytes() == expected
    assert Path("x.npy").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("lacks", [[], ["tmpfile"]])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("output", ["y.npy", "run.h5:/y"])
def test_a_signal_leaves_nothing(preloaded, output, number, lacks):
    before = folder_content()
    Paced("j0", "-", "-o", output, env=preloaded(lacks, errno.EOPNOTSUPP)).end_by(number)
    assert folder_content() == before


def test_a_closed_pipe_ends_the_run_quietly():
    line = [PROGRAM, "j0", "x.npy"]
    process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGPIPE)
