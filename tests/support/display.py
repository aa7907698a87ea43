"""A private X display."""

import os
import subprocess
from contextlib import contextmanager
from typing import Iterator


@contextmanager
def xvfb(width: int, height: int) -> Iterator[str]:
    """Gives the value for $DISPLAY."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{width}x{height}x24"]
    command += ["-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as announcement:
                number = announcement.readline().strip()
            yield f":{number}"
        finally:
            server.terminate()
