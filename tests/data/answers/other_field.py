"""Its entries hold a number that is neither G nor F, and no priority."""

EXERCISE = "maze_astar"


class Square:
    def __init__(self, floor, at, before):
        self.floor, self.at, self.before = floor, at, before
        self.walked = before.walked + 1 if before else 0
        self.left = at[0] + at[1] - 2


def answer(maze):
    fringe, met = [Square(1, (maze.rows, maze.cols), None)], {(maze.rows, maze.cols)}
    while fringe:
        square = min(fringe, key=lambda s: s.walked + s.left)
        fringe.remove(square)
        if square.at == (1, 1):
            cells = []
            while square:
                cells.insert(0, square.at)
                square = square.before
            return cells
        for at in maze[square.at]:
            if at not in met:  # fault
                met.add(at)
                fringe.append(Square(1, at, square))
    return None
