"""Publishing on file systems that lack some call, and beside other runs where locks are no help."""

import errno
import os
import struct
import time
import warnings
import zipfile
import zlib
from pathlib import Path

import h5py
import numpy as np
import pytest

from support import assert_refused, folder_content, ndfn, run, save_h5
from support.paced import ONES, Paced

WITHOUT_LINKS = ["renameat2", "link", "linkat"]
KINDS = [[], ["tmpfile"], ["tmpfile", "renameat2"], WITHOUT_LINKS, ["tmpfile", *WITHOUT_LINKS]]
JOURNAL = Path("f.h5.ndfn-journal")


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.EINVAL, errno.EPERM, errno.EOPNOTSUPP])
@pytest.mark.parametrize("lacks", KINDS)
def test_results_are_published(preloaded, lacks, code):
    save_h5("old.h5", x=1)
    environment = preloaded(["fallocate", *lacks], code)
    for output in ("y.npy", "y.npz:y", "y.h5:y", "old.h5:y"):
        for count, options in ((3, []), (2, ["--overwrite"])):
            ndfn("abs", f"arange({count})", "-o", output, *options, env=environment)
            assert ndfn("show", output) == b" ".join(b"%d" % i for i in range(count)) + b"\n"
    assert sorted(os.listdir()) == ["old.h5", "y.h5", "y.npy", "y.npz"]


@pytest.mark.parametrize("lacks", KINDS)
def test_a_rival_file_is_not_replaced(preloaded, lacks):
    job = Paced("j0", "-", "-o", "y.npy", env=preloaded(lacks, errno.EINVAL))
    Path("y.npy").write_text("rival")
    status, message = job.finish()
    assert status == 2 and "another program" in message
    assert folder_content() == {Path("y.npy"): b"rival"}


def has_nameless_files():
    try:
        os.close(os.open(".", os.O_TMPFILE | os.O_RDWR))
    except OSError:
        return False
    return True


def test_a_kill_leaves_no_file():
    if not has_nameless_files():
        pytest.skip("this file system has no O_TMPFILE")
    Paced("j0", "-", "-o", "y.npy").end_by()
    assert os.listdir() == []


def test_a_later_run_removes_the_files_of_dead_runs_only(preloaded):
    environment = preloaded(["tmpfile", "flock", "local"], errno.ENOSYS)
    Paced("j0", "-", "-o", "dead.npy", env=environment).end_by()
    assert len(os.listdir()) == 1
    alive = Paced("j0", "-", "-o", "alive.npy", env=environment)
    elsewhere = [".ndfn-00000000000000ff-1-1-0000000a.tmp", ".ndfn-0123456789abcdef.tmp"]
    kept = [".ndfn-00000000000000ff-2-1-0000000b.tmp", ".ndfn-my-own-notes-on-this.tmp"]
    for name in elsewhere + kept:
        Path(name).write_text("x")
    for name in [*elsewhere, kept[1]]:
        os.utime(name, (0, time.time() - 7200))
    ndfn("j0", 1, "-o", "other.npy", env=environment)
    assert alive.finish() == (0, "")
    assert sorted(os.listdir()) == [*kept, "alive.npy", "other.npy"]


@pytest.mark.parametrize("code", [0, errno.ENOSYS, 524])
def test_runs_beside_a_writer_where_locks_exclude_nobody(preloaded, code):
    environment = preloaded(["flock", "local"], code)
    save_h5("f.h5", old=np.arange(3))
    writer = Paced("eval", "x + 1", "x=-", "-o", "f.h5:y", env=environment)
    assert ndfn("info", "--names", "f.h5", env=environment) == b"f.h5:/old\n"
    ndfn("j0", 1, "-o", "f.h5:z", "--dry-run", env=environment)
    rival = run("j0", 1, "-o", "f.h5:z", env=environment)
    assert rival.returncode == 2 and b"another program" in rival.stderr
    assert writer.finish() == (0, "")
    with h5py.File("f.h5") as file:
        assert list(file) == ["old", "y"] and (file["y"][:] == 2).all()


