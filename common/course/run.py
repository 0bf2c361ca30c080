"""./course run: one chapter, or any CUDA program's files."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from . import COMMAND, PREFIX
from .building.package import package_or_build
from .chapters import find_chapter, require_chapter
from .console import say
from .errors import CourseError, UsageError, describe_failure
from .machine.backend import Backend, choose_backend
from .nvcc.flags import Use
from .nvcc.request import Option, Request, is_binary, is_source, take_options
from .picture.option import add_picture_option, recording, run_keeping_stderr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s CHAPTER|FILE... [options] [-- ARGS for the program]"
    parser.epilog = "It also takes nvcc's options, such as -I, -D, -l, -L, -std and -Xcompiler."
    parser.add_argument(
        "names", nargs="*", metavar="CHAPTER|FILE", help="such as 5, or .cu, .cpp and .c files"
    )
    parser.add_argument(
        "--counts",
        nargs="?",
        const="",
        metavar="FILE.csv",
        help="print memory traffic by source line, or write it by launch; uses the simulator",
    )
    add_picture_option(parser)
    parser.add_argument(
        "--unchecked",
        action="store_true",
        help="give results only, much faster, with no checks and no counts; uses the simulator",
    )
    parser.set_defaults(takes_program_arguments=True)


def take_nvcc_options(words: list[str]) -> tuple[list[Option], list[str]]:
    """Those options, and the words that are left for argparse."""
    options, others = take_options(words, Use.DRIVER)
    for option in options:
        if option.flag.use is Use.PHASE:
            raise UsageError(
                f"run builds a whole program, so {option.flag.name} is for nvcc or {COMMAND} nvcc"
            )
    return options, others


def main(args: argparse.Namespace) -> int:
    names, counts = _names_and_counts(args.names, args.counts)
    chapter = find_chapter(names[0]) if len(names) == 1 else None
    request = Request([str(chapter.source)] if chapter else names, args.nvcc_options)
    _require_files(request)
    if args.unchecked:
        request = request.plus("-unchecked")

    backend = _backend_for(args, counts)
    say(str(backend))
    build = package_or_build(backend)
    if counts is not None:
        os.environ["STEPS_SIM_COUNTS_CSV" if counts else "STEPS_SIM_COUNTS"] = counts or "1"

    with tempfile.TemporaryDirectory() as scratch, recording(args.picture) as draw:
        # The simulator quotes source lines, which an installed program seeks where it was built.
        if chapter is None or request.options or (PREFIX and backend.name == "sim"):
            program = Path(request.last("-o") or Path(scratch) / "program").absolute()
            build.compile_files(request, program, is_chapter=chapter is not None)
        else:
            [program] = build.chapter_programs([chapter])
        command = [program, *args.program_arguments]
        if args.picture:
            status, stderr = run_keeping_stderr(command)
        else:
            status, stderr = subprocess.call(command), ""

        if status == UsageError.exit_status and chapter is not None:
            return status
        failure = f"The program {describe_failure(status)}." if status != 0 else ""
        if failure:
            say(failure)
        draw(chapter.name if chapter else Path(names[0]).name, stderr, failure)
    return 0 if status == 0 else 1


def _names_and_counts(names: list[str], counts: str | None) -> tuple[list[str], str | None]:
    """In `run --counts add.cu`, the word after --counts is the program, not a file to overwrite."""
    if counts and not counts.lower().endswith(".csv"):
        if names and not is_source(counts):
            raise UsageError(f"--counts writes a .csv file, and '{counts}' is not one")
        return [counts, *names], ""
    if not names:
        raise UsageError("say what to run: a chapter, such as 05, or a .cu file")
    return names, counts


def _require_files(request: Request) -> None:
    first, *others = request.files
    for name in others:
        if not (is_source(name) or is_binary(name) or request.has("-x")):
            raise UsageError(f"{name} is no source or library; a program's own words go after --")
    if not Path(first).suffix and not Path(first).is_file():
        chapter = require_chapter(first)
        raise UsageError(f"{chapter.name} is a whole program, and takes no other files")
    request.require_files()


def _backend_for(args: argparse.Namespace, counts: str | None) -> Backend:
    counting = "--picture" if args.picture else "--counts" if counts is not None else None
    if args.unchecked and counting:
        raise UsageError(f"--unchecked counts nothing, so it cannot go with {counting}")
    option = "--unchecked" if args.unchecked else counting
    if option is None:
        return choose_backend(args.backend)
    if args.backend == "cuda":
        instead = "; on a GPU, use Nsight Compute (ncu)" if counting else ""
        raise UsageError(f"{option} needs the simulator{instead}")
    if counts and not Path(counts).parent.is_dir():
        raise CourseError(f"cannot write {counts}: its folder does not exist")
    return Backend(f"for {option}")
