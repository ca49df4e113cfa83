// A saved web page: the stepper's view, with stand-ins for the widget's model and slider.

const state = JSON.parse(document.body.dataset.state);
state.content = Uint8Array.from(atob(document.body.dataset.content), (letter) => letter.charCodeAt(0));
const events = new EventTarget();
const model = {
  get: (name) => state[name],
  set(name, value) {
    if (state[name] === value) return;
    state[name] = value;
    events.dispatchEvent(new Event(`change:${name}`));
  },
  on: (name, listener) => events.addEventListener(name, listener),
  save_changes() {},
};

const view = new View(model, document.body);
const slider = Object.assign(element("input", "", view.bar), { type: "range" });
const readout = element("output", "", view.bar);
slider.setAttribute("aria-label", "Step");
view.onFrame(() => {
  Object.assign(slider, { max: state.limit, value: view.step });
  readout.textContent = view.step.toLocaleString("en");
  // The panels are unpacked in the background, so input is accepted only once they are there.
  slider.oninput = () => view.goToStep(slider.valueAsNumber);
  document.onkeydown = forwardKey;
});

// The keys work at once, with nothing clicked first.
function forwardKey(event) {
  if (view.root.contains(event.target)) return;
  const forwarded = new KeyboardEvent("keydown", event);
  if (!view.root.dispatchEvent(forwarded)) event.preventDefault();
}
