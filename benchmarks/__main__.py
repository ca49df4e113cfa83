"""Time every public call, widget and command, beside the released version and a peer."""

import compileall
import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path

from . import calls, commands, marking, site, widgets
from .timing import HEADER, ROOT, unpack

RELEASED = "778c6aa"
GROUPS = {
    "searches": calls.searches,
    "maps": calls.maps,
    "pictures": calls.pictures,
    "checks": calls.checks,
    "widgets": widgets.run,
    "commands": commands.run,
    "marking": marking.run,
    "site": site.run,
}


def main():
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--against", default=RELEASED, metavar="COMMIT")
    parser.add_argument("--seed", type=int, default=1, help="for the mazes and the maps")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ASTAR_PROGRESS"] = scratch
        libraries = ROOT, unpack(options.against, Path(scratch))
        for library in libraries:  # as a user's first import would
            compileall.compile_dir(library / "astar_lib", quiet=1)
        for group in options.only:
            print(f"\n## {group.capitalize()}\n\n{HEADER}")
            GROUPS[group](libraries, options.seed)


if __name__ == "__main__":
    main()
