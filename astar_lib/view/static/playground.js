// Turn clicks, drags, touches and keys on the playground's grid into messages for Python.

const PAN = 5; // that tool's place in playground.py's DRAWING_TOOLS

function extend(view) {
  const { model, root } = view;
  if (!model.send) return; // A saved page has no Python to search again.
  const { picture } = view.panels[0];
  const { box, canvas } = picture;
  const [margin, unit, rows, cols] = picture.panel.scene.grid;
  const cursor = element("div", "astar-cursor", box);
  const where = element("div", "astar-spoken", box);
  where.setAttribute("aria-live", "polite");
  box.setAttribute("role", "application");
  root.classList.add("astar-playground");
  picture.follows = false; // The grid must not move while it is drawn on.
  view.message.dataset.longest = view.data.longest; // A banner that grew would move the grid.

  // Only one message is in flight. Cells drawn meanwhile go together, so no backlog builds up.
  let [pending, inFlight] = [[], 0];
  function send(button) {
    if (!button && (inFlight || !pending.length)) return;
    model.send({ cells: pending.splice(0), button });
    inFlight = setTimeout(onReply, 2000); // in case the reply never comes
  }
  function onReply() {
    clearTimeout(inFlight);
    inFlight = 0;
    send();
  }
  model.on("msg:custom", onReply);
  for (const name of ["Undo", "Clear"]) button(view.banner, name, name, () => send(name)).className = "astar-live";

  const cornerOf = ([row, col]) => onCanvas(picture.camera, [col, row].map((n) => margin + (n - 1) * unit));
  const cellUnder = (event) => picture.pointOf(event).map((at) => Math.floor((at - margin) / unit) + 1).reverse();
  const onGrid = ([row, col]) => [clamp(row, 1, rows), clamp(col, 1, cols)];
  function isVisible(cell) {
    const half = (unit * picture.camera.scale) / 2;
    return String(cell) === String(onGrid(cell)) && inView(picture.camera, cornerOf(cell).map((at) => at + half), half);
  }

  let cell = [1, 1]; // where the pointer or the keyboard's cursor is
  function placeCursor() {
    cell = onGrid(cell);
    if (!isVisible(cell)) picture.aim(picture.zoom, [cell[1], cell[0]].map((n) => margin + (n - 0.5) * unit));
    const [left, top] = cornerOf(cell);
    Object.assign(cursor.style, { left: `${left}px`, top: `${top}px`, width: `${unit * picture.camera.scale}px` });
  }

  const isPanning = () => model.get("tool") === PAN;
  const showTool = () => root.classList.toggle("astar-panning", isPanning());
  model.on("change:tool", showTool);
  showTool();

  function beginStroke() {
    pending.push([...cell, model.get("tool")]);
    send();
  }

  let drawingPointer = null; // A second finger or a resting palm is ignored.
  const pan = { down: canvas.onpointerdown, move: canvas.onpointermove };
  canvas.onpointerdown = (event) => {
    if (isPanning()) return pan.down(event);
    if (event.button || !event.isPrimary || !isVisible(cellUnder(event))) return;
    [drawingPointer, cell] = [event.pointerId, cellUnder(event)];
    canvas.setPointerCapture(drawingPointer);
    beginStroke();
  };
  canvas.onpointermove = (event) => {
    if (event.pointerId !== drawingPointer) return pan.move(event);
    // A quick drag skips cells between two events, and a wall must have no gaps.
    const [from, to] = [cell, cellUnder(event)];
    const strides = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let i = 1; i <= strides; i++) {
      cell = from.map((value, axis) => Math.round(value + ((to[axis] - value) * i) / strides));
      if (isVisible(cell)) pending.push([...cell, null]);
    }
    send();
  };
  canvas.addEventListener("lostpointercapture", (event) => event.pointerId === drawingPointer && (drawingPointer = null));

  box.onkeydown = (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (move) {
      cell = cell.map((value, axis) => value + move[axis]);
      placeCursor();
      where.textContent = `row ${cell[0]}, column ${cell[1]}`;
    } else if ((event.key === "Enter" && !event.shiftKey) || event.key === " ") {
      placeCursor();
      if (!isPanning()) beginStroke();
    } else if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      send("Undo");
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  box.onkeyup = (event) => ["Tab", "+", "=", "-", "0"].includes(event.key) && placeCursor();
}
