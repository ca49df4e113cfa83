// Paint layers on a canvas, as painter.py does with matplotlib. scene/layers.py defines a layer.
//
// A camera turns a scene's point into the canvas's: (left + x * scale, top + y * scale).
// Markers and words are magnified by its `size`, so zooming in makes room between them.
// A `pen` is a canvas's 2D context. A `stage` is what all the layers of one painting share.

const SANS = '"DejaVu Sans", Verdana, sans-serif';
const MONO = '"DejaVu Sans Mono", Menlo, Consolas, monospace';
const SMALLEST_TEXT = 10; // pixels

function paintLayer(pen, layer, items, stage) {
  const { camera, palette } = stage;
  const size = layer.grows ? camera.scale : camera.size;
  Object.assign(pen, {
    globalAlpha: layer.alpha,
    strokeStyle: palette[layer.colour],
    fillStyle: palette[layer.fill],
    lineWidth: layer.size * size,
    lineCap: "round",
    lineJoin: "round",
  });
  pen.setLineDash(layer.dash.map((length) => length * size));
  PAINTERS[layer.kind](pen, layer, items, stage, size);
}

const onCanvas = ({ left, top, scale }, point) => [left + point[0] * scale, top + point[1] * scale];

function inView(camera, [x, y], margin) {
  return x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;
}

function paintLines(pen, layer, lines, { camera: { left, top, scale } }) {
  // A canvas is far quicker with many short paths than with one long one.
  const batch = layer.fill ? 1 : 100;
  for (let first = 0; first < lines.length; first += batch) {
    pen.beginPath();
    for (const line of lines.slice(first, first + batch)) {
      line.forEach((point, i) => pen[i ? "lineTo" : "moveTo"](left + point[0] * scale, top + point[1] * scale));
    }
    if (layer.fill) pen.fill();
    pen.stroke();
  }
}

function paintStamps(pen, layer, items, { camera }, size) {
  const outline = new Path2D();
  for (const [x, y] of layer.shape) outline.lineTo(x * size, y * size);
  outline.closePath();
  const base = pen.getTransform();
  for (const item of items) {
    const [x, y] = onCanvas(camera, item);
    if (!inView(camera, [x, y], 100 * size)) continue;
    const angle = item.length > 2 ? Math.atan2(item[3] - item[1], item[2] - item[0]) : 0;
    const [cos, sin] = [base.a * Math.cos(angle), base.a * Math.sin(angle)];
    pen.setTransform(cos, sin, -sin, cos, base.a * x, base.a * y);
    if (layer.fill) pen.fill(outline);
    if (layer.colour) pen.stroke(outline);
  }
  pen.setTransform(base);
}

// One pixel a cell, scaled up: the cells of a 200 x 200 maze take a millisecond or two this way.
function paintCells(pen, layer, centres, { camera, palette, scene }) {
  const [margin, unit, rows, cols] = scene.grid;
  const image = new ImageData(cols, rows);
  const pixels = new DataView(image.data.buffer);
  const colour = parseInt(`${palette[layer.fill].slice(1)}ff`, 16);
  for (const point of centres) {
    pixels.setUint32(4 * (Math.floor((point[1] - margin) / unit) * cols + Math.floor((point[0] - margin) / unit)), colour);
  }
  scene.pixels ??= Object.assign(element("canvas"), { width: cols, height: rows });
  scene.pixels.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
  const side = unit * camera.scale;
  pen.imageSmoothingEnabled = side < 1;
  pen.drawImage(scene.pixels, ...onCanvas(camera, [margin, margin]), cols * side, rows * side);
}

// A box is its centre, and half its width and height.
const overlap = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];
const past = (offset, half) => Math.max(Math.abs(offset) - half, 0);
const gapTo = (box, point) => Math.sqrt(past(point[0] - box[0], box[2]) ** 2 + past(point[1] - box[1], box[3]) ** 2);
const fits = (camera, [x, y, across, down]) => Math.min(x, camera.width - x) >= across - 1 && Math.min(y, camera.height - y) >= down;

