"""Show that the pinned packages install, with no compiler, on every machine that we support.

With --update, first write constraints.txt afresh: the newest of all that requirements.txt allows.
It needs the network, and uv, from `pip install -e .[lint]`.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from start import NEWEST, OLDEST, wheels_only  # noqa: E402

# Python's name for each platform, and uv's.
PLATFORMS = {
    "win-amd64": "x86_64-pc-windows-msvc",
    "win-arm64": "aarch64-pc-windows-msvc",
    "macosx-x86_64": "x86_64-apple-darwin",
    "macosx-arm64": "aarch64-apple-darwin",
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
}
HEADER = "# Written by `python scripts/pins.py --update`. This installs nothing: it only pins.\n"


def resolve(python: tuple[int, int], *arguments: str) -> list[str]:
    """The lines of a full list of pins, or none if there is no such list. uv then says why."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header"]
    command += ["--no-annotate", "--python-version={}.{}".format(*python), *arguments]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
    return [line for line in done.stdout.splitlines() if "==" in line]


def update() -> None:
    file = ROOT / "scripts/constraints.txt"
    before = file.read_text()
    file.write_text(HEADER)
    tools = ["pyproject.toml", "--extra=test", "--extra=lint", "--extra=site", "--extra=browsers"]
    if pins := resolve(OLDEST, "--universal", "requirements.txt", *tools):
        file.write_text(HEADER + "\n".join(pins) + "\n")
    else:
        file.write_text(before)
        sys.exit("Those requirements cannot be met together.")


def fault(pins: list[str]) -> str | None:
    if not pins:
        return "does not resolve"
    lines = (ROOT / "scripts/constraints.txt").read_text().splitlines()
    if loose := set(pins) - {line.split(" ;")[0] for line in lines}:
        return f"not pinned: {', '.join(sorted(loose))}"
    return None


def show() -> bool:
    all_well = True
    pythons = [(3, minor) for minor in range(OLDEST[1], NEWEST[1] + 1)]
    for platform, python in product(PLATFORMS, pythons):
        target = [f"--python-platform={PLATFORMS[platform]}", *wheels_only(platform, python)]
        course = resolve(python, *target, "requirements.txt")
        tests = resolve(python, *target, "requirements.txt", "pyproject.toml", "--extra=test")
        problem = fault(course) or fault(tests)
        verdict = problem or f"{len(course)} packages, {len(tests)} with the test tools"
        print(f"{platform:14} 3.{python[1]}  {verdict}", flush=True)
        all_well = all_well and not problem
    return all_well


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        update()
    sys.exit(0 if show() else 1)
