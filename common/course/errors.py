"""Failures that end a command with a message rather than a traceback."""

import errno
import os
import shutil
import signal
from pathlib import Path

from . import ROOT

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_FORBIDDEN = (errno.EROFS, errno.EACCES, errno.EPERM)
_LEAST_FREE_BYTES = 1 << 20  # A tool that fills a disk may remove its output as it fails.


class CourseError(Exception):
    """The command could not do its job."""

    exit_status = 1


class UsageError(CourseError):
    """The command line asks for something that makes no sense."""

    exit_status = 2


class ToolError(CourseError):
    """A compiler or a linker failed. `messages` are its own, and have not been shown yet."""

    def __init__(self, summary: str, messages: str) -> None:
        super().__init__(summary)
        self.messages = messages


def describe_failure(status: int) -> str:
    """Of a program that ended with this status."""
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def explained(error: Exception) -> str:
    """The error's message, with the cure if a full disk or a read-only folder may be behind it."""
    build = Path(os.environ.get("STEPS_BUILD_DIR") or ROOT / "build").resolve()
    temporary = Path(os.environ.get("TMPDIR") or "/tmp").resolve()
    if (
        not isinstance(error, OSError)
        or not error.filename
        or error.errno not in _FULL + _FORBIDDEN
    ):
        # A compiler or CMake may have met the full disk, and they report it in many ways.
        full = [str(folder) for folder in (build, temporary) if _is_full(folder)]
        advice = f"\nThere is no room in {' or '.join(full)}. Free some space, and try again."
        return f"{error}{advice if full else ''}"
    path = Path(os.fsdecode(error.filename)).resolve()
    if error.errno in _FULL:
        cure = "Free some space on that disk, and try again."
    elif path.is_relative_to(build):
        cure = "Set STEPS_BUILD_DIR to a folder that you can write to."
    else:
        cure = (
            "Change its permissions, or work in a folder or a copy of the course that you can "
            "write to."
        )
    return f"{path}: {error.strerror}. {cure}"


def _is_full(folder: Path) -> bool:
    try:
        return shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    except OSError:
        return False