function crosses([tail, head], box) {
  const [dx, dy] = [(head[0] - tail[0]) / 2, (head[1] - tail[1]) / 2];
  const line = [tail[0] + dx, tail[1] + dy, Math.abs(dx), Math.abs(dy)];
  const aside = Math.abs(dx * (line[1] - box[1]) - dy * (line[0] - box[0]));
  return overlap(line, box) && aside < box[2] * line[3] + box[3] * line[2];
}

// Half the width and half the height of a text, and the height of its letters. This sets the font.
function measure(pen, layer, text, size) {
  const [height, lines] = [Math.max(layer.size * size, SMALLEST_TEXT), text.split("\n")];
  const style = { bold: "bold", italic: "italic" }[layer.font] ?? "";
  pen.font = `${style} ${height}px ${layer.font === "mono" ? MONO : SANS}`;
  return [Math.max(...lines.map((line) => pen.measureText(line).width)) / 2, 0.6 * height * lines.length, height];
}

// Text never shrinks below SMALLEST_TEXT, so a small picture may have no room for some words. One
// is left out if the edge would cut it, or if it would cover a marker, a leader line or a box in
// `taken`. Bold words are names, for which names.js has found room. Words that are not centred,
// which are a map's credit and a cell's label, are always written too.
function paintWords(pen, layer, words, { camera, palette, markers, taken, leaders }, size) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 1.4 * size });
  pen.setLineDash([size, 2.6 * size]);
  const points = [...markers.values()];
  for (const [point, text, offset, leader] of words) {
    const [left, top] = onCanvas(camera, point);
    if (!inView(camera, [left, top], 150)) continue;
    const [across, down, height] = measure(pen, layer, text, size);
    const x = left + offset[0] * size + across * { left: 1, center: 0, right: -1 }[layer.align];
    const y = top + offset[1] * size;
    const box = [x, y, across + 1, down - 0.12 * height];
    const covers = () =>
      taken.some((other) => overlap(box, other)) || points.some((at) => gapTo(box, at) < 6) || leaders.some((line) => crosses(line, box));
    if (layer.align === "center" && layer.font !== "bold" && (!fits(camera, box) || covers())) continue;
    taken.push(box);
    if (leader) leaders.push([[left, top], [left + leader[0] * size, top + leader[1] * size]]);
    Object.assign(pen, { fillStyle: palette[layer.fill], globalAlpha: layer.alpha });
    if (layer.fill) pen.fillRect(x - across - 1.5, y - down, 2 * across + 3, 2 * down);
    Object.assign(pen, { fillStyle: palette[layer.colour], globalAlpha: 1 });
    text.split("\n").forEach((line, i) => pen.fillText(line, x, y - down + height * (1.2 * i + 0.66)));
    if (leader) paintLines(pen, {}, leaders.slice(-1), { camera: { left: 0, top: 0, scale: 1 } });
  }
}

const PAINTERS = { lines: paintLines, stamps: paintStamps, cells: paintCells, words: paintWords };

// What no word may cover: a map's markers and, among streets, each leg of the route.
function obstacles({ scene, route }, camera) {
  const shown = (points) => points.map((point) => onCanvas(camera, point));
  const markers = new Map(); // by node, for those in view
  shown(scene.radius ? scene.at : []).forEach((point, node) => inView(camera, point, 0) && markers.set(node, point));
  const taken = shown(scene.kind === "streets" ? route : []).map(([x, y], i, points) => {
    const [x2, y2] = points[i + 1] ?? [x, y];
    return [(x + x2) / 2, (y + y2) / 2, Math.abs(x - x2) / 2 + 3, Math.abs(y - y2) / 2 + 3];
  });
  return { markers, taken, leaders: [] };
}
