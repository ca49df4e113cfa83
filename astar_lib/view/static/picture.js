// One panel's picture: it fits its box, zooms and pans, and names the node under the pointer.
// The other scripts use `element`, `setText`, `button` and `clamp` too.

function element(tag, className, parent, text) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  if (text !== undefined) made.textContent = text;
  parent?.append(made);
  return made;
}

// Writing the same text again would cost a layout, and a screen reader would repeat it.
function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

function button(parent, label, text, action) {
  const made = element("button", "", parent, text);
  made.title = label;
  made.setAttribute("aria-label", label);
  made.onclick = action;
  return made;
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

const SMALLEST_SIZE = 0.87; // Labels shrink with a picture until a road's length is 10 pixels high.

class Picture {
  // The zoom buttons go in `head`, where they cover nothing. `describe` puts a node into words.
  constructor(parent, head, palette, describe) {
    Object.assign(this, { palette, describe });
    this.follows = true; // whether a zoomed picture moves to keep the current node in view
    this.box = element("div", "astar-picture", parent);
    this.box.tabIndex = 0;
    this.box.setAttribute("role", "group");
    this.canvas = element("canvas", "", this.box);
    this.tip = element("div", "astar-tip", this.box);
    const zoom = element("div", "astar-zoom", head);
    button(zoom, "Zoom in", "+", () => this.zoomBy(2));
    button(zoom, "Zoom out", "−", () => this.zoomBy(1 / 2));
    this.listen();
    this.watcher = new ResizeObserver(() => this.measure());
    this.watcher.observe(this.box);
  }

  load(panel) {
    const { width, height, background } = panel.scene;
    const old = this.panel?.scene;
    if (old?.width !== width || old.height !== height) [this.zoom, this.centre] = [1, [0, 0]];
    Object.assign(this, { panel, frame: null });
    this.box.style.aspectRatio = `${width} / ${height}`;
    this.box.style.background = this.palette[background];
    this.aim(this.zoom, this.centre);
  }

  // Measuring makes the browser lay out the page, so it is done only when the box changes size.
  measure() {
    const { box } = this;
    this.room = { width: box.clientWidth, height: box.clientHeight, letters: parseFloat(getComputedStyle(box).fontSize) };
    this.aim(this.zoom, this.centre);
  }

  // Point the camera at a place in the scene, without letting the scene slip out of the box.
  aim(zoom, centre) {
    const { width, height, letters } = this.room ?? {};
    this.camera = null;
    if (!this.panel || !width || !height) return;
    const { scene } = this.panel;
    const smallest = scene.kind === "places" && scene.reach ? SMALLEST_SIZE : 0;
    let fit = Math.min(width / scene.width, height / scene.height);
    // Labels that have stopped shrinking need more of the box: they take about a fifth of a scene.
    fit = clamp(fit - (smallest - fit) / 4, fit / 2, fit);
    const scale = fit * zoom;
    const within = (at, side, room) => (side < room ? side / 2 : clamp(at, room / 2, side - room / 2));
    this.zoom = zoom;
    this.centre = [within(centre[0], scene.width, width / scale), within(centre[1], scene.height, height / scale)];
    const [left, top] = [width / 2 - this.centre[0] * scale, height / 2 - this.centre[1] * scale];
    // A page whose letters have grown for a lecture hall shows fine detail only at a higher zoom.
    const detail = scale / Math.max(1, letters / 14);
    this.camera = { zoom, scale, detail, size: clamp(scale, smallest, Math.max(fit, 1)), left, top, width, height };
    this.box.classList.toggle("astar-zoomed", zoom > 1);
    this.cachedLayers = new Map();
    this.paint();
  }

  isInView(point) {
    return point && this.camera && inView(this.camera, onCanvas(this.camera, point), 0);
  }

  // Zoom about a point, which stays where it is: by default the current node, if that is in view.
  zoomBy(factor, point) {
    const zoom = clamp(this.zoom * factor, 1, 256);
    point ??= this.frame?.inState.current.find((at) => this.isInView(at)) ?? this.centre;
    this.kept = factor > 1 ? this.frame?.labels : null; // Zooming in only adds names.
    this.aim(zoom, point.map((value, axis) => value + ((this.centre[axis] - value) * this.zoom) / zoom));
  }

  show(number, animateAgent) {
    cancelAnimationFrame(this.walking);
    Object.assign(this, { frame: new Frame(this.panel, number), kept: null });
    setText(this.tip, "");
    const { route, inState } = this.frame;
    const [current] = inState.current;
    if (this.follows && this.zoom > 1 && current && !this.isInView(current)) return this.aim(this.zoom, current);
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!animateAgent || reducedMotion || route.length < 2) return this.paint();
    const [began, duration] = [performance.now(), Math.min(4000, 250 * route.length)];
    const stride = (time) => {
      const walked = clamp((time - began) / duration, 0, 1);
      this.paint(walked);
      if (walked < 1) this.walking = requestAnimationFrame(stride);
    };
    stride(began);
  }

  clearedPen(canvas) {
    const sharpness = Math.min(window.devicePixelRatio, 2);
    const [width, height] = [this.camera.width, this.camera.height].map((side) => Math.round(side * sharpness));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    pen.clearRect(0, 0, width, height);
    return pen;
  }

  paint(walked = 1) {
    const { panel, frame, camera, palette } = this;
    if (!frame || !camera) return;
    const pen = this.clearedPen(this.canvas);
    const stage = { camera, palette, scene: panel.scene, ...obstacles(frame, camera) };
    const names = panel.scene.radius && panel.scene.layers.find((layer) => layer.items === "names");
    if (names) frame.labels = mapLabels(pen, names, frame, stage, this.kept);
    this.box.classList.toggle("astar-more-names", frame.labels?.size < stage.markers.size);
    for (const layer of [...panel.scene.layers, ...panel.extras]) {
      const [from, below] = layer.scales;
      if (!layer.items.length || camera.detail < from || camera.detail >= below || frame.number < layer.since) continue;
      if (typeof layer.items === "string") {
        paintLayer(pen, layer, frame.part(layer.items, walked), stage);
      } else if (layer.items.length < 150 || layer.kind === "words") {
        paintLayer(pen, layer, layer.items, stage);
      } else {
        // A large layer that never changes is painted once, and kept until the camera moves.
        if (!this.cachedLayers.has(layer)) {
          this.cachedLayers.set(layer, element("canvas"));
          paintLayer(this.clearedPen(this.cachedLayers.get(layer)), layer, layer.items, stage);
        }
        pen.globalAlpha = 1;
        pen.drawImage(this.cachedLayers.get(layer), 0, 0, camera.width, camera.height);
      }
    }
  }

  pointOf(event) {
    const [corner, { left, top, scale }] = [this.canvas.getBoundingClientRect(), this.camera];
    return [(event.clientX - corner.left - left) / scale, (event.clientY - corner.top - top) / scale];
  }

  // The node whose name is under the pointer or, failing that, the nearest one within reach.
  nodeAt(event) {
    const [point, { scene, at, nodes, labels }, { camera }] = [this.pointOf(event), this.frame, this];
    let [nearest, gap] = [null, scene.radius ? (scene.reach * camera.size) / camera.scale : scene.reach];
    for (const node of nodes) {
      if (labels?.has(node) && !gapTo(labels.get(node).box, onCanvas(camera, point))) return node;
      if (distance(point, at[node]) < gap) [nearest, gap] = [node, distance(point, at[node])];
    }
    return nearest;
  }

  showTip(event) {
    const node = this.frame ? this.nodeAt(event) : null;
    this.tip.textContent = node === null ? "" : this.describe(this.frame, node);
    const low = event.offsetY > this.camera.height - 70;
    this.tip.style.inset = low ? "0 auto auto 0" : "auto auto 0 0";
  }

  listen() {
    const { canvas, box } = this;
    const held = new Map(); // the point of the scene under each finger, or under a pressed mouse
    canvas.onpointerdown = (event) => {
      held.set(event.pointerId, this.pointOf(event));
      this.dragged = false;
      canvas.setPointerCapture(event.pointerId);
      this.showTip(event);
    };
    canvas.onpointermove = (event) => {
      const [was, now] = [held.get(event.pointerId), this.pointOf(event)];
      const other = [...held.values()].find((point) => point !== was);
      if (was && other) return this.zoomBy(distance(now, other) / distance(was, other) || 1, other); // a pinch
      if (!was || this.zoom === 1) return this.showTip(event);
      this.dragged ||= distance(was, now) * this.camera.scale > 4;
      if (this.dragged) this.aim(this.zoom, this.centre.map((value, axis) => value + was[axis] - now[axis]));
    };
    canvas.onlostpointercapture = (event) => held.delete(event.pointerId);
    canvas.onmouseleave = () => (this.tip.textContent = "");
    canvas.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return; // A plain wheel scrolls the page.
      event.preventDefault();
      this.zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / 100), this.pointOf(event));
    };
    box.addEventListener("keydown", (event) => {
      const factor = { "+": 2, "=": 2, "-": 1 / 2, 0: 0 }[event.key];
      if (factor !== undefined && !event.ctrlKey && !event.metaKey) this.zoomBy(factor);
    });
  }

  close() {
    cancelAnimationFrame(this.walking);
    this.watcher.disconnect();
  }
}
