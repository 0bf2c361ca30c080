"""Replaces files so that neither an interruption, a full disk nor a slip loses anyone's work."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path


def replace_file(path: Path, data: bytes, keep_old: bool = False) -> Path | None:
    """A reader finds the old file or the new, and never half of one.

    With `keep_old`, it returns where the old file has been set aside, if there was one.
    """
    draft = path.with_name(f".{path.name.removeprefix('.')}.{os.getpid()}")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with naming(path):
            draft.write_bytes(data)
            kept = set_aside(path) if keep_old and path.exists() else None
            draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return kept


def set_aside(path: Path) -> Path:
    """Renames the file to the first of NAME.backup-1, -2 and so on that is free."""
    names = (path.with_name(f"{path.name}.backup-{count}") for count in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """The error from a write that fails halfway names no file, so this gives it one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
