"""The checker on the corpus in a real kernel, beside starting a Python that imports NetworkX.

Run from the top of the checkout: python -m benchmarks.checker
"""

import subprocess
import sys
from statistics import median
from time import perf_counter
from timeit import repeat

from tests.course import checking, corpus, real_kernel


def main():
    bare = [sys.executable, "-c", "import networkx"]
    floor = median(repeat(lambda: subprocess.run(bare, check=True), number=1, repeat=9))
    print(f"Python with NetworkX starts in {floor:.2f} s")
    groups = {"correct": [], "faulty": []}
    with real_kernel() as kernel:
        for name, expected, _, source in corpus():
            kernel.afresh("")
            began = perf_counter()
            found = kernel.run(checking(name, source), "r.mistake or 'pass'")
            row = perf_counter() - began, found == "pass", found == expected
            groups["correct" if expected == "pass" else "faulty"].append(row)
    for group, rows in groups.items():
        laps, passes, named = zip(*rows, strict=True)
        print(f"{len(rows)} {group}: {sum(passes)} pass, {sum(named)} as labelled")
        print(
            f"  median {median(laps):.2f} s ({median(laps) / floor:.1f}), worst {max(laps):.1f} s"
        )


if __name__ == "__main__":
    main()
