"""./course update: applies a corrected handout to a student's copy, and keeps their work.

Each file is replaced whole, and only once whatever it held is safe. So an interruption loses
nothing, and running the command again finishes the job.
"""

import argparse
import itertools
import json
import re
import zipfile
from pathlib import Path, PurePosixPath

from .. import ROOT
from ..errors import UsageError
from ..exercises.catalog import Exercise
from ..saving import replace_file
from .archives import UnreadableError, explaining_damage
from .assignment import HANDED_OUT
from .files import Files, digest, mode_for
from .starters import NEW_STARTER

CONTENTS = ".contents.json"  # At the top of a handout: each file's digest, as it was handed out.

_VERSION = 1
_NOT_HANDED_OUT = re.compile(r"^(build|\.git)/|(^|/)(__pycache__/|\.progress\.json|\.DS_Store)")
_ANSWER = re.compile(r"exercises/[^/]+/[^/.][^/]*\.cu")  # A handout has no other .cu file there.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "handout", nargs="?", type=Path, metavar="NEW", help="a zip or a folder; default: this copy"
    )
    add("--into", type=Path, metavar="DIR", help="the copy with your work; default: this copy")


def list_of_contents(files: Files) -> bytes:
    digests = {name: digest(data) for name, data in files.items()}
    return json.dumps({"version": _VERSION, "files": digests}, indent=0, sort_keys=True).encode()


def main(args: argparse.Namespace) -> int:
    source, folder = args.handout or ROOT, args.into or ROOT
    if not (folder / HANDED_OUT).is_file() or (folder / "solutions").exists():
        raise UsageError(
            f"{folder} is not a handout. A clone is updated with git, as docs/exercises.md says"
        )
    if source.exists() and source.samefile(folder):
        raise UsageError("name the new handout, as in ./course update homework-2.zip")
    new = _read_handout(source)
    copy = _Copy(folder)
    answers = [PurePosixPath(name) for name in new if _ANSWER.fullmatch(name)]
    starters = {answer: str(answer.with_name(".starter.cu")) for answer in answers}
    if edited := [a for a, starter in starters.items() if new[str(a)] != new.get(starter)]:
        raise UsageError(
            f"{source} is not a fresh handout, since {edited[0]} has been edited. If it is the "
            f"copy to update, run the new handout's ./course update --into {source}"
        )

    changed = [copy.update_starter(answer, new[str(answer)]) for answer in answers]
    if not any(changed):
        print("No starter has changed.")
    written = [
        name
        for name in sorted(new, key=lambda name: name == HANDED_OUT)  # It may need the new code.
        if not _ANSWER.fullmatch(name) and copy.update_file(name, new[name])
    ]
    for name in written:
        if checker := re.fullmatch(r"exercises/([^/]+)/(check\.cpp|README\.md)", name):
            print(f"{checker[1]} has a new {checker[2]}.")
    copy.remove_dropped(new)
    replace_file(folder / CONTENTS, list_of_contents(new))
    if copy.backups.exists():
        print(f"Old files that you may have changed are kept in {copy.backups}")
    print(f"{folder} is up to date. Check your answers again before you submit.")
    return 0


def _read_handout(source: Path) -> Files:
    if source.is_dir():
        has_contents = (source / CONTENTS).exists()
        tops = [source] if has_contents else [path.parent for path in source.glob(f"*/{CONTENTS}")]
        paths = {p.relative_to(source).as_posix(): p for top in tops for p in top.rglob("*")}
        files = {
            name: path.read_bytes()
            for name, path in paths.items()
            if path.is_file() and not _NOT_HANDED_OUT.search(name)
        }
    elif not source.exists():
        raise UsageError(f"there is no folder or zip called {source}")
    else:
        try:
            with explaining_damage(), zipfile.ZipFile(source) as archive:
                files = {e.filename: archive.read(e) for e in archive.infolist() if not e.is_dir()}
        except UnreadableError as error:
            raise UsageError(f"{source} {error}") from None
    lists = [name for name in files if PurePosixPath(name).name == CONTENTS]
    if len(lists) != 1:
        raise UsageError(
            f"{source} is not one new handout, which has a {CONTENTS}. If it is the copy to "
            f"update, run the new handout's ./course update --into {source}"
        )
    top = lists[0].removesuffix(CONTENTS)
    del files[lists[0]]
    files = {name.removeprefix(top): data for name, data in files.items() if name.startswith(top)}
    if outside := [name for name in files if name.startswith("/") or ".." in name.split("/")]:
        raise UsageError(f"{source} has a path that leaves the folder: {outside[0]}")
    return {name: data for name, data in sorted(files.items()) if not _NOT_HANDED_OUT.search(name)}


class _Copy:
    """The student's copy. Without a list of contents, any of its files may hold their work."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        names = (folder / f"before-update-{count}" for count in itertools.count(1))
        self.backups = next(name for name in names if not name.exists())
        try:
            contents = json.loads((folder / CONTENTS).read_bytes())
            self._given = dict(contents["files"]) if contents["version"] == _VERSION else {}
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            self._given = {}

    def update_starter(self, name: PurePosixPath, starter: bytes) -> bool:
        """Says whether it has changed. The old one goes last, since it shows what is work."""
        answer = self._folder / name
        exercise = Exercise(answer.parent)
        old, work = _read(exercise.starter), _read(answer)
        if old == starter and work is not None:
            return False
        if work is None:
            replace_file(answer, starter)
            news = f"{answer.name} has been added"
        elif work.split() in ((old or b"").split(), starter.split()):
            replace_file(answer, starter)
            news = f"the starter has changed. You had not edited {answer.name}, so it is replaced"
        else:
            beside = answer.with_name(answer.name + NEW_STARTER)
            replace_file(beside, starter, keep_old=_read(beside) not in (old, starter))
            news = f"the starter has changed. Your {answer.name} is kept, beside {beside.name}"
        print(f"{exercise.name}: {news}.", flush=True)
        replace_file(exercise.starter, starter)
        return True

    def update_file(self, name: str, data: bytes) -> bool:
        """Says whether it replaced one. An edit stays unless the handout has changed that file."""
        path = self._folder / name
        old = _read(path)
        is_stale = old is None or (old != data and self._given.get(name) != digest(data))
        if is_stale:
            self._back_up(name)
            replace_file(path, data)
        if data.startswith(b"#!"):
            path.chmod(mode_for(data))
        return is_stale and old is not None

    def remove_dropped(self, new: Files) -> None:
        """An exercise that was dropped stays whole. Old code in common/ could hide the new."""
        for exercise in sorted(self._folder.glob("exercises/*/CMakeLists.txt")):
            if exercise.relative_to(self._folder).as_posix() not in new:
                print(f"{exercise.parent.name} is not in the new assignment, and is left as it is.")
        tooling = (p.relative_to(self._folder).as_posix() for p in self._folder.glob("common/**/*"))
        for name in set(self._given or tooling).difference(new):
            folder = "/".join(name.split("/")[:2])
            stays = name.startswith("exercises/") and f"{folder}/CMakeLists.txt" not in new
            if (self._folder / name).is_file() and not stays and not _NOT_HANDED_OUT.search(name):
                self._back_up(name)
                (self._folder / name).unlink()

    def _back_up(self, name: str) -> None:
        old = _read(self._folder / name)
        if old is not None and digest(old) != self._given.get(name):
            replace_file(self.backups / name, old)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
