"""The `mark` command's files: the download, the roster and the results.

Most tests replace the marker with one that reads a mark from the file, and so run no code.
"""

import csv
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import unquote

import pytest

from astar_lib.__main__ import main
from astar_lib.teaching.marking import command, download
from astar_lib.teaching.marking.command import find_submissions
from astar_lib.teaching.marking.results import Marked, Result
from astar_lib.teaching.marking.roster import Roster
from astar_lib.teaching.marking.submissions import copy_files
from tests.support.classroom import hand_in, of_cells, zipped

CLASSES = Path(__file__).parents[1] / "data/classes"
MOODLE = "Alder Testone_501_assignsubmission_file"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def marked(monkeypatch):
    """Who has been marked. A file holds its mark for the first exercise, and "?" for a doubt."""
    students = []

    class Reader:
        def __init__(self, *arguments, **options):
            self.close = self.prove_confinement = lambda *paths: None

        def mark(self, scheme, submission, handout):
            students.append(submission.student)
            text = submission.files[0].read_text() if submission.files else "0"
            message = f"Line {len(students)}."
            first = Result("wrong", float(text.strip("?")), 1, "other", message, message)
            rest = [Result("not attempted", 0, 1)] * (len(scheme.items) - 1)
            doubts = ["A package is missing."] if "?" in text else submission.problems
            return (Marked([first, *rest], "lab.ipynb", doubts, in_doubt=bool(doubts)),) * 2

    monkeypatch.setattr(command, "Marker", Reader)
    return students


def mark(files, *options, lesson="03"):
    main(["mark", lesson, str(hand_in(Path("in"), files)), "--out", "out", *options])
    return totals()


def mark_zip(files, *options):
    Path("in.zip").write_bytes(zipped(files))
    main(["mark", "03", "in.zip", "--out", "out", *map(str, options)])
    return totals()


def totals():
    with open("out/marks.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row["total"] for row in csv.DictReader(file)}


def read(name):
    return Path("out", name).read_text("utf-8")


def submissions_of(files, roster=None):
    Path("in.zip").write_bytes(zipped(files))
    return find_submissions(Path("in.zip"), Path.cwd(), roster and Roster(roster, None, "Grade"))


def extras_of(submission):
    folder = Path("copy")
    copy_files(submission.extras(min(submission.files, key=lambda file: file.suffix)), folder)
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def grades(column="Lesson 03"):
    return [row[column] for row in csv.DictReader(io.StringIO(read("gradebook.csv")))]


@pytest.mark.parametrize(
    ("export", "column", "files", "changes", "feedback"),
    [
        (
            "moodle_worksheet",
            "Grade",
            {f"{MOODLE}/lab 502.ipynb": "7.5", f"{MOODLE[:-4]}onlinetext/onlinetext.html": "Hi"},
            {'grading",,100': 'grading",75,100'},
            [f"{MOODLE}/feedback.html"],
        ),
        (
            "moodle_worksheet",
            "grade",
            {"Participant_502_assignsubmission_file_/lab.zip": zipped({"a/lab.ipynb": "1"})},
            {'submission",,100': 'submission",10,100'},
            ["Participant_502_assignsubmission_file_/feedback.html"],
        ),
        (
            "canvas_gradebook",
            "Search",
            {
                "testonealder_4101_88001_lab.ipynb": "2",
                "testonealder_LATE_4101_88002_helper.py": "",
                "testtwobirch_4102_88003_lab.py": "3",
            },
            {
                "at1,AI 101,,": "at1,AI 101,20",
                "bt2,AI 101,,": "bt2,AI 101,30",
                "123,AI 101,,": "123,AI 101,",
                ",Current Score": "",
                ",(read only)": "",
            },
            [
                "testonealder_4101_88001_lab.ipynb-feedback.html",
                "testtwobirch_4102_88003_lab.py-feedback.html",
            ],
        ),
        (
            "blackboard",
            "Search",
            {
                "Lab 1_bt2_attempt_2026-10-05-09-12-44_lab.ipynb": "10",
                "Lab 1_bt2_attempt_2026-10-05-09-12-44.txt": "",
                "Lab 1_bt2_attempt_2026-10-04-09-12-44.txt": "",
            },
            {'9002","2026-10-01 10:00:00","Yes",""': '9002","2026-10-01 10:00:00","Yes","100"'},
            ["Lab 1_bt2_attempt_2026-10-05-09-12-44_lab.ipynb-feedback.html"],
        ),
        (
            "classroom_roster",
            "Grade",
            {
                "lab1-submissions/lab1-alder-t1/my_lessons/12_landmarks.ipynb": "4",
                "lab1-submissions/lab1-alder-t1/my_lessons/.replaced/03.ipynb": "9",
            },
            {'"name"': '"name",Grade', 'Testone"': 'Testone",40', '"12",""': '"12","",'},
            ["lab1-alder-t1/feedback.html"],
        ),
    ],
    ids=["Moodle", "Moodle before 4.1, blind", "Canvas", "Blackboard", "GitHub Classroom"],
)
def test_an_export_comes_back_with_one_column_filled_in(
    marked, export, column, files, changes, feedback
):
    roster = CLASSES / f"{export}.csv"
    rows = mark_zip(files, "--roster", roster, "--column", column, "--out-of", 100)
    expected = roster.read_bytes()
    for old, new in changes.items():
        expected = expected.replace(old.encode(), new.encode())
    assert Path("out/gradebook.csv").read_bytes() == expected
    assert zipfile.ZipFile("out/feedback.zip").namelist() == feedback
    assert len(rows) == len(feedback)


@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ('"Name";ID;Grade\r\nZoë;71;\r\nB;72;3,0', "71;7,5\r", "utf-8-sig"),
        ('Term 1\n\nName\tID\tGrade\n"Zo\në"\t71\t\nB\t72\t3\n', "71\t7.5\n", "utf-16"),
        ('Name,ID,Note,Grade\r"Zoë ""Z"", K",71\rB,72,=1,3\r', "71,,7.5\r", "cp1252"),
    ],
)
def test_an_export_keeps_its_encoding_and_every_other_byte(marked, before, after, encoding):
    Path("export.csv").write_bytes(before.encode(encoding))
    mark({"71.ipynb": "7.5"}, "--roster", "export.csv", "--column", "Grade")
    expected = re.sub("71[;\t]?[\r\n]", after, before)
    assert Path("out/gradebook.csv").read_bytes() == expected.encode(encoding)


