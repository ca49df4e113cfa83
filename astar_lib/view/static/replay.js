// The replay's code and variables, beside the stepper's map. checker/explain/replay.py writes the data.

function extend(view) {
  const { code, lit, frames, variables, functions, ending, jumps } = view.data;
  const [panel] = view.panels;
  view.root.classList.add("astar-replay");

  const byLine = element("div", "astar-lines", null);
  view.bar.firstChild.after(byLine);
  button(byLine, "Previous line (up arrow)", "▲ line", () => view.goToFrame(view.frame - 1));
  button(byLine, "Next line (down arrow)", "▼ line", () => view.goToFrame(view.frame + 1));
  view.root.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
    view.goToFrame(view.frame + by);
    event.preventDefault();
    event.stopPropagation();
  });
  const links = element("div", "astar-jumps", view.banner);
  for (const [text, frame] of jumps) button(links, text, text, () => view.goToFrame(frame));

  const source = element("div", "astar-code", panel.box);
  const rows = code.map(([number, text], i) => {
    const row = element("div", i && number !== code[i - 1][0] + 1 ? "astar-apart" : "", source);
    element("span", "astar-number", row, number);
    // A long line wraps, a little further in than it began.
    const [words, hang] = [element("span", "", row, text), Math.max(0, text.search(/\S/)) + 4];
    Object.assign(words.style, { paddingLeft: `${hang}ch`, textIndent: `-${hang}ch` });
    return row;
  });
  const values = element("div", "astar-variables", panel.box);
  for (const [box, label] of [[source, "Your code"], [values, "Your variables"]]) {
    box.tabIndex = 0;
    box.setAttribute("role", "group");
    box.setAttribute("aria-label", label);
  }
  view.message.tabIndex = 0; // A long one scrolls.

  function light(row) {
    source.querySelector(".astar-lit")?.classList.remove("astar-lit");
    row.classList.add("astar-lit");
    reveal(source, row, 2);
  }

  // Scroll one box, and never the notebook around it.
  function reveal(box, part, margin) {
    const [top, room] = [part.offsetTop, margin * part.offsetHeight];
    box.scrollTop = clamp(box.scrollTop, top + part.offsetHeight + room - box.clientHeight, top - room);
  }

  function write(parent, [, name, kind, items, leftOut, role]) {
    const box = element("div", kind ? "astar-collection" : "astar-single", parent);
    box.dataset.name = name;
    element("b", "", box, name);
    if (role) element("i", "", box, `${role}:`);
    for (const [text, fresh, note] of items) {
      const item = element("span", `astar-item ${fresh ? "astar-fresh" : ""}`, box, text);
      if (note) element("em", "", item, note);
    }
    if (!items.length) element("i", "", box, `an empty ${kind}`);
    if (leftOut) element("i", "", box, `and ${leftOut.toLocaleString("en")} more`);
  }

  let shown = null;
  view.onFrame((frame) => {
    const steps = view.model.get("limit");
    const step = view.step ? `step ${view.step} of ${steps}` : "before the first step";
    const line = `line ${code[lit[frame]][0]} has just run`;
    const words = [view.stops.length && step, frame ? line : "just called", frame === panel.last && ending];
    panel.title.textContent = functions[frame];
    panel.tally.textContent = words.filter(Boolean).join(" · ");
    if (frame === shown) return;
    shown = frame;
    light(rows[lit[frame]]);

    const all = frames[frame].map((number) => variables[number]);
    const { scrollTop } = values;
    values.replaceChildren();
    // Inside a helper, the variables of the functions that called it follow its own.
    for (const owner of new Set(all.map(([owner]) => owner))) {
      if (owner !== functions[frame]) element("i", "astar-caller", values, `in ${owner}`);
      const own = all.filter((variable) => variable[0] === owner);
      const singles = element("div", "astar-singles", values);
      const isOpenList = (variable) => Number(Boolean(variable[5]));
      own.sort((a, b) => isOpenList(b) - isOpenList(a));
      for (const variable of own) write(variable[2] ? values : singles, variable);
    }
    values.scrollTop = scrollTop;
    const fresh = values.querySelector(".astar-fresh");
    if (fresh) reveal(values, fresh, 0.3);
  });
  // A notebook may lay the widget out only after its first frame has been shown.
  new ResizeObserver(() => shown !== null && light(rows[lit[shown]])).observe(source);
}
