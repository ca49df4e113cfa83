// Find room for a map's names. scene/labels.py plans them for the map's natural size, but a browser
// may show it smaller, or zoomed in. A name then keeps its place if it can, and moves if it cannot.

// With more nodes in view than these, only the step's own nodes may move far, or get names at all.
const [MOST_ALWAYS_NAMED, MOST_NAMED] = [20, 100];
const [RINGS, DIRECTIONS] = [[1, 16, 32, 56, 90, 130, 180], 24]; // the places round a marker
const NEEDS_LEADER = 17; // pixels from its node
const FIGURE_HEIGHT = 13;
const MOST_TRIES = 12;
// A place costs its distance from the marker, and these.
const [PLANNED_FOR_ANOTHER, PASSES_A_MARKER] = [40, 300];

// The lowest ranks get their names first. Those below 4 are the step's own nodes.
function rankOf(frame, node) {
  const { panel, scene, number } = frame;
  const state = frame.stateOf(node);
  const isEndOrWrong = node === panel.start || node === panel.goal || frame.look(node)[3];
  const isMentioned = state !== "unreached" && panel.says[number].includes(scene.names[node]);
  return [isEndOrWrong, state === "current", isMentioned, state === "open", true].findIndex(Boolean);
}

// A Map from each node that gets a name to its label. Those in `kept` had names before zooming in.
function mapLabels(pen, layer, frame, { camera, markers, taken }, kept) {
  const { scene } = frame;
  const size = Math.max(camera.size, SMALLEST_SIZE);
  const radius = scene.radius * size;
  const isCrowd = markers.size > MOST_NAMED;
  // Among streets, a name that is only a number would hide the search and say nothing.
  const ranked = [...markers.keys()]
    .filter((node) => !isCrowd || isNaN(scene.names[node]))
    .map((node) => [node, kept?.has(node) ? -1 : rankOf(frame, node)])
    .filter(([, rank]) => !isCrowd || rank < 3);

  function planFor(node, withFigure) {
    const [at, [, text = scene.names[node], offset = []] = []] = [markers.get(node), scene.labels[node]];
    const [across, down] = measure(pen, layer, text, size);
    const drop = withFigure && scene.figure_width ? (FIGURE_HEIGHT / 2) * size : 0;
    const half = [Math.max(across, drop && (scene.figure_width / 2) * size), down + drop];
    return { node, at, text, drop, box: [at[0] + offset[0] * size, at[1] + offset[1] * size + drop, ...half] };
  }

  const mustBeNamed = (rank) => rank < 4 || ranked.length <= MOST_ALWAYS_NAMED;

  function place(order, withFigures) {
    const [labels, boxes, leaders] = [new Map(), [...taken], []];
    const plans = order.map(([node]) => planFor(node, withFigures || frame.look(node)[3]));
    plans.forEach(({ node, at, text, drop, box: planned }, turn) => {
      const [[, , across, down], later] = [planned, plans.slice(turn + 1)];
      const others = plans.filter((plan) => plan.node !== node).map((plan) => [...plan.at, radius / 2, radius / 2]);
      const leaderTo = (box) => (gapTo(box, at) > NEEDS_LEADER * size ? [at, at.map((value, axis) => box[axis] + clamp(value - box[axis], -box[axis + 2], box[axis + 2]))] : null);

      function costOf(box) {
        const padded = [box[0], box[1], box[2] + 3 * size, box[3]];
        if (!fits(camera, box) || boxes.some((other) => overlap(padded, other))) return Infinity;
        const leader = leaderTo(box);
        // With no leader line, a name must be nearer to its own marker than to any other.
        const room = leader ? radius : gapTo(box, at) + 4 * size;
        if (others.some((other) => gapTo(box, other) < room) || leaders.some((line) => crosses(line, box))) return Infinity;
        if (!leader) return isCrowd ? Infinity : 0;
        if (boxes.slice(taken.length).some((other) => crosses(leader, other))) return Infinity;
        return PASSES_A_MARKER * others.filter((other) => crosses(leader, other)).length;
      }

      const limit = withFigures ? PASSES_A_MARKER : mustBeNamed(order[turn][1]) ? Infinity : PLANNED_FOR_ANOTHER;
      let [best, lowest] = costOf(planned) ? [null, limit] : [planned, 0];
      for (const ring of RINGS) {
        for (let i = 0; i < DIRECTIONS && ring < lowest; i++) {
          const angle = (2 * Math.PI * i) / DIRECTIONS;
          const along = (part, half) => part * (radius + ring * size) + clamp(part * 1.8, -1, 1) * half;
          const box = [at[0] + along(Math.cos(angle), across), at[1] + along(Math.sin(angle), down), across, down];
          let cost = ring + costOf(box);
          if (cost < lowest && later.some((plan) => overlap(box, plan.box))) cost += PLANNED_FOR_ANOTHER;
          if (cost < lowest) [best, lowest] = [box, cost];
        }
      }
      if (!best) return;
      const [leader, [x, y]] = [leaderTo(best), best];
      const offsetOf = (point) => point && point.map((value, axis) => (value - at[axis]) / camera.size);
      boxes.push(best);
      if (leader) leaders.push(leader);
      const word = [scene.at[node], text, offsetOf([x, y - drop]), offsetOf(leader?.[1])];
      labels.set(node, { word, box: best, figureAt: offsetOf([x, y + down - 2 * drop + 6 * size]) });
    });
    return labels;
  }

  // If every label fits, none moves from step to step. If not, names come before figures.
  const all = scene.figure_width && place(ranked, true);
  if (all.size === ranked.length) return all;
  // A name that finds no room goes first in the next try. If no try suits all, the ranks decide.
  let order = ranked.sort((a, b) => a[1] - b[1]);
  const tries = [];
  while (tries.length < MOST_TRIES) {
    const labels = place(order, false);
    const missed = order.filter(([node, rank]) => mustBeNamed(rank) && !labels.has(node));
    if (!missed.length) return labels;
    tries.push(labels);
    order = [...new Set([...missed, ...order])];
  }
  return tries[0];
}
