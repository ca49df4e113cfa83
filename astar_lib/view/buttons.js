// The buttons on either side of play, which move the step without asking Python.

function goTo(model, step) {
  model.set("step", Math.min(Math.max(step, 0), model.get("limit")));
  model.save_changes();
}

function renderButtons(model, el, forward) {
  const kinds = forward
    ? [["Next step", 1, "M5 2l6 6-6 6"], ["Last step", Infinity, "M3 2l6 6-6 6M13 2v12"]]
    : [["First step", -Infinity, "M13 2L7 8l6 6M3 2v12"], ["Previous step", -1, "M11 2L5 8l6 6"]];
  el.classList.add("astar-buttons");
  el.dataset.lmSuppressShortcuts = "true";
  for (const [label, by, outline] of kinds) {
    const button = element("button", "", el);
    button.title = button.ariaLabel = label;
    button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${outline}"/></svg>`;
    button.onclick = () => goTo(model, model.get("step") + by);
  }
  el.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) goTo(model, model.get("step") + by);
  };
}
