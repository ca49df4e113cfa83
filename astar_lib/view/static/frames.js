// Read one frame of a panel, as the class Frame does in scene/frames.py.
// widgets/stepper.py joins the scripts in this folder into one module.

const NOBODY = -1;
const UNREACHED = ["unreached", NOBODY, "", 0]; // state, parent, figure, and whether that is wrong

class Frame {
  constructor(panel, number) {
    const { scene, trail } = panel;
    const at = panel.positions[number] ?? scene.at;
    const latest = new Array(scene.names.length);
    for (const change of panel.changes) if (change[1] <= number) latest[change[0]] = change;
    const nodes = at.length ? at.map((_, node) => node) : Object.keys(at).map(Number);
    Object.assign(this, { panel, scene, number, at, latest, nodes });

    this.inState = { unreached: [], open: [], closed: [], current: [], replaced: [] };
    for (const node of nodes) this.inState[this.stateOf(node)].push(at[node]);
    // A tree may show only the last part of the route.
    const route = [];
    for (let step = panel.routes[number], later; at[trail[step]?.[0]]; step = trail[step][1]) {
      const [node] = trail[step];
      route.push(...this.bend(node, later).toReversed(), at[node]);
      later = node;
    }
    this.route = route.reverse();
  }

  bend(tail, head) {
    return this.scene.bends[tail]?.[head] ?? [];
  }

  look(node) {
    return this.latest[node]?.slice(2) ?? UNREACHED;
  }

  stateOf(node) {
    const change = this.latest[node];
    const taken = change?.[6]; // See LookChange in frames.py.
    if (taken && taken <= this.number) return taken === this.number ? "current" : "closed";
    return change?.[2] ?? "unreached";
  }

  // The items of a layer that changes. An agent that is on its way has `walked` a share of the route.
  part(name, walked = 1) {
    const { panel, scene, at, nodes, route, labels } = this; // A map gets `labels` from names.js.
    const links = () => nodes.map((node) => [this.look(node)[1], node]).filter(([parent]) => at[parent]);
    const gone = walked * (route.length - 1);
    switch (name) {
      case "links":
        return links().map(([a, b]) => [at[a], ...this.bend(a, b), at[b]]);
      case "arrows":
        return links().map(([a, b]) => [...at[b], ...at[a]]);
      case "route":
        return [route];
      case "strides":
        return route.slice(0, Math.round(gone)).map((point, i) => [...point, ...route[i + 1]]);
      case "agent": {
        const [from, to] = [route[Math.floor(gone)], route[Math.ceil(gone)]];
        return from ? [from.map((value, axis) => value + (to[axis] - value) * (gone % 1))] : [];
      }
      case "start":
      case "goal":
        return [at[panel[name]]].filter(Boolean);
      case "names":
        if (labels) return [...labels.values()].map((label) => label.word);
        return nodes.map((node) => [at[node], scene.names[node], [0, scene.inside ? -7 : 0], null]);
      case "figures":
      case "wrong":
        return nodes.flatMap((node) => {
          const [, , figure, wrong] = this.look(node);
          const [text, offset] = [figure || panel.blank, labels?.get(node)?.figureAt ?? scene.inside];
          return text && offset && (scene.figure_width || !labels) && Boolean(wrong) === (name === "wrong") ? [[at[node], text, offset, null]] : [];
        });
    }
    return this.inState[name];
  }
}
