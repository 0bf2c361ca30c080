"""The autograder, from its zip to results.json, in a folder laid out as Gradescope's."""

import json
import os
import shutil
import subprocess
import unittest
import zipfile
from pathlib import Path

from support import CommandTest
from test_teaching_grade import LAUNCH, SOLVED
from test_teaching_milestones import FIRST_ONLY

# setup.sh would install any that were missing.
TOOLS = all(shutil.which(tool, path=os.defpath) for tool in ("g++", "cmake", "make", "python3"))
REPORTS_ITS_RIGHTS = """#include <cstdio>
#include <unistd.h>
int shown = std::printf("root %d, source %d, results %d\\n", getuid() == 0,
                        access("TOP/source/seed", R_OK), access("TOP/results", W_OK));
"""


@unittest.skipUnless(os.geteuid() == 0 and TOOLS, "it needs root, and the system's own tools")
class Autograder(CommandTest):
    def setUp(self):
        super().setUp()
        # Only root can read Python's library, as when pyenv or conda has put it under /root.
        self.python_home = self.folder / "private/python"
        self.python_home.parent.mkdir(mode=0o700)
        python = Path(shutil.which("python3", path=os.defpath)).resolve()
        self.python_home.symlink_to(python.parents[1])

    def script(self, path):
        environment = {"PATH": os.defpath, "AUTOGRADER_ROOT": str(self.folder)}
        environment["PYTHONHOME"] = str(self.python_home)
        # In CI, the simulator then comes from the cache that the other tests' copies fill.
        environment |= {name: value for name, value in os.environ.items() if "CCACHE" in name}
        if "CCACHE_DIR" in environment and shutil.which("ccache", path=os.defpath):
            environment["CMAKE_CXX_COMPILER_LAUNCHER"] = "ccache"
            environment["CCACHE_BASEDIR"] = str(self.folder)
        result = subprocess.run(["sh", path], cwd=self.folder, env=environment, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr.decode())

    def submit(self, name, text):
        shutil.rmtree(self.folder / "submission", ignore_errors=True)
        self.write(f"submission/{name}", text)
        self.script("source/run_autograder")
        results = json.loads((self.folder / "results/results.json").read_bytes())
        self.assertEqual(results["test_output_format"], "text")
        clamp, project = results["tests"]
        test = project if name == "attention.cu" else clamp
        self.assertEqual((test["score"], test["max_score"]), (results["score"], 1))
        return results["score"], results["output"] + test["output"]

    def test_every_submission_gets_results(self):
        self.folder.chmod(0o755)
        self.course("gradescope", "--exercises", "05a,21c", "--out", "grader.zip")
        with zipfile.ZipFile(self.folder / "grader.zip") as archive:
            self.assertTrue(archive.getinfo("run_autograder").external_attr >> 16 & 0o100)
            archive.extractall(self.folder / "source")
        self.script("source/setup.sh")

        source = SOLVED + REPORTS_ITS_RIGHTS.replace("TOP", str(self.folder))
        score, output = self.submit("exercises/05a-clamp/clamp.cu", source)
        self.assertEqual(score, 1, output)
        self.assertIn("root 0, source -1, results -1", output)

        score, output = self.submit("attention.cu", FIRST_ONLY)
        self.assertEqual(score, 0.3, output)
        self.assertIn("composed (30%): passed\n  Milestone 2, causal (20%): wrong", output)

        for statement, expected in {
            "not C++;": "compile-error",
            "_exit(0);": "early-exit",
            "for (;;) {}": "time-limit",
            'for (;;) std::puts("\\xff<<<flood>>>");': "output-limit",
        }.items():
            with self.subTest(statement):
                source = REPORTS_ITS_RIGHTS + SOLVED.replace(LAUNCH, statement + LAUNCH)
                score, output = self.submit("clamp.cu", source)
                self.assertEqual(score, 0)
                self.assertIn(expected, output)
        self.assertIn("There is no clamp.cu", self.submit("notes.txt", "")[1])
        self.assertIn("corrupt", self.submit("work.zip", "This is no zip.")[1])
