import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from course import ROOT
from course.exercises.catalog import Exercise, require_exercise
from course.exercises.judge import DEFAULT_LIMITS, check_file

MODEL = Path(__file__).with_name("00a-negate")
STARTER = (MODEL / "negate.cu").read_text(encoding="utf-8")
SOLVED = STARTER.replace("= in[i]", "= -in[i]")
COURSE = """
import pathlib, sys
from course import cli
from course.exercises import catalog
catalog.FOLDER = pathlib.Path.cwd()
sys.exit(cli.main(["--backend", "sim", *sys.argv[1:]]))
"""


def check_changed_solution(name, *changes, limits=DEFAULT_LIMITS):
    """The verdict on a solution, with each old text replaced by the new one that follows it."""
    exercise = require_exercise(name)
    source = (ROOT / "solutions" / exercise.name / exercise.answer.name).read_text(encoding="utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        if old not in source:
            raise AssertionError(f"the solution to {name} does not have: {old}")
        source = source.replace(old, new)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "answer.cu"
        file.write_text(source, encoding="utf-8")
        return check_file(exercise, file, limits=limits)


class ExerciseTest(unittest.TestCase):
    """Works on a copy of the model exercise, with no git and no solutions near it."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="my course ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.exercise = self.add_exercise(MODEL.name)

    def add_exercise(self, name):
        exercise = Exercise(shutil.copytree(MODEL, self.folder / name))
        shutil.copy(exercise.answer, exercise.starter)
        return exercise


class StudentTest(ExerciseTest):
    """Runs ./course on the exercises in the scratch folder."""

    def start(self, *words):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-c", COURSE, *words]
        return subprocess.Popen(command, cwd=self.folder, text=True, **pipes)

    def course(self, *words, status=0):
        process = self.start(*words)
        out, errors = process.communicate()
        self.assertNotIn("Traceback", errors)
        self.assertEqual(process.returncode, status, out + errors)
        return errors if status == 2 else out