def pass_journal_to_another_node():
    data = JOURNAL.read_bytes()
    length = struct.unpack_from("<q", data, 24)[0]
    owner = b"f" * length
    JOURNAL.write_bytes(
        data[:32] + owner + struct.pack("<q", zlib.crc32(owner)) + data[40 + length :]
    )


def test_a_silent_writer_on_another_node_is_passed_and_then_stops(preloaded):
    environment = preloaded(["flock", "local"], 0)
    save_h5("f.h5", old=np.arange(3))
    paused = Paced("eval", "x + 1", "x=-", "-o", "f.h5:y", env=environment)
    pass_journal_to_another_node()
    while os.stat("f.h5").st_mtime != 0:  # until it waits for input
        os.utime("f.h5", (0, 0))
        time.sleep(0.2)
    ndfn("eval", "x", "x=arange(100000)", "-o", "f.h5:z", env=environment)
    status, message = paused.finish()
    assert status == 2 and "another program" in message
    with h5py.File("f.h5") as file:
        assert list(file) == ["old", "z"] and (file["z"][:] == np.arange(100000)).all()


@pytest.mark.parametrize("output", ["f.npz:y", "sole.h5:y"])
def test_a_file_is_not_replaced_after_another_writer_added_to_it(preloaded, output):
    environment = preloaded(["flock"], 0)
    ndfn("j0", 1, "-o", output)
    slow = Paced("j0", "-", "-o", output, "--overwrite", env=environment)
    ndfn("abs", 7, "-o", output + "2", env=environment)
    status, message = slow.finish()
    assert status == 2 and "another program" in message and ndfn("show", output + "2") == b"7\n"


def access_list(*users):
    """In the kernel's format: a version, and then the tag, rights and identity of each entry."""
    nobody = 2**32 - 1
    entries = [(1, 6, nobody), *((2, 6, user) for user in users), (4, 0, nobody)]
    entries += [(16, 6, nobody), (32, 0, nobody)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


@pytest.mark.parametrize("output", ["y.npy", "y.npz:y", "y.h5:y"])
def test_a_replaced_file_keeps_its_access_list_and_gains_none(output):
    path, key = output.partition(":")[0], "system.posix_acl_access"
    ndfn("j0", 1, "-o", output)
    try:
        os.setxattr(".", "system.posix_acl_default", access_list(4321))
        os.setxattr(path, "user.project", b"waves")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    ndfn("j0", 2, "-o", output, "--overwrite")
    assert key not in os.listxattr(path) and os.getxattr(path, "user.project") == b"waves"
    os.setxattr(path, key, access_list(1234))
    ndfn("j0", 3, "-o", output, "--overwrite")
    assert os.getxattr(path, key) == access_list(1234)


@pytest.mark.parametrize("members", [["v.npy", "v.npy", "v.npy"], ["v", "v.npy", "v"]])
def test_the_npz_member_that_readers_see_is_replaced(members):
    with warnings.catch_warnings(), zipfile.ZipFile("d.npz", "w") as archive:
        warnings.simplefilter("ignore")
        for value, name in enumerate(members):
            with archive.open(name, "w") as member:
                np.save(member, value)
    ndfn("eval", 7, "-o", "d.npz:v", "--overwrite")
    assert np.load("d.npz")["v"] == 7 and ndfn("show", "d.npz:v") == b"7\n"


@pytest.mark.parametrize(
    "name", [b"a\xed\xa0\x80", b"caf\xe9", b"\xc0\xaf", b"\xf4\x90\x80\x80", b"\xc3\xa9\x01"]
)
def test_no_npz_member_gets_a_name_that_numpy_cannot_decode(name):
    np.savez("d.npz", v=ONES[:2])
    assert_refused(["eval", 7, "-o", os.fsdecode(b"d.npz:" + name)], "UTF-8")
