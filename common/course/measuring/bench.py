"""./course bench: measures the chapters on this GPU, and redraws the lessons' plots."""

import argparse
import itertools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from .. import ROOT
from ..book import records
from ..building.build import Build
from ..console import say
from ..errors import CourseError, UsageError, describe_failure
from ..machine.backend import choose_backend
from . import frameworks, report
from .part import Part, all_parts, shape_part


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "filters",
        nargs="*",
        metavar="FILTER",
        help="only these parts, by a chapter's number or part of a name",
    )
    parser.add_argument("--shape", type=_shape, metavar="ROWSxCOLS", help="only this transpose")
    parser.add_argument(
        "--bytes", type=int, choices=(1, 2, 4, 8), help="--shape's element size (default 4)"
    )
    parser.add_argument(
        "--no-frameworks", action="store_true", help="leave out PyTorch and JAX, which are slow"
    )
    parser.add_argument(
        "--record", action="store_true", help="overwrite docs/data and the lessons' plots"
    )


def _shape(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"0*([1-9][0-9]{0,18})[xX]0*([1-9][0-9]{0,18})", text)
    if sides is None:
        raise argparse.ArgumentTypeError(f"'{text}' is not two positive numbers, as in 8191x8193")
    return int(sides[1]), int(sides[2])


def choose_parts(args: argparse.Namespace) -> list[Part]:
    if args.shape is not None:
        if args.filters or args.record:
            raise UsageError("--shape measures one case, so it takes no FILTER and no --record")
        rows, cols = args.shape
        return [shape_part(rows, cols, args.bytes or 4)]
    if args.bytes is not None:
        raise UsageError("--bytes needs --shape")

    parts = all_parts()
    for word in args.filters:
        if not any(_matches(word, part) for part in parts):
            names = "\n  ".join(part.name for part in parts)
            raise UsageError(f"no part matches '{word}'. The parts are:\n  {names}")
    return [part for part in parts if any(_matches(word, part) for word in args.filters or [""])]


def _matches(word: str, part: Part) -> bool:
    return word.zfill(2) == part.chapter.number if word.isdigit() else word.lower() in part.name


def main(args: argparse.Namespace) -> int:
    parts = choose_parts(args)
    backend = choose_backend(args.backend)
    say(str(backend))
    if backend.cuda:
        build = Build(backend)
        build.make(*sorted({part.chapter.name for part in parts}))
        _measure_all(build, parts, args)
    elif args.record:
        raise CourseError("--record needs a GPU; the simulator keeps no time")
    elif args.shape is not None:
        raise CourseError(
            "timing a shape needs a GPU. The simulator can count a small one's traffic: "
            f"./course run {parts[0].chapter.number} -- --rows 515 --cols 521"
        )
    else:
        print("Nothing was measured: that needs a GPU. These results were recorded earlier.")
        for part in parts:
            print(report.describe(records.DATA / f"{part.name}.csv", "Recorded", part.summaries))
    return 0


def _measure_all(build: Build, parts: list[Part], args: argparse.Namespace) -> None:
    folder = records.DATA if args.record else build.folder / "bench"
    for number, part in enumerate(parts, start=1):
        say(f"[{number}/{len(parts)}] Measuring {part.name}")
        results = measure(build.program(part.chapter), part, folder, not args.no_frameworks)
        print(report.describe(results, "Measured", part.summaries), flush=True)
        if part.afterwards is not None:
            part.afterwards(results)
    plots = [] if args.shape else report.draw_plots(folder, in_lessons=args.record)
    shown = folder.relative_to(ROOT) if folder.is_relative_to(ROOT) else folder
    say(f"\nThe results are in {shown}" + (f"; redrew {', '.join(plots)}" if plots else ""))
    if args.record:
        say("Now update the lessons' tables: ./course refresh")


def measure(program: Path, part: Part, folder: Path, with_frameworks: bool) -> Path:
    """Writes the part's CSV file in `folder`. A run that fails leaves the old file as it was."""
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch) / "results.csv"
        command = [str(program), *part.arguments, "--csv", str(fresh)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as run:
            for previous, line in itertools.pairwise(run.stdout or ()):
                if previous == "\n":  # The title of each table shows how far it has got.
                    say(f"  {line.rstrip()}")
        if run.returncode != 0:
            failure = UsageError if run.returncode == UsageError.exit_status else CourseError
            raise failure(f"{part.chapter.name} {describe_failure(run.returncode)}")
        if with_frameworks and part.frameworks_table is not None:
            rows = records.read(fresh)
            table = [row for row in rows if row["table"] == part.frameworks_table]
            records.write(fresh, rows + frameworks.measure_beside(part.chapter, table))
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(fresh, folder / f"{part.name}.csv"))
