"""How often the checker is right: its verdicts, the mistakes it names and the lines it blames.

Run from the top of the checkout: python -m benchmarks.checker
All the answers are model-written and model-labelled, and the checker was developed with them.
"""

import re
from argparse import ArgumentParser
from collections import Counter
from statistics import median

from astar_lib.exercises.course import EXERCISES
from tests.support.course import corpus, defined, function_for
from tests.support.slips import compiles, indentation_slips, missing_lines, slips

FOLDERS = "tests/data/corpus", "tests/data/more_answers"
# Each pattern is tried on every line, and each match makes one answer.
CHANGES = [
    (r" \+ (heuristic|my_manhattan|h)\([^()]*\)", ""),
    (r" \+ (heuristic|my_manhattan|h)\(", r" + 2 * \1("),
    (r" \+ (heuristic|my_manhattan|h)\(", r" - \1("),
    (r"heuristic\((\w+), goal\)", r"heuristic(goal, \1)"),
    (r"heuristic\((\w+), goal\)", r"heuristic(\1)"),
    (r"heuristic\((?!start)\w+, goal\)", "heuristic(start, goal)"),
    (r" \+ h\b(?![\[(])", ""),
    (r"[\w.]+(\[[^\]]+\])*\[\"weight\"\]", "1"),
    (r"\[\"weight\"\]", ""),
    (r"\[\"weight\"\]", '["length"]'),
    (r"= \w+\[\w+\] \+ ", "= "),
    (r" < ", " > "),
    (r" or \w+ < \w+\[\w+\]", ""),
    (r" not in ", " in "),
    (r" == goal", " != goal"),
    (r"\[::-1\]", ""),
    (r"(heapq\.)?heappop\((\w+)\)", r"\2.pop()"),
    (r"(heapq\.)?heappush\((\w+), (.*)\)$", r"\2.append(\3)"),
    (r"\((\w+), (\w+)\)\)$", r"(\2, \1))"),
    (r"\bmin\(", "max("),
    (r"popleft\(\)|pop\(0\)", "pop()"),
    (r"float\(\"inf\"\)|math\.inf", "999"),
    (r"^( {8,})(\w+)\[(\w+)\] = (\w+)$", r"\1\2.setdefault(\3, \4)"),
    (r"^( {8,})(\w+)\[(\w+)\] = (\w+)$", r"\1\2[\4] = \3"),
    (r"return None$", "return []"),
]


def mutants(source):
    """Each changed line's number, with the source that results."""
    lines, seen = source.splitlines(), {source}
    for number, line in enumerate(lines, 1):
        for pattern, replacement in CHANGES:
            changed = re.sub(pattern, replacement, line, count=1)
            text = "\n".join([*lines[: number - 1], changed, *lines[number:]]) + "\n"
            if changed != line and text not in seen and not line.startswith("#") and compiles(text):
                seen.add(text)
                yield number, text


def mutants_of_other_styles():
    right = [(name, source) for name, label, _, source in corpus(FOLDERS[1]) if label == "pass"]
    return [(name, *mutant) for name, source in right for mutant in mutants(source)]


def examined(name, source):
    """The check's report, and the finding behind it."""
    return EXERCISES[name].observe(defined(source, function_for(name)), None)


def print_verdicts(every):
    print("| answers | right ones that pass | wrong ones that fail | mistakes named as labelled |")
    print("|---|--:|--:|--:|")
    messages = []
    for folder in FOLDERS:
        right, wrong, named = [], [], []
        for name, label, _, source in list(corpus(folder))[::every]:
            report = EXERCISES[name].assess(defined(source, function_for(name)))
            (right if label == "pass" else wrong).append(report.passed == (label == "pass"))
            named += [] if label in ("pass", "wrong") else [report.mistake == label]
            messages += [] if report else [report.message]
        counts = " | ".join(f"{sum(marks)} of {len(marks)}" for marks in (right, wrong, named))
        print(f"| `{folder}` | {counts} |", flush=True)
    first = median(len(message.splitlines()[0].split()) for message in messages)
    whole = median(len(message.split()) for message in messages)
    print(f"\nMedian words in a failing report: {first:g} in its opening, {whole:g} in all.\n")


def outcome(name, line, source):
    """Where the check points, for an answer with a slip on this line."""
    report, finding = examined(name, source)
    if report:
        return "passes"
    if finding and finding.blame:
        # A missing line is said to belong after the line above it.
        gap = line - finding.blame.place.line
        is_there = gap == 0 or (gap == 1 and finding.blame.kind == "addition")
        return "blamed" if is_there else "another"
    snapshots = finding and finding.trial.snapshots
    return "shown" if snapshots and snapshots[finding.moment].place.line == line else "neither"


def print_lines(every):
    print("| one slip | fail | that line blamed | another blamed | no blame, opens on it |")
    print("|---|--:|--:|--:|--:|")
    for title, answers in {
        "in the lessons' answers": slips,
        "of indentation, in those": indentation_slips,
        "a line missing from those": missing_lines,
        "in right answers of other styles": mutants_of_other_styles,
    }.items():
        found = Counter(outcome(*answer) for answer in list(answers())[::every])
        counts = found.total() - found["passes"], found["blamed"], found["another"], found["shown"]
        print(f"| {title} | {' | '.join(map(str, counts))} |", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m benchmarks.checker", description=__doc__)
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="try only each Nth answer"
    )
    every = parser.parse_args().every
    print_verdicts(every)
    print_lines(every)
