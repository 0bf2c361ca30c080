"""A set of files: their digests, and writing them over nothing that is already there."""

import hashlib
import io
import shutil
import stat
import zipfile
from pathlib import Path

from ..errors import UsageError
from ..saving import naming, replace_file

Files = dict[str, bytes]  # By relative path.


def digest(*pieces: bytes) -> str:
    """Digests are stored, so the same bytes must always keep the one that they have today."""
    return hashlib.sha256(b"".join(hashlib.sha256(piece).digest() for piece in pieces)).hexdigest()


def require_unused(path: Path) -> None:
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise UsageError(f"{path} already exists. Remove it, or give --out another name")


def require_zip_name(path: Path) -> None:
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise UsageError(f"--out must name a .zip file, and is {path}")


def write_folder(files: Files, folder: Path) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with naming(path):
            path.write_bytes(data)
        path.chmod(mode_for(data))


def write_new_folder(files: Files, folder: Path) -> None:
    """It is written whole or left empty, so that nobody hands out half of it."""
    require_unused(folder)
    try:
        write_folder(files, folder)
    except BaseException:
        for top in {folder / name.partition("/")[0] for name in files}:
            if top.is_dir():
                shutil.rmtree(top, ignore_errors=True)
            elif top.exists():
                top.unlink()
        raise


def write_zip(files: Files, path: Path) -> None:
    require_unused(path)
    replace_file(path, zipped(files))


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | mode_for(data)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def mode_for(data: bytes) -> int:
    return 0o755 if data.startswith(b"#!") else 0o644