def test_a_file_that_matches_no_row_or_two_is_reported(marked, capsys):
    Path("export.csv").write_text("Name,Username\nAda,ada\nKay,ada-k\nBob,bob\nBo,BOB\n")
    files = ["lab-ada/bob.ipynb", "lab-ada-k/a.ipynb", "lab-bob.ipynb", "lab-adam/a.ipynb"]
    rows = mark(dict.fromkeys([*files, "README.md"], "1"), "--roster", "export.csv")
    assert rows == {"Ada (ada)": "1", "Kay (ada-k)": "1"}
    assert grades() == ["1", "1", "", ""]
    for told in (capsys.readouterr().out, read("class.html")):
        assert "lab-bob.ipynb matches Bob (bob) and Bo (BOB)" in told
        assert "lab-adam matches no row" in told
        assert "No file was matched to Bob (bob); Bo (BOB)" in told


@pytest.mark.parametrize("flat", ["flat", "folders"])
@pytest.mark.parametrize(
    ("kind", "expected", "late"),
    [
        ("individual", ["30", "50", "40", "20", "10", ""], "Fir Five (10)"),
        ("anonymous", ["30", "50", "40", "20", "10", ""], "19"),
        ("group", ["30", "30", "20", "20", "10", "10"], "Team C"),
    ],
)
def test_a_real_moodles_files_need_no_options(marked, kind, expected, late, flat):
    paths = (CLASSES / f"moodle/paths-{kind}-{flat}.txt").read_text("utf-8").splitlines()
    files = {path: str(count) for count, path in enumerate(paths, 1)}
    mark_zip(files, "--roster", CLASSES / f"moodle/worksheet-{kind}.csv")
    assert grades("Grade") == expected
    assert len(zipfile.ZipFile("out/feedback.zip").namelist()) == len(paths)
    assert re.findall('">(.*?)</a>', read("class.html").split("Late work")[1].split("<h2>")[0]) == [
        late
    ]


