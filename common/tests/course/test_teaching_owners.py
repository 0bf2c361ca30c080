"""Whose row each mark reaches, from the names in a download to the filled gradebook."""

import csv
import io
import re
from decimal import Decimal

from course.teaching.gradebook import Gradebook
from course.teaching.submissions import read_class
from support import CommandTest
from test_teaching_formats import CLAMP, HOMEWORK, zipped

MOODLE = """Identifier,Full name,Status,Group,Grade
Participant 17,Student One,Submitted,Team Blue,
Participant 18,Student Two,Submitted,Team Red,
Participant 19,Student Three,Submitted,Team Red,
Participant 20,Student Four,Submitted,Default group,
"""
CANVAS = """Student,ID,Section,Homework 1 (55)
"One, S",101,A,
"Two, S",102,A,
"Three, S",103,A,
"Seven, S",7,A,
"""
UUID = "3f2c1a9e-7b1d-4c55-9a0e-2d6f8b7c4e11"


def moodle(*folders):
    return [f"{folder}_assignsubmission_file/clamp.cu" for folder in folders]


class OwnersTest(CommandTest):
    def marks(self, export, names, column=None, id_column=None):
        """The first file earns 1 and the next 2. It gives the last column, with - for a blank."""
        files = {
            name: zipped({"clamp.cu": str(mark)}) if name.endswith(".zip") else str(mark)
            for mark, name in enumerate(names, start=1)
        }
        (self.folder / "all.zip").write_bytes(zipped(files))
        self.write("export.csv", export)
        book = Gradebook(self.folder / "export.csv", HOMEWORK, column, id_column)
        work, _ = read_class(self.folder / "all.zip", [CLAMP], book.roster.support)
        totals = {
            who: Decimal(each.answers.get(CLAMP, b"0").decode()) for who, each in work.items()
        }
        filled, notes = book.filled(totals)
        self.notes, self.in_doubt = "\n".join(notes), book.in_doubt
        rows = list(csv.reader(io.StringIO(filled.decode())))[1:]
        return " ".join(row[-1] or "-" for row in rows)

    def assert_left_out(self, export, names, why, **columns):
        self.assertEqual(set(self.marks(export, names, **columns).split()), {"-"})
        self.assertIn(why, self.notes)
        self.assertTrue(self.in_doubt)


class Moodle(OwnersTest):
    def test_a_groups_mark_reaches_its_members_whatever_its_number(self):
        folders = moodle("Team Red_17", "Team Blue_18", "Default group")
        self.assertEqual(self.marks(MOODLE, folders), "2 1 1 3")
        self.assertEqual(self.marks(MOODLE, [n.replace("/", "_") for n in folders]), "2 1 1 3")
        self.assertEqual(self.marks(MOODLE, moodle("Team Red_18")), "- 1 1 -")

    def test_a_groups_name_is_cleaned_for_its_folder(self):
        export = MOODLE.replace("Team Red", "R&D_1: A/B").replace("Team Blue", "C++")
        self.assertEqual(self.marks(export, moodle("Ramp;D 1 AB_1", "C#_2", "C++_3")), "3 1 1 -")

    def test_translated_headers(self):
        export = MOODLE.replace(
            "Identifier,Full name,Status,Group,Grade", "Nr,Nom,Statut,Groupe,Note"
        )
        columns = {"column": "Note", "id_column": "Nr"}
        self.assertEqual(self.marks(export, moodle("Team Red_17"), **columns), "- 1 1 -")
        unknown = export.replace("Groupe", "Ryhmä")
        self.assert_left_out(unknown, moodle("Team Red_18"), "column called Group", **columns)

    def test_a_students_name_may_be_written_in_other_ways(self):
        export = MOODLE.replace("Student Two", "Élève D'Eux").replace(
            "Student Three", "?l?ve Trois"
        )
        folders = moodle("One, Student_17", "Eleve DEux_18", "Élève Trois_19", "Participant_20")
        self.assertEqual(self.marks(export, folders), "1 2 3 4")

    def test_students_of_one_name_are_told_apart_by_number(self):
        export = MOODLE.replace("Student Two", "Student One")
        self.assertEqual(self.marks(export, moodle("Student One_18")), "- 1 - -")

    def test_a_number_that_could_be_anothers_is_not_used(self):
        for export, folder, why in (
            ("Identifier,Full name,Grade\nParticipant 17,Student One,\n", "Red_17", "a group's"),
            ("Identifier,Grade\nParticipant 17,\n", "Team Red_17", "unnamed"),
            (MOODLE, "Student Two_17", "another assignment's"),
            (CANVAS, "Student Two_101", "101 is One, S"),
            (MOODLE.replace("Team Red", "Student One"), "Student One_17", "both a student's"),
            (MOODLE.replace("Team Blue", "Team_Red"), "Team Red_3", "several groups"),
        ):
            with self.subTest(why):
                self.assert_left_out(export, moodle(folder), why)

    def test_two_groups_of_one_name_get_nothing(self):
        self.assertEqual(self.marks(MOODLE, moodle("Team Red_1", "Team Red_2")), "- - - -")
        self.assertIn("several rows or submissions", self.notes)


