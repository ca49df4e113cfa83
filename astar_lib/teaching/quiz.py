"""A quiz that marks itself: a file of Moodle XML, with a category of variants for each kind.

Each variant is a cloze question with a menu for each blank, so no separator can cost a mark.
"""

from base64 import b64encode
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from ..readers.files import write_files
from ..view.painter import png
from .practice.base import TITLES, Question
from .practice.rendering import render
from .variants import choose_secret, class_questions

MOST_VERSIONS = 1000
PICTURE_SCALE = 1.5  # It is shown smaller, and so stays sharp on a phone.


def menus_with_causes(q: Question) -> list[dict[object, str]]:
    """Moodle marks each menu alone, so a misconception is named where it first goes wrong."""
    menus = q.menus()
    for answer, belief in q.misconceptions.items():
        for reasons, choice in zip(menus, q.fill(answer), strict=True):
            if reasons.get(choice) != "":
                if choice in reasons:
                    reasons[choice] += f" One way to get this is by {belief.habit}. {belief.advice}"
                break
    return menus


def percentages(q: Question) -> list[int]:
    """The blanks' weights. Moodle may show their sum, so it is the same for every answer."""
    ends = [0, *accumulate(q.blanks.values())]
    return [100 * b // ends[-1] - 100 * a // ends[-1] for a, b in pairwise(ends)]


def picture(q: Question) -> str:
    return b64encode(png(q.figure(PICTURE_SCALE))).decode()


def write_quiz(out: Path, secret: str | None, kinds: Sequence[str], versions: int) -> None:
    """Write NAME.xml. With no `secret`, use NAME-secret.txt, or else make that."""
    if out.suffix != ".xml":
        raise ValueError(f"Moodle imports a file whose name ends in .xml, not {out}.")
    if versions > MOST_VERSIONS:
        raise ValueError(f"A quiz has at most {MOST_VERSIONS:,} versions of each kind.")
    secret, files = choose_secret(secret, out.with_name(f"{out.stem}-secret.txt"))
    # Each kind has seeds of its own, or the feedback on one would help with another.
    categories = {
        TITLES[kind]: class_questions([f"Quiz {kind} {n}" for n in range(versions)], secret, kind)
        for kind in kinds
    }
    out.parent.mkdir(parents=True, exist_ok=True)
    parts = {"menus": menus_with_causes, "percentages": percentages, "picture": picture}
    quiz = render("quiz.xml", name=out.stem, categories=categories, **parts)
    write_files(files | {out: quiz})
    print(f"Wrote {out}, with {versions} versions each of: {', '.join(categories)}.")
    print("Import it into Moodle's question bank. It holds the answers, so do not hand it out.")
