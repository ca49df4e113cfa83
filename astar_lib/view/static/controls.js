// The buttons and keys, which move the step without asking Python.

const KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };
const [PLAY, PAUSE] = ["M4 2l9 6-9 6z", "M5 2v12M11 2v12"];

function iconButton(parent, label, outline, action) {
  const made = button(parent, label, "", action);
  made.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${outline}"/></svg>`;
  return made;
}

// Returns a function that stops the playing.
function addButtons(view) {
  const { model } = view;
  const holder = element("div", "astar-buttons", view.bar);
  const move = (by) => () => {
    setPlaying(false);
    view.goToStep(view.step + by);
  };
  iconButton(holder, "First step", "M13 2L7 8l6 6M3 2v12", move(-Infinity));
  iconButton(holder, "Previous step", "M11 2L5 8l6 6", move(-1));
  const play = iconButton(holder, "Play", PLAY, () => setPlaying(timer === null));
  iconButton(holder, "Next step", "M5 2l6 6-6 6", move(1));
  iconButton(holder, "Last step", "M3 2l6 6-6 6M13 2v12", move(Infinity));

  // Any move that Play did not make itself, by key or by slider, stops it.
  let [timer, playedTo] = [null, 0];
  view.onFrame(() => timer && view.step !== playedTo && setPlaying(false));

  function setPlaying(playing) {
    clearInterval(timer);
    timer = null;
    play.title = playing ? "Pause" : "Play";
    play.setAttribute("aria-label", play.title);
    play.querySelector("path").setAttribute("d", playing ? PAUSE : PLAY);
    if (!playing) return;
    // Play lingers on a short search, and gets through a long one in about twenty seconds.
    const last = model.get("limit");
    if (view.step === last) view.goToStep(0);
    playedTo = view.step;
    timer = setInterval(
      () => {
        playedTo = Math.min(playedTo + Math.ceil(last / 400), last);
        view.goToStep(playedTo);
        if (playedTo === last) setPlaying(false);
      },
      last <= 15 ? 1500 : clamp(20000 / last, 50, 500),
    );
  }
  return () => setPlaying(false);
}

function onKey(view, event) {
  const by = KEYS[event.key];
  const typing = event.target.matches("input[type=text]");
  if (!by || typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  view.goToStep(view.step + by);
  event.preventDefault();
  event.stopPropagation();
}

// Jupyter takes every key for its own shortcuts, unless the very element with the focus objects.
// It may still have those that run a cell or save the notebook. Escape gives them all back.
function claimKeys(event) {
  const stepper = event.target.closest?.(".astar-stepper");
  if (!stepper) return;
  const forJupyter = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
  if (forJupyter) delete event.target.dataset.lmSuppressShortcuts;
  else event.target.dataset.lmSuppressShortcuts = "true";
  if (event.key === "Escape") stepper.closest(".jp-Cell")?.focus({ preventScroll: true });
}

// A click on a part that takes no focus, such as the slider's track, would leave the focus on the
// cell, where ← folds the lesson.
function keepFocus(event) {
  const stepper = event.target.closest?.(".astar-stepper");
  if (stepper && !stepper.contains(document.activeElement)) stepper.querySelector(".astar-view").focus({ preventScroll: true });
}

// The first stepper's listeners serve every stepper.
window.astarListeners ??= Object.entries({ focusin: claimKeys, keydown: claimKeys, click: keepFocus });
for (const [name, listener] of window.astarListeners) window.addEventListener(name, listener, true);
