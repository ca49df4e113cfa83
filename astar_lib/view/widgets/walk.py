"""An agent walks a route that the learner supplies, as far as the route is possible."""

from collections.abc import Iterable
from itertools import pairwise

from ...nodes import Node
from ...problem import GraphLike, as_graph
from ...routes import as_list, obstacle
from ..evidence import fault_layers
from ..narration import plural
from ..scene.frames import Frames
from ..scene.grid_scene import agent_layers, footprint_layers
from ..scene.map_scene import lay_out
from .stepper import Stepper


def walk(
    graph: GraphLike, route: Iterable[Node] | None, goal: Node = None, *, ending: str = ""
) -> Stepper:
    """Watch an agent follow a route. It stops at the first impossible step, and says why.

    An `ending` takes the place of the last sentence.
    """
    graph, nodes = as_graph(graph), [] if route is None else as_list(route)
    scene = lay_out(graph)
    frames = Frames(scene, "Your route", goal=goal)
    if not nodes or nodes[0] not in graph:
        problem = f"it begins at {nodes[0]!r}, which is not on the map" if nodes else "it is empty"
        frames.add({}, says=ending or f"There is no route to walk: {problem}.")
        return Stepper([frames])

    def name(node: Node) -> str:
        return scene.names[scene.index[node]] if node in graph else str(node)

    frames.start, frames.extras = nodes[0], footprint_layers(scene) + agent_layers(scene, since=0)
    frames.says = [f"The agent stands at {name(nodes[0])}."]
    outcome = "That is the end of the route, and every step was possible."
    if goal not in (None, nodes[-1]):
        outcome += f" But the goal is {name(goal)}."
    for here, there in pairwise(nodes):
        if reason := obstacle(graph, here, there):
            outcome = f"It stops here: {reason}."
            if there in graph:
                frames.extras += fault_layers(scene, here, there, since=frames.last)
            break
        frames.says.append(f"The agent steps from {name(here)} to {name(there)}.")
    frames.routes = list(range(frames.last + 1))
    frames.trail = [(scene.index[nodes[step]], step - 1) for step in frames.routes]
    frames.says[-1] += f" {ending or outcome}"
    frames.result = plural(frames.last, "step")
    if frames.last + 1 < len(nodes):
        frames.result = f"stuck after {frames.result}"
    return Stepper([frames], frame=None)
