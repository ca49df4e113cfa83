// Runs in the site's JupyterLab, as it starts. build_site.py joins the site_*.js files into one
// module, after a constant COURSE that holds the first lesson's path and each lesson's exercises.
// This file has what they share, and looks after the tabs.

const MOST_OPEN = 2; // notebooks; each has a Python of about 200 MB
const NARROW = 1100; // pixels; on a tablet, the list of files would take a third of the width

async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 50));
  return find();
}

const linksToAFile = new URLSearchParams(location.search).has("path");
const { commands, restored, serviceManager, shell } = await until(() => window.jupyterapp);
const tabs = () => [...shell.widgets("main")];
const isNotebook = (tab) => Boolean(tab?.sessionContext && tab.context);
const notebooks = () => tabs().filter(isNotebook);

// The bar above JupyterLab has a line about Python, a line about the student's work, and two buttons.
const bar = document.body.appendChild(document.querySelector("#astar-bar").content.firstElementChild);
new ResizeObserver(() => {
  shell.node.style.top = `${bar.offsetHeight}px`;
  shell.fit();
}).observe(bar);

function say(line, state, text) {
  const holder = bar.querySelector(`.astar-${line}`);
  holder.dataset.state = state;
  if (holder.textContent !== text) holder.textContent = text;
}

async function saveTab({ context }) {
  await context?.ready;
  if (context?.model.dirty) await context.save();
}

// Keep the notebooks that were looked at last. A notebook that cannot be saved stays open.
const lastSeen = new WeakMap();
async function closeOldNotebooks() {
  if (shell.currentWidget) lastSeen.set(shell.currentWidget, performance.now());
  const surplus = () => notebooks().sort((a, b) => (lastSeen.get(b) ?? 0) - (lastSeen.get(a) ?? 0)).slice(MOST_OPEN);
  for (const tab of surplus()) {
    await saveTab(tab);
    if (surplus().includes(tab)) tab.dispose();
  }
}

// Jupyter keeps a closed notebook's Python running.
function stopUnusedPythons() {
  const { sessions } = serviceManager;
  const isUsed = ({ id, path }) => notebooks().some((tab) => tab.context.path === path || tab.sessionContext.session?.id === id);
  const unused = [...sessions.running()].filter((session) => session.type === "notebook" && !isUsed(session));
  return Promise.allSettled(unused.map(({ id }) => sessions.shutdown(id)));
}

function hideFilesIfNarrow() {
  if (innerWidth < NARROW) shell.collapseLeft();
}

// A link opens its file first, and shows it in the list afterwards.
commands.commandExecuted.connect((_, { id, result }) => {
  if (["docmanager:open", "filebrowser:open-path", "filebrowser:go-to-path"].includes(id)) result.then(hideFilesIfNarrow);
});

restored.then(async () => {
  for (const panel of [...shell.widgets("right")]) panel.parent = null; // No lesson needs that sidebar.
  if (!linksToAFile && !tabs().some((tab) => tab.context)) {
    await commands.execute("filebrowser:open-path", { path: COURSE.first });
    for (const tab of tabs()) if (tab.id.startsWith("launcher")) tab.dispose();
  }
  hideFilesIfNarrow();
  shell.currentChanged.connect(hideFilesIfNarrow);
  shell.currentChanged.connect(closeOldNotebooks);
  closeOldNotebooks();
  setInterval(stopUnusedPythons, 500);
});

// A picture that needs no Python is a page in a frame. Make it behave like any other output.
const AS_TALL_AS_IT_NEEDS = `html body.astar-page .astar-view { height: auto; font-size: 14px; }
  html .astar-page .astar-panels { flex: none; }`;
function adopt({ target: frame }) {
  const page = frame.matches?.(".jp-OutputArea iframe[srcdoc]") && frame.contentDocument;
  if (!page) return;
  if (page.querySelector(".astar-picture-only")) {
    page.head.appendChild(page.createElement("style")).textContent = AS_TALL_AS_IT_NEEDS;
    const fit = () => (frame.style.height = `${page.documentElement.offsetHeight}px`);
    new page.defaultView.ResizeObserver(fit).observe(page.documentElement);
  } else {
    frame.style.height = "clamp(480px, 100vh - 190px, 640px)";
  }
  const selectCell = () => {
    const { content } = notebooks().find((tab) => tab.node.contains(frame));
    content.activeCellIndex = content.widgets.findIndex((cell) => cell.node.contains(frame));
  };
  page.addEventListener("pointerdown", selectCell);
  page.addEventListener("keydown", (event) => {
    const command = { "Shift+Enter": "notebook:run-cell-and-select-next", "Control+s": "docmanager:save" }[
      `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`
    ];
    if (!command) return;
    event.preventDefault();
    selectCell();
    commands.execute(command);
  });
}
document.addEventListener("load", adopt, true);