def test_headings_may_be_in_another_case_or_order(marked):
    top, rest = (CLASSES / "moodle/worksheet-group.csv").read_text("utf-8-sig").split("\n", 1)
    Path("export.csv").write_text(f"{top.upper()}\n{rest}", "utf-8")
    mark_zip({"Team C_3_assignsubmission_file/a.ipynb": "1"}, "--roster", "export.csv")
    assert grades("GRADE") == ["", "", "", "", "10", "10"]
    Path("export.csv").write_text("section,lab (7),id,student\n,50,,Points Possible\nAI,,1,A\n")
    mark_zip({"a_1_88_a.ipynb": "1"}, "--roster", "export.csv")
    assert read("gradebook.csv").endswith("\nAI,5,1,A\n")


def test_a_groups_number_is_never_taken_for_a_students(marked):
    files = {"Team A_501_assignsubmission_file/a.ipynb": "1"}
    with pytest.raises(SystemExit, match="No file fits a row"):
        mark_zip(files, "--roster", CLASSES / "moodle_worksheet.csv")


@pytest.mark.parametrize(
    ("export", "files"),
    [
        ("github_username\nelm\nk\n", ["lab1-elm-k/a.ipynb"]),
        ("github_username\nelm\noak\n", ["lab1-elm-k/a.ipynb", "lab1-oak-k/a.ipynb"]),
        ("ID\n01\n02\n03\n", ["ada/03_rewrite.ipynb", "bob/03_rewrite.ipynb"]),
        ("ID\n01\n02\n03\n", ["03_rewrite.ipynb"]),
        ("ID\n1\n2\n", ["lab (1).ipynb", "lab (2).ipynb"]),
        ("ID\n501\n502\n", ["stranger/with 501.ipynb", "stranger/502.ipynb"]),
        ("Student,ID,Section\nA,12345,\n", ["anon_12345_88001_lab.ipynb"]),
    ],
)
def test_a_name_that_only_holds_an_identifier_goes_to_nobody(marked, export, files):
    Path("export.csv").write_text(export)
    with pytest.raises(SystemExit, match="No file fits a row"):
        mark(dict.fromkeys(files, "1"), "--roster", "export.csv")


def test_a_macs_zip_keeps_its_accents(marked):
    Path("export.csv").write_text("Name\nAndre\nAndré\n", "utf-8")
    unflagged = zipped({"AndreXX.ipynb": "1"}).replace(b"XX", "\u0301".encode())
    Path("in.zip").write_bytes(unflagged)
    main(["mark", "03", "in.zip", "--out", "out", "--roster", "export.csv"])
    assert grades() == ["", "1"]


CANVAS = """Student,ID,Section,Quiz (770),Search (771),Current Score
    Points Possible,,,5.00,20.00,(read only)
A,1,AI,4,EX,80
B,2,AI,3,17.5,60
C,3,AI,2,,40
D,4,AI,1,10.00,20
"""


def test_a_mark_in_the_export_is_kept_and_other_assignments_are_left_out(marked, capsys):
    Path("export.csv").write_text(CANVAS)
    files = {f"x_{'LATE_' * (row == 3)}{row}_88_lab.ipynb": "5" for row in range(1, 5)}
    with pytest.raises(SystemExit, match="several assignments.*--column.*Quiz"):
        mark(files, "--roster", "export.csv")
    mark({}, "--roster", "export.csv", "--column", "Search")
    assert read("gradebook.csv").split("\n") == [
        "Student,ID,Section,Search (771)",
        "    Points Possible,,,20.00",
        *["A,1,AI,EX", "B,2,AI,17.5", "C,3,AI,10", "D,4,AI,10", ""],
    ]
    for told in (capsys.readouterr().out, read("class.html")):
        assert re.findall(r"(\w \(\d\)) keeps (\S+)", told) == [("A (1)", "EX"), ("B (2)", "17.5")]
    assert len(zipfile.ZipFile("out/feedback.zip").namelist()) == 2
    assert "C (3)</a>." in read("class.html").split("Late work")[1]
    mark({}, "--roster", "export.csv", "--column", "Search", "--overwrite", "--out-of", "40")
    assert grades("Search (771)")[1:] == ["20"] * 4


