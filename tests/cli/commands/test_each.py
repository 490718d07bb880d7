import json
import os
import signal
import subprocess
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, assert_same_bits, folder_content, ndfn, result, run, save_h5

FILES = [f"in/{i}.npy" for i in range(40)]
DOUBLE = ["eval", "2*x", "x={}"]
TO_OUT = [*DOUBLE, "-o", "out/{stem}.npy"]

pytestmark = pytest.mark.parametrize("threads", [1, 3], indirect=True)


@pytest.fixture(autouse=True)
def threads(request, monkeypatch, in_scratch_folder):
    monkeypatch.setenv("OMP_NUM_THREADS", str(request.param))
    os.mkdir("in")
    os.mkdir("out")
    for i, name in enumerate(FILES):
        np.save(name, np.arange(5.0) + i)


def reports(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def written():
    return sorted(int(path.stem) for path in Path("out").iterdir())


def test_each_file_gets_what_its_own_run_would_write():
    for i in range(9):
        save_h5(f"in/{i}.h5", z=np.linspace(-9, i, 1_200_000 if i == 4 else 50), n=i)
    line = ["yn", "{}:/n", "{}:/z", "--where", "x > 0", "--attr", "of={stem} in {dir}", "-o"]
    files = [f"in/{i}.h5" for i in range(9)]
    done = run(*line, "out/{stem}.h5:/y", "--each", *files, "--json")
    assert [report["input"] for report in reports(done)] == files
    for i, name in enumerate(files):
        own = [w.replace("{}", name).format(stem=i, dir="in") for w in line]
        ndfn(*own, f"{i}.h5:/y")
        assert Path(f"{i}.h5").read_bytes() == Path(f"out/{i}.h5").read_bytes()


def test_values_are_printed_in_order():
    assert ndfn("eval", "x", "x={}[0]", "--each", *FILES).split() == [b"%d" % i for i in range(40)]


def test_results_beside_their_inputs():
    for i in range(6):
        save_h5(f"in/{i}.h5", x=[i])
    ndfn("j0", "{}:/x", "-o", "{}:/y", "--each", *Path("in").glob("*.h5"))
    for i in range(6):
        assert_same_bits(result("eval", "y", f"y=in/{i}.h5:/y"), result("j0", f"in/{i}.h5:/x"))


@pytest.mark.parametrize("output", ["all.h5:/{stem}", "all.npz:{stem}"])
def test_many_results_in_one_file(output):
    ndfn(*DOUBLE, "-o", output, "--each", *FILES[:3])
    done = run(*DOUBLE, "-o", output, "--each", *FILES[:6], "--skip-existing", "--json")
    assert [report.get("skipped", False) for report in reports(done)] == [True] * 3 + [False] * 3
    for i in range(6):
        assert ndfn("show", output.format(stem=i) + "[0]") == b"%d\n" % (2 * i)


def test_a_run_sees_what_an_earlier_one_wrote():
    chain = ["a" + "+" * i + ".npy" for i in range(8)]
    np.save("a.npy", 1.0)
    for name in chain[1:]:
        np.save(name, 0.0)
    ndfn(*DOUBLE, "-o", "{stem}+.npy", "--overwrite", "--each", *chain)
    assert np.load("a" + "+" * 8 + ".npy") == 256


def test_names_stay_names():
    names = ["3", "{stem}", "a b", "k=2", "x[0]", "a@b", "a\\b", "é:1", "arange(3)"]
    for i, name in enumerate(names):
        with open(name, "wb") as file:
            np.save(file, float(i))
    line = ["eval", "k = x; 2*k", "x={}", "-o", "{stem}.npy", "-o", "k=out/all.h5:/{stem}"]
    ndfn(*line, "--each", *names)
    with h5py.File("out/all.h5") as file:
        for i, name in enumerate(names):
            assert (file[name][()], np.load(name + ".npy")) == (i, 2 * i)


def test_the_first_failure_ends_the_batch():
    Path(FILES[7]).write_text("spoilt")
    done = run(*TO_OUT, "--each", *FILES, "--json")
    assert (done.returncode, written()) == (2, list(range(7)))
    assert list(reports(done)[-1]) == ["input", "error"] and len(reports(done)) == 8
    assert b"error: in/7.npy: " in done.stderr and b"32 of 40 files left" in done.stderr


def test_keep_going():
    os.remove(FILES[3])
    np.save(FILES[20], 1e308)
    line = [*TO_OUT, "--strict", "--keep-going", "--skip-existing", "--each", *FILES]
    done = run(*line)
    assert (done.returncode, written()) == (2, [i for i in range(40) if i not in (3, 20)])
    first, second, summary = done.stderr.decode().splitlines()
    assert "in/3.npy: " in first and "in/20.npy: --strict" in second and "2 of 40" in summary
    np.save(FILES[3], 1.0)
    assert run(*line).returncode == 1 and 3 in written()


def test_warnings_name_their_files_in_order():
    done = run("log", "{}", "--dtype", "f2", "-o", "out/{stem}.npy", "--each", *FILES)
    assert done.stderr.startswith(b"ndfn: warning: in/0.npy: finite inputs gave 0 NaN and 1 inf")
    done = run("acos", "{}", "-o", "{stem}.npy", "--each", *FILES)
    assert [line.split(": ")[2] for line in done.stderr.decode().splitlines()] == FILES


def test_skip_existing_tests_the_array():
    save_h5("out/0.h5", y=[7.0])
    save_h5("out/1.h5", other=[7.0])
    line = [*DOUBLE, "-o", "out/{stem}.h5:/y", "--each", *FILES[:3]]
    assert run(*line).returncode == 2
    ndfn(*line, "--skip-existing")
    assert [ndfn("show", f"out/{i}.h5:/y[0]") for i in range(3)] == [b"7\n", b"2\n", b"4\n"]
    before = folder_content()
    ndfn("j0", "absent.npy", "-o", "out/0.h5:/y", "--skip-existing")
    assert folder_content() == before


def test_a_damaged_result_is_not_skipped():
    Path("out/0.npy").write_bytes(Path(FILES[0]).read_bytes()[:-1])
    assert_refused([*TO_OUT, "--skip-existing", "--each", FILES[0]], "--overwrite")


def test_a_large_chunk_has_all_the_memory():
    for i in range(6):
        with h5py.File(f"in/{i}.h5", "w") as file:
            size = 10_000 if i in (1, 4) else 10
            file.create_dataset("x", data=np.zeros(size), chunks=size, compression="gzip")
    ndfn(*TO_OUT, "--memory", "100K", "--each", *sorted(Path("in").glob("*.h5")))
    assert written() == list(range(6))


def test_a_signal_ends_a_run_that_is_stuck():
    for i in range(4):
        os.mkfifo(f"{i}.pipe")
    process = subprocess.Popen(
        [PROGRAM, "j0", "{stem}.pipe", "-o", "{stem}.npy", "--each", *FILES[:4]]
    )
    with open("0.pipe", "wb"):
        process.send_signal(signal.SIGTERM)
        assert process.wait() == -signal.SIGTERM


def test_a_dry_run_writes_nothing():
    plan = ndfn(*TO_OUT, "--dry-run", "--each", *FILES)
    assert plan.count(b"-> out/") == 40 and written() == []


def test_mistakes_are_refused_before_any_work():
    np.save("0.npy", 1.0)
    os.mkfifo("pipe")
    os.symlink("out", "link")
    os.symlink("2.npy", "out/1.npy")
    each = ["--each", *FILES[3:]]
    cases = [
        ([*TO_OUT, "--each", FILES[0], FILES[3], "0.npy"], "in/0.npy and 0.npy", "out/0.npy"),
        ([*TO_OUT, "--each", *FILES], "in/1.npy and in/2.npy"),
        ([*DOUBLE, "-o", "{dir}/y.npy", "--each", "out/a", "link/a"], "both"),
        ([*DOUBLE, "-o", "y.h5:/{}", "--each", "in/a", "in/a-", "in/a/b"], "in/a and in/a/b"),
        ([*DOUBLE, "-o", "y.h5", *each], "y.h5:/result", "{stem}"),
        ([*DOUBLE, "-o", "-", *each], "standard output"),
        ([*DOUBLE, "-o", "{/.}.npy", *each], "knows only"),
        ([*DOUBLE, "--skip-existing", *each], "needs -o"),
        ([*DOUBLE, "--keep-going"], "needs --each"),
        ([*DOUBLE, "--each"], "--each"),
        (["j0", "0.npy", "-o", "{stem}.h5", *each], "needs {}"),
        (["yn", "-", "{}", *each], "standard input"),
        (["yn", "pipe", "{}", *each], "a pipe"),
        ([*TO_OUT, "--each", "--keep-going"], "needs FILE"),
        ([*TO_OUT, FILES[0]], "need --each"),
        ([*DOUBLE, "-o", "absent/{stem}.npy", "--keep-going", *each], "absent"),
        ([*DOUBLE, "-o", "{}", "--skip-existing", *each], "own input"),
        ([*TO_OUT, "--each", "x.h5:y.npy"], "cannot be part"),
        (["yn", "{}", "--keep-going", *each], "2 operands"),
    ]
    for line, *words in cases:
        assert_refused(line, *words)


def test_a_signal_leaves_only_whole_results():
    slow = ["eval", "hyp1f1(x, 1.5, t)", "x={}[0]", "t=linspace(0,9,2e7)", "--dtype", "f2", "-q"]
    process = subprocess.Popen([PROGRAM, *slow, "-o", "out/{stem}.npy", "--each", *FILES[1:]])
    while not os.listdir("out"):
        assert process.poll() is None
        time.sleep(0.001)
    process.send_signal(signal.SIGTERM)
    assert process.wait() == -signal.SIGTERM
    assert all(np.load(path).shape == (2e7,) for path in Path("out").iterdir())
