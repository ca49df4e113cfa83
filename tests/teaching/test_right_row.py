"""Seeded classes with awkward names. No file, and so no mark or page, may reach a wrong row."""

import csv
import io
import random
import unicodedata
import zipfile
from pathlib import Path

import pytest

from astar_lib.teaching.marking.command import find_submissions, write_results
from astar_lib.teaching.marking.output import OutputFolder
from astar_lib.teaching.marking.results import Marked, Result
from astar_lib.teaching.marking.roster import Roster
from astar_lib.teaching.marking.scheme import load_scheme
from tests.support.classroom import zipped

NAMES = ["Elm One", "Elm One", "André", "Andre", "Ash O'Four", "Team 1", "李雷", "Oak 03", "One"]
USERS = ["elm", "elm-k", "k", "elm-k-2", "lab1", "03", "oak", "oak-elm", "ipynb", "1", "attempt"]
NUMBERS = ["1", "2", "3", "03", "10", "11", "501", "5010", "2026"]
GROUPS = ["Team 1", "Team 11", "Team 1.1", "Team A", "Elm One", "2"]
STAMP = "attempt_2026-10-05-09-12-44"


def people_on(platform, chance):
    """The export's headings, and for each person their row and the start of their path."""
    count = chance.randint(3, 8)
    names, users, numbers = (chance.sample(pool, count) for pool in (NAMES, USERS, NUMBERS))
    groups, join = chance.sample(GROUPS, 3), chance.choice("_/")
    prefix, suffix = chance.choice(["", "lab1-", "03_rewrite_"]), chance.choice(["", "", " lab"])
    people = []
    for name, user, number in zip(names, users, numbers, strict=True):
        group, saved = chance.choice(groups), unicodedata.normalize("NFD", name.replace("'", ""))
        late, under = chance.choice(["", "LATE_"]), user.replace("-", "_")
        people.append(
            {
                "Moodle": (
                    {"Identifier": f"Participant {number}", "Full name": name},
                    f"{saved}_{number}_assignsubmission_file{join}",
                ),
                "Moodle groups": (
                    {"Identifier": f"Participant {number}", "Full name": name, "Group": group},
                    f"{group}_{groups.index(group) + 1}_assignsubmission_file{join}",
                ),
                "Canvas": (
                    {"Student": name, "ID": number, "SIS Login ID": user, "Section": "1"},
                    f"{user}_{late}{number}_{chance.choice(NUMBERS)}_",
                ),
                "Blackboard": ({"Last Name": name, "Username": under}, f"Lab 1_{under}_{STAMP}_"),
                "Classroom": ({"identifier": number, "github_username": user}, f"lab1-{user}/"),
                "numbers": ({"Name": name, "ID": number}, f"{prefix}{number}{suffix}/"),
                "usernames": ({"Name": name, "Username": user}, f"{prefix}{user}{suffix}/"),
            }[platform]
        )
    return people


def awkward_class(platform, seed):
    """The export's rows, each row's mark if it has a file, and files that hold their own marks."""
    chance = random.Random(seed)
    people = people_on(platform, chance)
    starts = list(dict.fromkeys(start for _, start in people))
    handed_in = chance.sample(starts, chance.randint(min(2, len(starts)), len(starts)))
    marks, files = {start: count for count, start in enumerate(handed_in, 1)}, {}
    for start, mark in marks.items():
        other = chance.choice(starts).replace("/", "_")
        own = chance.choice(["03_rewrite", f"with {chance.choice(NUMBERS)}", *USERS, other, other])
        files[f"{start}{own}.ipynb"] = str(mark)
    enrolled = chance.sample(people, len(people) - chance.randint(0, 2))  # Others are strangers.
    return [row for row, _ in enrolled], [marks.get(start) for _, start in enrolled], files


@pytest.mark.parametrize(
    "platform",
    ["Moodle", "Moodle groups", "Canvas", "Blackboard", "Classroom", "numbers", "usernames"],
)
def test_no_mark_or_page_reaches_a_wrong_row(platform, tmp_path, seeds=range(40)):
    scheme, given, due = load_scheme("00"), 0, 0
    for seed in seeds:
        rows, expected, files = awkward_class(platform, seed)
        (folder := tmp_path / str(seed)).mkdir()
        with (folder / "export.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
        (folder / "in.zip").write_bytes(zipped(files))
        roster = Roster(folder / "export.csv", None, "Mark")
        due += sum(map(bool, expected))
        try:
            submissions = find_submissions(folder / "in.zip", folder, roster)
        except ValueError as error:
            assert "No file fits" in str(error)
            continue
        marks = {}
        for one in submissions:
            (mark,) = {int(file.read_text()) for file in one.contents}
            marks[one.student] = (Marked([Result("wrong", mark, 1)], "a"),) * 2
        output = OutputFolder(folder / "out", "", Path())
        write_results(output, scheme, submissions, marks, roster, None, False)
        gradebook = csv.DictReader(io.StringIO((folder / "out/gradebook.csv").read_text("utf-8")))
        for row, mark in zip(gradebook, expected, strict=True):
            assert row["Mark"] in ("", str(mark)), (seed, row, files)
            given += bool(row["Mark"])
        with zipfile.ZipFile(folder / "out/feedback.zip") as pages:
            for name in pages.namelist():
                (mark,) = (
                    files[path]
                    for path in files
                    if path.startswith(name[:-14] + "/") or path == name[:-14]
                )
                assert f"<b>{mark} of" in pages.read(name).decode()
    assert given >= 0.8 * due > 0