def test_blackboards_totals_are_no_assignment_and_its_reminder_is_no_mark(marked):
    headings = "Username,Total [Total Pts: up to 50 Score] |1,Lab [Total Pts: 50 Score] |2"
    Path("export.csv").write_text(f"{headings}\na_b,0,Needs Grading\nb,0,\n")
    mark({"Lab_a_b_attempt_2026-10-05-09-12-44_a.ipynb": "5"}, "--roster", "export.csv")
    assert read("gradebook.csv") == "Username,Lab [Total Pts: 50 Score] |2\na_b,25\nb,\n"


def test_an_export_that_is_not_unicode_says_how_it_was_read(marked, capsys):
    Path("export.csv").write_text("ID,Name\n71,Dvořák\n", "cp1250")
    mark({"71.ipynb": "1"}, "--roster", "export.csv")
    assert re.search("read as cp1252, which gives 'Dvoøák'.*CSV UTF-8", capsys.readouterr().out)


def test_an_outsider_is_not_taken_for_a_namesake(marked):
    files = {f"{MOODLE}/a.ipynb": "1", "Birch Testtwo_777_assignsubmission_file/a.ipynb": "2"}
    rows = mark_zip(files, "--roster", CLASSES / "moodle_worksheet.csv")
    assert rows == {"Alder Testone (501)": "1"}


def test_columns_that_disagree_are_not_guessed_between(marked):
    Path("export.csv").write_text("Name,ID,Student number\nAda,71,72\nBob,72,71\n")
    with pytest.raises(SystemExit, match="not clear which column.*--id"):
        mark({"71.ipynb": "1"}, "--roster", "export.csv")
    assert mark({}, "--roster", "export.csv", "--id", "Student number") == {"Bob (71)": "1"}


def test_a_mark_in_doubt_stays_out_of_the_gradebook(marked, capsys):
    Path("export.csv").write_text("ID,Grade\n71,\n72,\n")
    mark({"71.ipynb": "1?", "72.ipynb": "2"}, "--roster", "export.csv", "--column", "Grade")
    assert read("gradebook.csv") == "ID,Grade\n71,\n72,2\n"
    assert read("class.html").count("in doubt") == 1
    assert "71 is left out" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("export", "prefix"),
    [
        ("canvas_gradebook", "testonealder_LATE_4101_88002_"),
        ("blackboard", "Lab 1_at1_attempt_2026-10-05-09-12-44_"),
        ("moodle_worksheet", f"{MOODLE}_"),
        ("moodle_worksheet", f"{MOODLE}/"),
    ],
)
def test_a_helper_file_gets_its_own_name_back(export, prefix):
    files = {f"{prefix}lab.ipynb": "", f"{prefix}my_2_helper.py": "x", "other_7_8_a.py": ""}
    (submission,) = submissions_of(files, CLASSES / f"{export}.csv")
    assert extras_of(submission) == {"my_2_helper.py": b"x"}


def test_a_notebook_gets_the_files_beside_and_below_it():
    inside = ["lab.ipynb", "data/a.csv", "astar_lib/search.py", "venv/a.py", ".git/HEAD"]
    files = {f"ada/work/{name}": "x" for name in inside} | {"ada/above.txt": "", "bob/b.py": ""}
    assert list(extras_of(submissions_of(files)[0])) == ["data/a.csv"]


def test_a_zip_of_the_class_folder_and_a_zip_in_a_zip(marked):
    inner = zipped({"again.ZIP": zipped({"deep\\lab.ipynb": "2"}), "__MACOSX/._lab.ipynb": "9"})
    rows = mark_zip({"class/ada.ipynb": "1", "class/bob.zip": inner, "class/cy.py": "3"})
    assert rows == {"ada": "1", "bob": "2", "cy": "3"}


def test_no_path_in_a_zip_leads_outside_the_scratch_folder(tmp_path):
    Path("scratch").mkdir()
    names = ["../up.py", "x/../../../up2.py", "/root.py", "..\\back.py", "C:/drive.py", "lab.ipynb"]
    hand_in(Path("in"), {"ada.zip": zipped(dict.fromkeys(names, ""))})
    (ada,) = find_submissions(Path("in"), tmp_path / "scratch")
    assert len(extras_of(ada)) == 5
    assert {path.name for path in tmp_path.iterdir()} == {"in", "scratch", "copy"}


