"""A run that is held halfway, so that something can happen meanwhile."""

import signal
import subprocess

import numpy as np

from ndfn_dev.command import PROGRAM
from support import npy_bytes

ONES = np.ones(1 << 17)


class Paced:
    """Starts ndfn with ONES on standard input. By the time that it has taken the first half, which
    is more than a pipe holds, it has opened its operands and begun its output."""

    def __init__(self, *arguments, env=None):
        data = npy_bytes(ONES)
        self.rest = data[len(data) // 2 :]
        self.process = subprocess.Popen(
            [PROGRAM, *map(str, arguments), "--threads", "1"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=env,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.process.stdin.write(data[: len(data) // 2])
        self.process.stdin.flush()

    def finish(self):
        """Sends the rest, and returns the exit status and standard error."""
        message = self.process.communicate(self.rest)[1].decode()
        return self.process.returncode, message

    def end_by(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        assert self.process.wait() == -number
        self.process.communicate()
