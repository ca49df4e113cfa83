"""The course's exercises. Each has `.check(answer)`, `.hint()` and `.solution()`."""

from . import answers, designs, diagnosis, given, pieces
from .exercise import Exercise, progress
from .searches import MazeExercise, SearchExercise

__all__ = ["given", "progress"]

warm_up = Exercise("warm_up", answers.warm_up)

route = Exercise("route", pieces.rebuild_route)
dijkstra = SearchExercise("dijkstra", diagnosis.DIJKSTRA)

f_values = Exercise("f_values", answers.f_values)

distances = Exercise("distances", answers.distances)
heuristic = Exercise("heuristic", pieces.heuristic)
f_score = Exercise("f_score", pieces.f_score)
astar = SearchExercise("astar", diagnosis.ASTAR)
trip = Exercise("trip", answers.trip)
saving = Exercise("saving", answers.saving)

neighbours = Exercise("neighbours", pieces.neighbours)
manhattan = Exercise("manhattan", pieces.manhattan_distance)
forward_route = Exercise("forward_route", pieces.forward_route)
maze_astar = MazeExercise("maze_astar")

bfs = SearchExercise("bfs", diagnosis.BFS)
greedy_trap = Exercise("greedy_trap", designs.greedy_trap)

classify = Exercise("classify", answers.classify)
overestimate = Exercise("overestimate", designs.overestimate)
mud = Exercise("mud", designs.mud)

travel_time = Exercise("travel_time", designs.travel_time)

repair_1 = SearchExercise("repair_1", diagnosis.ASTAR)
repair_2 = SearchExercise("repair_2", diagnosis.ASTAR)
repair_3 = SearchExercise("repair_3", diagnosis.ASTAR)
repair_4 = SearchExercise("repair_4", diagnosis.ASTAR)
break_hasty = Exercise("break_hasty", designs.break_hasty)
break_stubborn = Exercise("break_stubborn", designs.break_stubborn)
