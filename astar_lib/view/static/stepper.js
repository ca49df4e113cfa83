// The stepper's view: the buttons, and one panel for each search, all showing the same frame.
//
// Another widget's script may define `extend(view)`, which is called once the panels are there.
// It can add to `view.bar` and `view.panels[0].side`, read its `view.data`, call `goToStep` and
// `goToFrame`, and give `onFrame` a function to call with the number of each frame that is shown.

// Python sends the panels as compressed JSON.
function unpack(bytes) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter(); // A Blob would go by way of another process.
  writer.write(bytes);
  writer.close();
  return new Response(readable).json();
}

// A heading, a picture, the open list and the sentences, for one `Frames` of scene/frames.py.
class Panel {
  constructor(parent, palette) {
    this.box = element("div", "astar-panel", parent);
    const head = element("div", "astar-head", this.box);
    this.title = element("b", "", head);
    this.tally = element("span", "astar-tally", head);
    this.picture = new Picture(this.box, head, palette, (frame, node) => this.list.describe(frame, node));
    this.side = element("div", "astar-side", this.box);
    this.list = new OpenList(this.side);
    this.says = element("div", "astar-says", this.side);
    this.says.setAttribute("aria-live", "polite");
  }

  // `longest` is the longest of the sentences, which sets the room for them.
  load(frames, longest) {
    Object.assign(this, { frames, last: frames.says.length - 1, shown: null });
    this.title.textContent = frames.title;
    this.box.style.setProperty("--width", frames.scene.width);
    this.says.dataset.longest = unbroken(longest);
    this.says.hidden = !longest;
    this.picture.load(frames);
    this.list.load(frames);
  }

  show(frame) {
    const { frames, last } = this;
    const number = Math.min(frame, last);
    if (number === this.shown) return;
    // A walk's agent sets off when it is opened. A search's does so when a step reaches the end.
    const agent = frames.extras.find((layer) => layer.items === "agent");
    const [isWalk, justOpened] = [agent?.since === 0, this.shown === null];
    this.shown = number;
    const tally = [frames.tally.replace("{}", number.toLocaleString("en")), number === last && frames.result];
    this.tally.textContent = tally.filter(Boolean).join(" · ");
    this.picture.box.setAttribute("aria-label", `Map. ${frames.title}, ${this.tally.textContent}`);
    setText(this.says, unbroken(frames.says[number]));
    this.list.show(number);
    // Choosing a font makes the browser lay out any changes to the page, so painting comes last.
    this.picture.show(number, agent && number === last && isWalk === justOpened);
  }

  close() {
    this.picture.close();
    this.list.watcher.disconnect();
  }
}

class View {
  constructor(model, parent) {
    Object.assign(this, { model, panels: [], listeners: [], frame: 0, loads: 0, longest: "" });
    this.root = element("div", "astar-view", parent);
    this.root.tabIndex = -1;
    element("style", "", this.root, STYLES);
    this.bar = element("div", "astar-bar", this.root);
    this.banner = element("div", "astar-banner", this.root);
    this.message = element("div", "astar-message", this.banner);
    this.message.setAttribute("role", "status");
    this.row = element("div", "astar-panels", this.root);
    this.key = element("div", "astar-key", this.root);
    this.pause = addButtons(this);
    this.root.onkeydown = (event) => onKey(this, event);
    for (const name of ["step", "limit", "content"]) model.on(`change:${name}`, () => this.show());
    model.on("change:message", () => this.showMessage());
    this.load();
  }

  get step() {
    return Math.min(this.model.get("step"), this.model.get("limit"));
  }

  goToStep(step) {
    const target = clamp(step, 0, this.model.get("limit"));
    this.goToFrame(this.stops.length ? this.stops[target] : target);
  }

  goToFrame(frame) {
    this.frame = clamp(frame, 0, Math.max(...this.panels.map((panel) => panel.last)));
    this.model.set("step", this.stepOf(this.frame));
    this.model.save_changes();
    this.show();
  }

  stepOf(frame) {
    return this.stops.length ? Math.max(0, this.stops.findLastIndex((stop) => stop <= frame)) : frame;
  }

  onFrame(listener) {
    this.listeners.push(listener);
  }

  showMessage() {
    if (this.packed !== this.model.get("content")) return; // It waits for the picture that it is about.
    this.message.textContent = unbroken(this.model.get("message"));
  }

  show() {
    if (this.packed !== this.model.get("content")) return void this.load(); // which ends by showing
    const { step, stops } = this;
    if (this.stepOf(this.frame) !== step) this.frame = stops.length ? stops[step] : step;
    for (const panel of this.panels) panel.show(this.frame);
    for (const listener of this.listeners) listener(this.frame);
    Object.assign(this.root.dataset, { step, frame: this.frame, limit: this.model.get("limit") });
  }

  async load() {
    const bytes = this.model.get("content");
    if (bytes !== this.unpacking?.bytes) this.unpacking = { bytes, json: unpack(bytes) };
    const content = await this.unpacking.json;
    if (bytes === this.packed || bytes !== this.model.get("content")) return;
    // New panels wait for the slider that goes with them, which comes in a message of its own.
    if (this.loads && content.limit !== this.model.get("limit")) return;
    const { palette, scenes, stops, data } = content;
    const all = content.panels.map((frames) => ({ ...frames, scene: scenes[frames.scene] }));
    Object.assign(this, { packed: bytes, stops, data, frame: content.opening_frame });
    this.root.dataset.panels = all.length;
    for (const [name, colour] of Object.entries(palette)) this.root.style.setProperty(`--${name}`, colour);
    if (this.panels.length !== all.length) {
      for (const panel of this.panels) panel.close();
      this.row.replaceChildren();
      this.panels = all.map(() => new Panel(this.row, palette));
    }
    // The room for sentences never shrinks, so that an edit or a new choice shifts little.
    this.longest = longestOf([this.longest, ...all.flatMap((frames) => frames.says)]);
    this.panels.forEach((panel, i) => panel.load(all[i], this.longest));
    this.fillKey(all.flatMap((frames) => frames.key), palette);
    this.showMessage();
    if (!this.loads && typeof extend === "function") extend(this);
    this.show();
    this.root.dataset.loads = ++this.loads;
  }

  fillKey(layers, palette) {
    const asText = JSON.stringify(layers);
    if (asText === this.keyShown) return;
    this.keyShown = asText;
    const meanings = new Map(layers.map((layer) => [layer.key, layer]));
    this.key.replaceChildren();
    for (const [word, layer] of meanings) {
      const item = element("span", "", this.key, word);
      const canvas = Object.assign(element("canvas"), { width: 60, height: 48 });
      const camera = { left: 30, top: 24, scale: 3, size: 3, width: 60, height: 48 };
      paintLayer(canvas.getContext("2d"), layer, layer.items, { camera, palette });
      item.prepend(canvas);
    }
  }

  close() {
    this.pause();
    for (const panel of this.panels) panel.close();
  }
}

export default {
  render({ model, el }) {
    const view = new View(model, el);
    return () => view.close();
  },
};
