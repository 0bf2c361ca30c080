"""./course tour: every chapter in order, with its main result."""

import argparse
import os
import subprocess
import sys
import textwrap

from . import COMMAND, PREFIX
from .building.package import package_or_build
from .chapters import all_chapters
from .console import say, styled
from .errors import CourseError, describe_failure
from .machine.backend import choose_backend


def main(args: argparse.Namespace) -> int:
    backend = choose_backend(args.backend)
    say(str(backend))
    chapters = all_chapters()
    programs = package_or_build(backend).chapter_programs(chapters)

    failed = []
    for chapter, program in zip(chapters, programs, strict=True):
        print("\n" + styled(chapter.name, "bold", sys.stdout), flush=True)
        run = subprocess.run(
            [program], capture_output=True, text=True, errors="replace", check=False
        )
        if run.returncode == 0:
            shown = run.stdout.strip().split("\n\n")[-1]  # Each program ends on its main result.
        else:
            shown = f"{run.stdout}{run.stderr}FAILED: it {describe_failure(run.returncode)}."
            failed.append(chapter.name)
        print(textwrap.indent(shown, "  "), flush=True)

    if failed:
        raise CourseError(f"{len(failed)} of {len(chapters)} chapters failed: {', '.join(failed)}")
    print("\n" + styled(f"All {len(chapters)} chapters checked out.", "green", sys.stdout))
    if backend.name == "sim":
        print("The simulator counts memory traffic, not time. The lessons explain the counts.")
    first = chapters[0]
    lesson = first.lesson if PREFIX else os.path.relpath(first.lesson)
    print(f"Start by reading {lesson}, then: {COMMAND} run {first.number}")
    return 0
