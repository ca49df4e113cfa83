// Paint one step of a film on a canvas. Python has decided every position, word and colour.
// stepper.py joins the .js files in this folder into one module.

function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent?.append(made);
  return made;
}

// Look up each node's latest entry and state, and the route to show.
function frameAt(film, step) {
  const latest = new Int32Array(film.at.length).fill(-1);
  for (let i = 0; i < film.nodes.length && film.joined[i] <= step; i++) latest[film.nodes[i]] = i;
  const taken = step ? film.taken[step - 1] : film.walking && film.nodes.length ? 0 : null;
  const current = taken === null ? -1 : film.nodes[taken];
  const last = step === film.taken.length;
  const trail = [];
  for (let i = taken; i !== null && !last; i = film.parents[i]) trail.push(film.nodes[i]);
  const stateOf = (node) => {
    if (film.walking || latest[node] < 0) return "unreached";
    if (node === current) return "current";
    return film.left[latest[node]] > step ? "open" : "closed";
  };
  const parentOf = (node) => {
    const entry = film.walking || latest[node] < 0 ? null : film.parents[latest[node]];
    return entry === null ? null : film.at[film.nodes[entry]];
  };
  return { latest, last, stateOf, parentOf, route: last ? film.route : trail.reverse() };
}

function stroke(pen, lines, colour, width, dash = []) {
  pen.beginPath();
  for (const line of lines) line.forEach(([x, y], i) => (i ? pen.lineTo(x, y) : pen.moveTo(x, y)));
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

function dot(pen, [x, y], radius, colour, edge = 0, ink = null, square = false) {
  pen.fillStyle = colour;
  if (radius < 2 && !edge) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  if (square) pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  if (!edge) return;
  Object.assign(pen, { strokeStyle: ink, lineWidth: edge });
  pen.stroke();
}

// A shape given along and across the way from one point to another, in units of `size`.
function towards([x, y], [toX, toY], size, shape) {
  const scale = size / (Math.hypot(toX - x, toY - y) || 1);
  const [dx, dy] = [(toX - x) * scale, (toY - y) * scale];
  return shape.map(([along, across]) => [x + dx * along - dy * across, y + dy * along + dx * across]);
}

function paintRoute(pen, film, route, palette) {
  const width = { cells: Math.max(2, film.unit * 0.3), places: 8, streets: 3.5 }[film.kind];
  const walked = film.kind === "cells" && film.unit >= 12;
  pen.globalAlpha = film.font ? 0.3 : walked || film.kind === "places" ? 0.6 : 0.9;
  stroke(pen, [route.map((node) => film.at[node])], palette.route, width);
  pen.globalAlpha = 1;
}

function paintPlaces(pen, film, frame, palette) {
  const named = film.kind === "places";
  const links = film.at.map((at, node) => [at, frame.parentOf(node)]).filter(([, up]) => up);
  stroke(pen, links, palette.parent, named ? 2 : 0.9);
  if (named) paintRoute(pen, film, frame.route, palette);
  const looks = {
    unreached: [named ? film.unit * 0.7 : 0, named ? 1 : 0],
    closed: [named ? film.unit : film.unit * 1.3, named ? 1.2 : 0],
    open: [Math.max(film.unit, 2.5), named ? 1.2 : 0.6],
    current: [Math.max(film.unit * 1.4, 5), named ? 2.5 : 1.5],
  };
  for (const [state, [radius, edge]] of Object.entries(looks)) {
    film.at.forEach((at, node) => {
      if (!radius || frame.stateOf(node) !== state) return;
      dot(pen, at, radius, palette[state], edge, palette.ink, state === "open");
    });
  }
  if (!named) paintRoute(pen, film, frame.route, palette);
}

// One pixel a cell, scaled up: a frame of a 200 x 200 maze takes a few milliseconds this way.
function fillCells(pen, film, frame, palette) {
  const { margin, rows, cols } = film.grid;
  const image = new ImageData(cols, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const packed = {};
  for (const [name, hex] of Object.entries(palette)) {
    const bytes = [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));
    packed[name] = new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
  }
  const fill = (at, colour) => {
    const col = Math.floor((at[0] - margin) / film.unit);
    pixels[Math.floor((at[1] - margin) / film.unit) * cols + col] = packed[colour];
  };
  film.at.forEach((at, node) => fill(at, frame.stateOf(node)));
  for (const at of film.blocked) fill(at, "wall");
  if (film.unit < 4) for (const node of frame.route) fill(film.at[node], "route");
  film.pixels ??= Object.assign(document.createElement("canvas"), { width: cols, height: rows });
  film.pixels.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = film.unit < 1;
  pen.drawImage(film.pixels, margin, margin, cols * film.unit, rows * film.unit);
}

function paintCells(pen, film, frame, palette) {
  const { unit } = film;
  fillCells(pen, film, frame, palette);
  pen.globalAlpha = 0.35;
  for (const at of film.mud) dot(pen, at, unit / 2, palette.mud, 0, null, true);
  pen.globalAlpha = 1;
  if (unit >= 4 || frame.route.length < 2000) paintRoute(pen, film, frame.route, palette);
  if (unit < 8) return;
  const around = (size, shape) => (at) => towards(at, [at[0] + 1, at[1]], size, shape);
  const square = around(unit * 0.44 - 1, [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]);
  const ripple = around(unit, [[-0.3, 0.34], [-0.1, 0.22], [0.1, 0.34], [0.3, 0.22]]);
  const those = (state) => film.at.filter((_, node) => frame.stateOf(node) === state);
  stroke(pen, those("open").map(square), palette.ink, 0.8, [3, 2]);
  stroke(pen, those("current").map(square), palette.ink, 2);
  stroke(pen, film.mud.map(ripple), palette.mud, 1);
  if (unit < 16) return;
  const underfoot = new Set(frame.last ? frame.route : []);
  const arrows = [];
  Object.assign(pen, { font: `${film.font}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  film.at.forEach((at, node) => {
    const up = underfoot.has(node) ? null : frame.parentOf(node);
    if (up) arrows.push(towards(at, up, unit, [[0.36, 0.09], [0.47, 0], [0.36, -0.09]]));
    const entry = frame.latest[node];
    pen.fillStyle = entry < 0 ? palette.faint : palette.ink;
    if (film.font) pen.fillText(entry < 0 ? film.unreached : film.figures[entry], ...at);
  });
  stroke(pen, arrows, palette.parent, Math.min(2.2, unit / 16));
}

// The agent, `share` of the way along the route, and the footprints behind it.
function paintAgent(pen, film, route, share, palette) {
  const { unit } = film;
  const gone = share * (route.length - 1);
  const from = film.at[route[Math.floor(gone)]];
  const to = film.at[route[Math.ceil(gone)]];
  const prints = [];
  for (let i = 0; i + 0.6 < gone && unit >= 12; i++) {
    const way = [film.at[route[i]], film.at[route[i + 1]]];
    const stride = Math.hypot(way[1][0] - way[0][0], way[1][1] - way[0][1]);
    prints.push(towards(...way, stride, [[0.36, -0.07], [0.45, -0.07]]));
    prints.push(towards(...way, stride, [[0.55, 0.07], [0.64, 0.07]]));
  }
  stroke(pen, prints, palette.ink, Math.max(1.6, unit * 0.07));
  const radius = film.font ? unit * 0.15 : Math.max(5, unit * 0.3);
  const x = from[0] + (to[0] - from[0]) * (gone % 1);
  const y = from[1] + (to[1] - from[1]) * (gone % 1) + (film.font ? unit * 0.28 : 0);
  dot(pen, [x, y], radius, palette.route, 1.5, palette.unreached);
  for (const side of [-1, 1]) {
    dot(pen, [x + side * radius * 0.36, y - radius * 0.15], radius * 0.2, palette.unreached);
  }
}

function paintFault(pen, film, palette) {
  const [a, b] = film.fault.map((node) => film.at[node]);
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  stroke(pen, [[a, b]], palette.fault, 3, [2, 6]);
  const cross = [[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]].map((arm) => towards(middle, b, 8, arm));
  stroke(pen, cross, palette.unreached, 8);
  stroke(pen, cross, palette.fault, 4.5);
}

function paintFrame(canvas, film, frame, palette, share) {
  const pen = canvas.getContext("2d");
  pen.setTransform(canvas.width / film.width, 0, 0, canvas.height / film.height, 0, 0);
  pen.clearRect(0, 0, film.width, film.height);
  (film.kind === "cells" ? paintCells : paintPlaces)(pen, film, frame, palette);
  for (const outline of film.signs) {
    stroke(pen, [[...outline, outline[0]]], palette.unreached, 2.5);
    pen.fillStyle = palette.ink;
    pen.fill();
  }
  const walks = film.walking || (frame.last && film.kind === "cells");
  if (walks && frame.route.length && share !== null) paintAgent(pen, film, frame.route, share, palette);
  if (frame.last && film.fault.length) paintFault(pen, film, palette);
}
