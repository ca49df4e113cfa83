"""A recording's snapshots, each with the syntax of its line. A moment is an index into them."""

from ..run.tracing import Snapshot


class History:
    def __init__(self, snapshots: list[Snapshot]) -> None:
        syntax = {place: place.syntax for place in {snapshot.place for snapshot in snapshots}}
        self.snapshots, self.lines = snapshots, [syntax[snapshot.place] for snapshot in snapshots]
