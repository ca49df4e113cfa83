// Say how the open lesson's Python is getting on, and hold its cells until it has started.

const SLOW_START = 60_000; // ms
const IF_IT_NEVER_DOES = "If it never does, reload the page or try another network.";
const WHAT_TO_DO =
  "Check your connection, turn off any content blocker for this page, and reload it. If that does not help, " +
  "try another network or tell your lecturer. You can still read the lessons and use their steppers.";

// Before it restores saved steppers, Jupyter asks the kernel which widgets it has. JupyterLite never
// replies, so answer for it. A kernel that has any widgets has by then sent them in another way.
until(() => tabs().map((tab) => tab.sessionContext?.session?.kernel).find(Boolean)).then((kernel) => {
  kernel.constructor.prototype.requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
});

// A restart keeps the connection and replaces the kernel behind it. Only that kernel hears of a failure.
const starts = new WeakMap();
function startOf(sessionContext) {
  const connection = sessionContext?.session?.kernel;
  const kernel = serviceManager.kernels._kernelAPIClient._kernels.get(connection?.id);
  if (kernel && !starts.has(kernel)) {
    const start = { state: "starting", since: Date.now() };
    // Pyodide starts even if a package is missing. site_kernel.py defines this name only if none is.
    const question = { code: "_site_is_ready", cursor_pos: 1, detail_level: 0 };
    start.done = kernel.ready
      .then(() => kernel.inspectRequest(question))
      .then(({ found }) => (start.state = found ? "ready" : "failed"))
      .catch(() => (start.state = "failed"));
    starts.set(kernel, start);
  }
  return starts.get(kernel);
}

function reportOnPython() {
  const { state, since } = startOf(shell.currentWidget?.sessionContext) ?? {};
  if (state === "failed") say("python", state, `Python could not be loaded, so cells cannot run. ${WHAT_TO_DO}`);
  else if (state === "ready") say("python", state, "Python is ready.");
  else if (!state) say("python", "", "");
  else if (Date.now() - since < SLOW_START) say("python", state, "Python is starting. The steppers already work.");
  else say("python", state, `Python is still starting. On a slow connection it can take a few minutes. ${IF_IT_NEVER_DOES}`);
}
setInterval(reportOnPython, 200);

// Jupyter clears a cell's output as soon as it is asked to run it, even if no Python will ever come.
const firstCodeCell = () => notebooks().flatMap((tab) => tab.content.widgets).find((cell) => cell.outputArea);
until(firstCodeCell).then(({ constructor: CodeCell }) => {
  const { execute } = CodeCell;
  CodeCell.execute = async (cell, sessionContext, ...rest) => {
    const start = startOf(sessionContext);
    if (start && start.state !== "ready") {
      cell.model.executionState = "running";
      await start.done;
      if (cell.isDisposed) return;
      cell.model.executionState = "idle";
      if (start.state === "failed") return void bar.animate({ opacity: [0.2, 1] }, 600);
    }
    const reply = await execute(cell, sessionContext, ...rest);
    remindIfFinished(sessionContext.path);
    return reply;
  };
});