class Canvas(OwnersTest):
    def test_numbers_in_a_groups_name_or_a_files_are_not_the_user(self):
        for name in (
            "team_7_103_9003_clamp.cu",
            "team_7_LATE_103_9003_clamp.cu",
            "team_8_103_9003_work.zip",
            "team_7_103_90_clamp.cu",
            "lab_7_2_red_103_9003_submission.zip",
            "threes_103_9003_7_101_work.zip",
            "threes_103_9003_20240101_submission.zip",
            f"threes_103_9003_clamp-{UUID}.cu",
            f"team_7_103_9003_submission-{UUID}.zip",
        ):
            with self.subTest(name):
                self.assertEqual(self.marks(CANVAS, [name]), "- - 1 -")

    def test_a_groups_other_files_stay_with_it(self):
        names = ["team_7_103_9003_clamp.cu", "team_7_103_90_notes.pdf"]
        self.assertEqual(self.marks(CANVAS, names), "- - 1 -")
        self.assertEqual(self.in_doubt, [])

    def test_the_other_members_need_a_column(self):
        self.marks(CANVAS, ["team7_103_9003_clamp.cu"])
        self.assertIn("in a column called Group", self.notes)
        export = CANVAS.replace("Section", "Group").replace("102,A", "102,Team 7")
        export = export.replace("103,A", "103,team  7")
        self.assertEqual(self.marks(export, ["team7_103_9003_clamp.cu"]), "- 1 1 -")
        self.assertEqual(self.marks(export, ["threes_103_9003_clamp.cu"]), "- - 1 -")

    def test_an_id_that_could_be_anothers_is_not_used(self):
        without_103 = CANVAS.replace("103", "104")
        for export, name, why in (
            (CANVAS, "seven_7_103_9003_clamp.cu", "either number"),
            (CANVAS, "team_7_103_90_work.zip", "either number"),
            (without_103, "team_7_103_9003_work.zip", "either number"),
            (without_103, "team_7_103_90_clamp.cu", "either number"),
            (CANVAS, "twos_101_9001_clamp.cu", "the id in another"),
            (MOODLE, "other_17_9001_clamp.cu", "is Moodle's"),
            (CANVAS, "anon_101_9001_clamp.cu", "Turn off anonymous grading"),
            (CANVAS, "LATE_anon_x7Yzq_text.html", "Turn off anonymous grading"),
        ):
            with self.subTest(name):
                self.assert_left_out(export, [name], why)

    def test_the_instructor_may_supply_the_anonymous_ids(self):
        export = CANVAS.replace("Section", "Code").replace("102,A", "102,x7Yzq")
        self.assertEqual(self.marks(export, ["anon_x7Yzq_9_clamp.cu"], id_column="Code"), "- 1 - -")
        numbered = export.replace("x7Yzq", "12345")
        self.assert_left_out(numbered, ["anon_12345_9_clamp.cu"], "anonymous", id_column="Code")

    def test_an_excused_student_stays_excused(self):
        export = CANVAS.replace("101,A,", "101,A,ex").replace("102,A,", "102,A,EX")
        names = ["ones_101_1_clamp.cu", "twos_102_2_clamp.cu", "threes_103_3_clamp.cu"]
        self.assertEqual(self.marks(export, names), "ex EX 3 -")
        self.assertIn("twos (102) is excused", self.notes)

    def test_a_mark_that_this_run_does_not_give_is_named(self):
        export = CANVAS
        for number, mark in {101: "5", 102: "6", 103: "EX", 7: "8"}.items():
            export = export.replace(f",{number},A,", f",{number},A,{mark}")
        names = ["ones_101_9001_clamp.cu", "sevens_7_9002_clamp.cu", "7/clamp.cu"]
        self.assertEqual(self.marks(export, names), "1 6 EX 8")
        self.assertEqual(
            re.findall(r"row of (.*) still has (\w+)", self.notes),
            [("Two, S, 102", "6"), ("Seven, S, 7", "8")],
        )

    def test_a_mark_in_doubt_fails_the_command(self):
        self.write("class/anon_x7Yzq_9_clamp.cu", CLAMP.starter.read_text(encoding="utf-8"))
        words = ("--exercises", "05a", "class", "--out", "out", "--column", "Homework 1")
        result = self.course("grade", *words, "--gradebook", self.write("export.csv", CANVAS))
        self.assert_fails(result, 1, "not certain whose")
