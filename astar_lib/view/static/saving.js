// Save one stepper in its notebook, in Jupyter's own format for widget state. JupyterLab, Notebook 7
// and JupyterLite restore that state on opening, and a stepper then works with no kernel.
//
// Jupyter's "Save Widget State Automatically" is not enough. It saves only the widgets of the
// running kernel, so the first autosave after reopening would throw the steppers away.

const STATE = "application/vnd.jupyter.widget-state+json";
const VIEW = "application/vnd.jupyter.widget-view+json";

const encoded = new WeakMap(); // A 200 x 200 maze takes too long to encode at every autosave.

function base64(view) {
  if (encoded.has(view)) return encoded.get(view);
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return encoded.set(view, btoa(text)).get(view);
}

function savedForm(widget) {
  const { content, ...state } = widget.get_state(true);
  return {
    model_name: widget.get("_model_name"),
    model_module: widget.get("_model_module"),
    model_module_version: widget.get("_model_module_version"),
    state: JSON.parse(JSON.stringify(widget.serialize(state))), // This turns each child widget into its id.
    buffers: content ? [{ path: ["content"], encoding: "base64", data: base64(content) }] : [],
  };
}

function isShown(widget, notebook) {
  const outputs = [...notebook.cells].flatMap(({ outputs }) =>
    Array.from({ length: outputs?.length ?? 0 }, (_, i) => outputs.get(i)),
  );
  return outputs.some((output) => output.data[VIEW]?.model_id === widget.model_id);
}

// Add the stepper's parts to the notebook's metadata, or remove them if no cell shows it any more.
function updateMetadata(notebook, parts) {
  const state = notebook.getMetadata("widgets")?.[STATE]?.state ?? {};
  const shown = isShown(parts[0], notebook);
  for (const part of parts) {
    if (shown) state[part.model_id] = savedForm(part);
    else delete state[part.model_id];
  }
  if (Object.keys(state).length === 0) notebook.deleteMetadata("widgets");
  else notebook.setMetadata("widgets", { [STATE]: { version_major: 2, version_minor: 0, state } });
}

// A menu that no kernel listens to would disagree with the picture, so it is switched off.
function goOffline([root, view, slider, ...others]) {
  root.set("_dom_classes", [...new Set([...root.get("_dom_classes"), "astar-offline"])]);
  for (const part of others) if (part.has("disabled")) part.set("disabled", true);
}

async function initialize({ model }) {
  const manager = model.widget_manager;
  const { context } = manager;
  if (!context?.saveState) return; // Other hosts, such as VS Code and Colab, have no such hook.
  const parts = await Promise.all(model.get("parts").map((id) => manager.get_model(id)));
  const [, view] = parts; // Stepper.parts gives the order.

  const onSave = (_, stage) => stage === "started" && updateMetadata(context.model, parts);
  context.saveState.connect(onSave);
  // An answer or a drawing should be autosaved. A move of the slider is not worth a save.
  view.on("change:message change:content", () => (context.model.dirty = true));

  const onKernelLost = () => goOffline(parts);
  if (!view.comm_live) onKernelLost();
  view.on("comm_live_update", onKernelLost);
  context.sessionContext.kernelChanged.connect(onKernelLost);

  return () => {
    context.saveState.disconnect(onSave);
    context.sessionContext.kernelChanged.disconnect(onKernelLost);
    if (!context.isDisposed) updateMetadata(context.model, parts);
  };
}

export default { initialize };
