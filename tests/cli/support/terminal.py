"""Runs a program with a terminal for some of its streams."""

import contextlib
import fcntl
import os
import pty
import struct
import subprocess
import termios


class Terminal:
    def __init__(self, line, streams=("stdout", "stderr"), columns=80, env=None, **options):
        self.screen, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLORTERM")}
        self.process = subprocess.Popen(
            [str(word) for word in line],
            env=inherited | {"TERM": "xterm"} | (env or {}),
            **dict.fromkeys(streams, theirs),
            **options,
        )
        os.close(theirs)

    def text(self):
        """All that it showed, once it has ended."""
        shown = b""
        with contextlib.suppress(OSError):  # Linux's way to say that the other side has closed.
            while part := os.read(self.screen, 65536):
                shown += part
        os.close(self.screen)
        self.process.wait()
        return shown.decode().replace("\r\n", "\n")
