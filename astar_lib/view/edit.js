// Turn clicks, drags and keys on a picture into messages for Python.

function pointOf(event, picture, film) {
  const box = picture.getBoundingClientRect();
  const scale = film.width / box.width;
  return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
}

// The node nearest a click, if one is near enough to have been meant.
function nodeAt([x, y], film) {
  let [nearest, gap] = [null, film.kind === "cells" ? film.unit * 0.71 : 45];
  film.at.forEach(([nodeX, nodeY], node) => {
    const distance = Math.hypot(nodeX - x, nodeY - y);
    if (distance < gap) [nearest, gap] = [node, distance];
  });
  return nearest;
}

function makeEditable(panel, model) {
  const { picture } = panel;
  const cursor = element("div", "astar-cursor", picture);
  const where = element("div", "astar-spoken", picture);
  where.setAttribute("aria-live", "polite");
  picture.setAttribute("role", "application");
  let [cell, dragging, pending, sentAt] = [[1, 1], false, [], null];

  // One message at a time: cells drawn meanwhile go together, so a drag never builds a backlog.
  const flush = () => {
    if (!pending.length || (sentAt !== null && performance.now() - sentAt < 2000)) return;
    model.send({ cells: pending });
    [pending, sentAt] = [[], performance.now()];
  };
  model.on("msg:custom", () => {
    sentAt = null;
    flush();
  });
  const moveTo = (row, col) => {
    const { grid, unit, width, height } = panel.film;
    cell = [Math.min(Math.max(row, 1), grid.rows), Math.min(Math.max(col, 1), grid.cols)];
    cursor.style.left = `${(100 * (grid.margin + (cell[1] - 1) * unit)) / width}%`;
    cursor.style.top = `${(100 * (grid.margin + (cell[0] - 1) * unit)) / height}%`;
    cursor.style.width = `${(100 * unit) / width}%`;
  };
  const under = (event) => {
    const { grid, unit } = panel.film;
    const point = pointOf(event, picture, panel.film);
    return point.map((value) => Math.floor((value - grid.margin) / unit) + 1).reverse();
  };
  const apply = (begins) => pending.push([...cell, begins]);

  picture.onfocus = () => moveTo(...cell);
  picture.onpointerdown = (event) => {
    const target = under(event);
    moveTo(...target);
    if (event.button || String(target) !== String(cell)) return;
    dragging = true;
    picture.setPointerCapture(event.pointerId);
    apply(true);
    flush();
  };
  picture.onpointermove = (event) => {
    if (!dragging) return;
    // A quick drag skips cells between two events, and a wall must have no gaps.
    const [from, to] = [cell, under(event)];
    const strides = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let i = 1; i <= strides; i++) {
      moveTo(...from.map((value, axis) => Math.round(value + ((to[axis] - value) * i) / strides)));
      apply(false);
    }
    flush();
  };
  picture.onpointerup = picture.onpointercancel = () => (dragging = false);
  picture.onkeydown = (event) => {
    const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    if (event.key in moves) {
      moveTo(cell[0] + moves[event.key][0], cell[1] + moves[event.key][1]);
      where.textContent = `row ${cell[0]}, column ${cell[1]}`;
    } else if ((event.key === "Enter" && !event.shiftKey) || event.key === " ") {
      apply(true);
      flush();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
}