def test_a_zip_that_cannot_be_unpacked_is_that_students_problem_alone(marked, monkeypatch, capsys):
    monkeypatch.setattr(download, "MOST_DOWNLOAD_MEGABYTES", 1)
    locked = bytearray(zipped({"a.ipynb": "1"}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    cases = {
        "big": (zipped({"a.ipynb": "1" * 1_000_001}), "over the limit of 1 MB"),
        "many": (zipped(dict.fromkeys(map(str, range(5001)), "")), "5,000 files"),
        "cut": (zipped({"a.ipynb": "1"})[:40], "not a zip file"),
        "bzip": (zipped({"a.ipynb": "1"}, zipfile.ZIP_BZIP2), "unusual compression"),
        "locked": (locked, "has a password"),
    }
    files = {f"{name}.zip": data for name, (data, _) in cases.items()}
    assert mark(files | {"ok.ipynb": "1"}) == dict.fromkeys(cases, "0") | {"ok": "1"}
    said = capsys.readouterr().out
    for name, (_, reason) in cases.items():
        assert re.search(f"Look at {name}. .*{reason}", said)
        assert reason in read(f"feedback/{name}.html")


def test_names_stay_text_and_namesakes_stay_apart(marked):
    names = ["=1+1", "@Zoë & Núñez, #2 50%", "<b>Ada", "ada", "ADA", "李雷", "class"]
    rows = mark({f"{name}.ipynb": "0" for name in names} | {"ada/notes.txt": ""})
    assert set(rows) == {"'=1+1", "'@Zoë & Núñez, #2 50%", *names[2:], "ada.ipynb"}
    page = read("class.html")
    links = {unquote(link) for link in re.findall('href="([^"]+)"', page)}
    assert len({link.casefold() for link in links}) == len(rows)
    assert all("<b>Ada" not in read(link) for link in links)
    assert "<b>Ada" not in page and "&lt;b&gt;Ada" in page


def test_one_mistake_is_one_row_of_the_class_page(marked):
    mark({f"{name}.ipynb": "0" for name in "abc"})
    mistakes = read("class.html").split("Commonest mistakes")[1].split("</table>")[0]
    assert mistakes.count("<tr>") == 2 and "<td>3</td>" in mistakes


OWN_EXERCISE = """
from astar_lib.exercises import Exercise, passed, wrong
answer = Exercise("The answer", lambda value: passed("Yes.") if value == 42 else wrong("No."))
"""


def test_a_real_round_trip_with_a_helper_and_a_script():
    hand_in(Path(), {"own.py": OWN_EXERCISE})
    files = {
        "a_4101_88001_lab.ipynb": of_cells("from helper import X\nanswer = X"),
        "a_4101_88002_helper.py": "X = 42",
        "b_4102_88003_lab.py": "answer = 41  # <b>",
    }
    rows = mark(files, "--roster", str(CLASSES / "canvas_gradebook.csv"), lesson="own.py")
    assert rows == {"Testone, Alder (4101)": "1", "Testtwo, Birch (4102)": "0"}
    assert "41  # &lt;b&gt;" in read("feedback/Testtwo, Birch (4102).html")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a process group")
def test_ctrl_c_stops_the_command_and_writes_nothing():
    hand_in(Path(), {"own.py": OWN_EXERCISE, "in/a.py": "answer = 42"})
    hand_in(Path("in"), {"b.py": "while True: answer = 1"})
    arguments = [sys.executable, "-m", "astar_lib", "mark", "own.py", "in", "--out=out", "--jobs=1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, start_new_session=True, **pipes) as process:
        next(line for line in process.stdout if line.startswith("[1/2]"))
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=40)[1].strip() == "Stopped."
    assert not Path("out").exists()


def test_comments_on_a_page_survive_a_rerun_and_go_back_to_the_platform(marked):
    Path("export.csv").write_text("ID\n71\n")
    mark({"71/a.ipynb": "1"}, "--roster", "export.csv")
    commented = read("feedback/71.html") + "<p>See me.</p>"
    Path("out/feedback/71.html").write_text(commented, "utf-8")
    mark({}, "--roster", "export.csv")
    assert b"See me." in zipfile.ZipFile("out/feedback.zip").read("71/feedback.html")
    mark({"71/a.ipynb": "2"}, "--roster", "export.csv")
    assert read("feedback-earlier-1/71.html") == commented
    assert "<b>2 of" in read("feedback/71.html")


def test_edits_in_a_folder_that_version_3_wrote_survive_a_real_rerun():
    shutil.copytree(CLASSES / "marks_of_version_3", "out")
    Path("out/kept").rename("out/.kept")
    Path("export.csv").write_text("Name,ID\nAda,71\nBob,72\n")
    before = {name: read(name) for name in ("feedback/Ada (71).html", "feedback/Bob (72).html")}
    table = read("marks.csv")
    files = {"71.py": "kilometres = 1429", "72.py": "kilometres = 1429  # handed in again"}
    mark(files, "--roster", "export.csv", lesson="00")
    assert read("feedback/Ada (71).html") == before["feedback/Ada (71).html"]
    assert b"Well done" in zipfile.ZipFile("out/feedback.zip").read("71.py-feedback.html")
    assert read("feedback-earlier-1/Bob (72).html") == before["feedback/Bob (72).html"]
    assert read("marks-earlier-1.csv") == table


def test_a_table_that_is_open_in_excel_stops_the_command_before_it_marks(marked, monkeypatch):
    mark({"ada.ipynb": "1"})
    usual = Path.open

    def locked(path, mode="r", *arguments, **options):
        if path.name == "marks.csv" and mode not in ("r", "rb"):
            raise PermissionError(13, "Permission denied")
        return usual(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(SystemExit, match="marks.csv cannot be written. Is it open in Excel"):
        mark({})
    assert marked == ["ada"]


def test_edited_marks_and_other_lessons_are_set_aside(marked):
    mark({"ada.ipynb": "1", "bob.ipynb": "1"})
    Path("out/marks.csv").write_text("ada,6")
    assert mark({})["ada"] == "1" and read("marks-earlier-1.csv") == "ada,6"
    Path("in/bob.ipynb").unlink()
    mark({}, lesson="04")
    assert "f_score" in read("marks-earlier-2.csv")
    assert [page.name for page in Path("out/feedback").iterdir()] == ["ada.html"]
    assert "Lesson 04" in read("feedback/ada.html")
    assert all("Lesson 03" in read(f"feedback-earlier-2/{name}.html") for name in ["ada", "bob"])


def test_a_full_disk_leaves_the_last_results_whole(marked, monkeypatch):
    def full(path, data):
        path.write_text("cut")
        raise OSError("No space left on device")

    mark({"ada.ipynb": "1"})
    before = {file: file.read_bytes() for file in Path("out").rglob("*") if file.is_file()}
    hand_in(Path("in"), {"ada.ipynb": "2"})
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(SystemExit, match="No space"):
        mark({})
    assert {file: file.read_bytes() for file in Path("out").rglob("*") if file.is_file()} == before


def test_by_default_each_lesson_has_its_own_folder_beside_the_submissions(marked, monkeypatch):
    monkeypatch.chdir(hand_in(Path("lab"), {"ada.ipynb": "1"}))
    main(["mark", "03", "."])
    assert Path("../lab-marks-03/marks.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("10 in", "nothing to mark in '10'"),
        ("03 missing", "missing is not a folder or a zip"),
        ("03 cut.zip", "cut.zip could not be unzipped"),
        ("03 in --out in/marks", "must lie outside"),
        ("03 in --column Grade", "Give it with --roster"),
        ("03 in --roster export.csv --column Grades", "Did you mean 'Grade'"),
        ("03 in --roster export.csv --column Lab", r"'Lab \(1\)' or 'Lab \(2\)'"),
        ("03 in --roster export.csv", "several assignments"),
        ("03 in --roster export.csv --column Grade", "No file fits a row"),
        ("03 in --handout .", "can read all of"),
        ("03 in --handout missing", "needs a folder"),
        ("03 in --roster gradebook.csv --out .", "would be replaced"),
        ("missing.py in", "no file missing.py"),
        ("none.py in", "no line such as"),
        ("broken.py in", "NameError"),
    ],
)
def test_a_mistaken_command_is_refused(arguments, message):
    files = {"in/a.ipynb": "", "none.py": "", "broken.py": "oops", "cut.zip": "PK"}
    hand_in(Path(), files | {"export.csv": "ID,Grade,Lab (1),Lab (2)\n71,,,"})
    with pytest.raises(SystemExit, match=message):
        main(["mark", *arguments.split()])
