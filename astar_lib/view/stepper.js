// The stepper's view: one panel for each film, all showing the model's step.

const unpackings = new WeakMap();

function unpack(bytes) {
  if (!unpackings.has(bytes)) {
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpackings.set(bytes, new Response(stream).json());
  }
  return unpackings.get(bytes);
}

const unbroken = (text) => text.replace(/(\(\d+,) /g, "$1\u00a0"); // keeps "(2, 4)" on one line

function makePanel(parent) {
  const box = element("div", "astar-panel", parent);
  const head = element("div", "astar-head", box);
  const picture = element("div", "astar-picture", box);
  const side = element("div", "astar-side", box);
  const panel = {
    box,
    picture,
    title: element("b", "", head),
    tally: element("span", "astar-tally", head),
    below: element("img", "", picture),
    canvas: element("canvas", "", picture),
    above: element("img", "", picture),
    list: element("div", "astar-list", side),
    says: element("div", "astar-says", box),
  };
  picture.tabIndex = 0;
  picture.setAttribute("role", "img");
  panel.below.alt = panel.above.alt = "";
  panel.says.setAttribute("aria-live", "polite");
  return panel;
}

function loadPanel(panel, film) {
  panel.film = film;
  panel.shown = null;
  panel.title.textContent = film.title;
  panel.box.style.setProperty("--width", `${film.width}px`);
  panel.picture.style.aspectRatio = `${film.width} / ${film.height}`;
  for (const name of ["below", "above"]) {
    panel[name].hidden = !film[name];
    if (film[name] && panel[name].src !== film[name]) panel[name].src = film[name];
  }
  const sharpness = Math.min(2, Math.ceil(window.devicePixelRatio));
  Object.assign(panel.canvas, { width: film.width * sharpness, height: film.height * sharpness });
}

function fillKey(holder, panels) {
  holder.replaceChildren();
  const words = { current: "just taken", fault: "impossible step", parent: "way to parent" };
  for (const name of new Set(panels.flatMap((film) => film.key))) {
    const item = element("span", "", holder, words[name] ?? name);
    item.prepend(element("i", `astar-${name} astar-on-${panels[0].kind}`));
  }
  element("span", "", holder, "▲ start");
  element("span", "", holder, "★ goal");
}

function renderView(model, el) {
  const root = element("div", "astar-view", el);
  const message = element("div", "astar-message", root);
  const row = element("div", "astar-panels", root);
  const key = element("div", "astar-key", root);
  message.setAttribute("role", "status");
  root.dataset.lmSuppressShortcuts = "true"; // JupyterLab would take the keys for itself.
  let [packed, reel, panels, loads] = [null, null, [], 0];
  const now = () => Math.min(model.get("step"), model.get("limit"));
  const pick = (node) => model.send({ node, step: now() });

  function walkAgent(panel, frame) {
    const [began, duration] = [performance.now(), Math.min(4000, 250 * frame.route.length)];
    const stride = (time) => {
      const share = Math.min(1, Math.max(0, time - began) / duration);
      paintFrame(panel.canvas, panel.film, frame, reel.palette, share);
      if (share < 1) panel.walk = requestAnimationFrame(stride);
    };
    stride(began);
  }

  function showPanel(panel, step) {
    const { film } = panel;
    const asking = reel.mode === "predict" && step === model.get("limit");
    if (panel.shown?.step === step && panel.shown.asking === asking) return;
    const frame = frameAt(film, step);
    const arrives = film.walking ? !panel.shown : panel.shown && film.kind === "cells";
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    cancelAnimationFrame(panel.walk);
    if (frame.last && arrives && frame.route.length > 1 && !calm) walkAgent(panel, frame);
    else paintFrame(panel.canvas, film, frame, reel.palette, reel.mode === "edit" ? null : 1);
    panel.shown = { step, asking };

    const of = reel.mode === "predict" ? "" : ` of ${film.taken.length.toLocaleString("en")}`;
    const count = step.toLocaleString("en");
    const tally = [panels.length === 1 && `step ${count}${of}`, film.tally.replace("{}", count)];
    panel.tally.textContent = [...tally, frame.last && film.result].filter(Boolean).join(" · ");
    panel.picture.setAttribute("aria-label", `Map. ${film.title}, ${panel.tally.textContent}`);
    panel.says.textContent = unbroken(film.says[step]);
    const roomy = panels.length === 1 || (panels.length === 2 && film.kind !== "streets");
    if (!film.table || !roomy) return panel.list.replaceChildren();
    panel.wantsFocus ||= panel.list.contains(document.activeElement);
    const most = reel.mode === "predict" ? Infinity : panels.length > 1 ? 3 : 11;
    fillTable(panel.list, film, step, most, asking && !frame.last ? pick : null);
    if (!panel.wantsFocus) return;
    // The pressed button has gone. The picture holds the focus until the next ones arrive.
    const button = panel.list.querySelector("button");
    (button ?? panel.picture).focus({ preventScroll: true });
    panel.wantsFocus = !button && !frame.last;
  }

  function show() {
    if (packed !== model.get("films")) return void load(); // which ends by showing the step
    for (const panel of panels) showPanel(panel, Math.min(now(), panel.film.taken.length));
    root.dataset.step = now();
  }

  async function load() {
    const bytes = model.get("films");
    const unpacked = await unpack(bytes);
    if (bytes === packed || bytes !== model.get("films")) return;
    [packed, reel] = [bytes, unpacked];
    root.dataset.mode = reel.mode;
    root.dataset.panels = Math.min(reel.panels.length, 4);
    root.style.setProperty("--columns", reel.columns);
    for (const [name, colour] of Object.entries(reel.palette)) root.style.setProperty(`--${name}`, colour);
    if (panels.length !== reel.panels.length) {
      row.replaceChildren();
      panels = reel.panels.map(() => makePanel(row));
      if (reel.mode === "edit") makeEditable(panels[0], model);
    }
    panels.forEach((panel, i) => loadPanel(panel, reel.panels[i]));
    const longest = reel.panels.flatMap((film) => film.says).reduce((a, b) => (b.length > a.length ? b : a));
    for (const panel of panels) panel.says.dataset.longest = unbroken(longest);
    fillKey(key, reel.panels);
    show();
    root.dataset.loads = ++loads;
  }

  root.onclick = (event) => {
    const [panel] = panels;
    if (reel?.mode !== "predict" || !panel.picture.contains(event.target)) return;
    const node = nodeAt(pointOf(event, panel.picture, panel.film), panel.film);
    if (node === null || event.detail > 1) return;
    if (now() === model.get("limit")) pick(node);
    else goTo(model, Infinity); // The question is about the latest step.
  };
  root.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    const turn = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const buttons = [...row.querySelectorAll("button")];
    if (by) goTo(model, now() + by);
    else if (turn && buttons.length) buttons.at((buttons.indexOf(event.target) + turn) % buttons.length).focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const tell = () => (message.textContent = model.get("message"));
  for (const name of ["step", "limit", "films"]) model.on(`change:${name}`, show);
  model.on("change:message", tell);
  tell();
  load();
  return () => panels.forEach((panel) => cancelAnimationFrame(panel.walk));
}

export default {
  // A long film is unpacked while Python is still drawing the still picture.
  initialize({ model }) {
    const begin = () => void (model.get("films")?.byteLength && unpack(model.get("films")));
    model.on("change:films", begin);
    begin();
  },
  render({ model, el }) {
    const part = model.get("part");
    return part === "view" ? renderView(model, el) : renderButtons(model, el, part === "forward");
  },
};
