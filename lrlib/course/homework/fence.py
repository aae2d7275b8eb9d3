"""Keeps a student's Python away from the keys, the other students and the lecturer's files.

This stops accidents and easy cheating. It is no sandbox: compiled code goes round it.
"""

import os
import sys
from pathlib import Path
from typing import Any

from lrlib.locale import tr

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
READS = {"open", "os.listdir", "os.scandir", "os.chdir"}
# Each event, and how many of its first arguments are paths.
CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.chmod": 1, "os.truncate": 1}
CHANGES |= {"shutil.rmtree": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2}
REFUSED = {"os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"}
REFUSED |= {"os.startfile", "subprocess.Popen", "_winapi.CreateProcess", "os.kill", "os.killpg"}
REFUSED |= {"socket.connect", "socket.sendto", "socket.getaddrinfo"}


def put_up(private: list[Path]) -> None:
    """From now on: no reading of these paths, and no writing outside the working folder."""
    writable = [Path.cwd().resolve(), Path(os.path.realpath(os.devnull))]

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event in REFUSED:
            raise PermissionError(tr("Other programs and the network are out of reach in marking."))
        if event not in READS and event not in CHANGES:
            return
        writes = event in CHANGES or (event == "open" and arguments[2] & WRITING)
        for name in arguments[: CHANGES.get(event, 1)]:
            if isinstance(name, str | bytes | os.PathLike):
                path = Path(os.path.realpath(os.fsdecode(name)))
                outside = writes and not any(map(path.is_relative_to, writable))
                if outside or any(map(path.is_relative_to, private)):
                    raise PermissionError(tr("That file is out of reach in marking."))

    sys.addaudithook(guard)
