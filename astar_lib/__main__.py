"""The lecturer's commands: `python -m astar_lib --help` lists them."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name

KINDS = ["astar", "dijkstra", "greedy", "bfs", "dfs", "admissible", "consistent", "range"]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1, not {text!r}")
    return int(text)


def full_marks(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*", text) or not float(text):
        raise argparse.ArgumentTypeError(f"give a number above 0, not {text!r}")
    return float(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m astar_lib", description="Tools for teaching.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add_command(name: str, function: str, about: str) -> Callable:
        """Returns the way to add an option. `function` is named, and is imported only to be run.

        So --help and a mistyped option answer at once.
        """
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(run=f"astar_lib.teaching.{function}")
        return command.add_argument

    option = add_command(
        "sheets",
        "sheets:write_sheets",
        "make a PDF with a question for each student, and one of model answers",
    )
    option("students", type=Path, help="a text or CSV file, one student a line")
    option("--column", metavar="HEADING", help="the column to print as each student's name")
    option("--versions", type=positive, metavar="N", help="N questions, in place of one each")
    option("--kind", "--algorithm", choices=KINDS, default="astar", help="default: astar")
    option("--secret", help="decides the questions; default: a random one, kept in DIR/secret.txt")
    option("--out", type=Path, default="sheets", metavar="DIR", help="default: %(default)s")

    option = add_command(
        "quiz",
        "quiz:write_quiz",
        "make a file of questions for Moodle to import, which mark themselves",
    )
    option(
        "--kind", dest="kinds", nargs="+", choices=KINDS, default=["astar"], help="default: astar"
    )
    option("--versions", type=positive, default=30, metavar="N", help="of each kind; default: 30")
    option("--secret", help="decides the questions; default: a random one, kept beside FILE")
    option("--out", type=Path, default="quiz.xml", metavar="FILE", help="default: %(default)s")

    option = add_command(
        "mark",
        "marking.command:mark_class",
        "mark a class's notebooks, with each student's code confined",
    )
    option("lesson", help="a number such as 03, or a .py file of your own exercises")
    option("download", type=Path, help="the submissions: a folder, or a learning platform's zip")
    option("--roster", type=Path, metavar="CSV", help="the platform's export, to be filled in")
    option(
        "--column", metavar="HEADING", help="the roster's column for the marks, if it has several"
    )
    option("--out-of", type=full_marks, metavar="N", help="default: the roster's own maximum")
    option("--overwrite", action="store_true", help="replace marks that the roster already has")
    option("--handout", type=Path, metavar="DIR", help="the files that the class was given")
    option(
        "--unconfined", action="store_true", help="give students' code all your account's rights"
    )
    option(
        "--id", dest="id_column", metavar="HEADING", help="the roster's column that names the files"
    )
    option(
        "--jobs", type=positive, metavar="N", help="students marked at once; default: one a core"
    )
    option("--out", type=Path, metavar="DIR", help="default: DOWNLOAD-marks-LESSON")

    option = add_command(
        "practice",
        "practice.page:write_page",
        "make one web page of 75 practice questions with feedback, which works offline",
    )
    option("--out", type=Path, default="practice.html", metavar="FILE", help="default: %(default)s")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = vars(make_parser().parse_args(arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack the letters of a name.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        resolve_name(options.pop("run"))(**options)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped.")


if __name__ == "__main__":
    main()
