// Save all of a student's work to one file, and restore it. docs/site.md describes that file.

const FORMAT = "learn-astar-work";
const OLDER = "older copies"; // the folder for whichever of two versions is not the newer
const LAST_TYPED = "astar_last_typed"; // in a notebook's metadata
const LAST_COPY = `${new URL("..", location).pathname} last saved copy`; // in localStorage

// Only JupyterLite's own store tells what this browser has saved from what the site serves.
const store = () => serviceManager.contents._defaultDrive.storage;
const nameOf = (path) => path.split("/").at(-1);
const isHidden = (path) => /(^|\/)\./.test(path);
const isPass = ({ path }) => path.endsWith(".passed");
const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
const asFile = ({ path, last_modified, format, content }) => ({ path, modified: last_modified, format, content });

async function storedFiles(wanted = () => true) {
  const storage = await store();
  const paths = (await storage.keys()).filter((path) => wanted({ path }));
  const models = await Promise.all(paths.map((path) => storage.getItem(path)));
  return models.filter((model) => model && model.type !== "directory").map(asFile);
}

function summary(files) {
  const lessons = files.filter(({ path }) => path.endsWith(".ipynb") && !path.startsWith(OLDER));
  return `${counted(lessons.length, "notebook", "notebooks")} and ${counted(files.filter(isPass).length, "pass", "passes")}`;
}

// What a student has typed. Opening or running a notebook saves it again, and changes none of this.
function typedIn(content) {
  if (!Array.isArray(content?.cells)) return JSON.stringify(content);
  return JSON.stringify(content.cells.map((cell) => [cell.source].flat().join("").trim()).filter(Boolean));
}
const lastTyped = (file) => new Date(file.content?.metadata?.[LAST_TYPED] ?? file.modified);

const watched = new WeakSet();
async function recordTyping({ context }) {
  if (watched.has(context)) return;
  watched.add(context);
  await context.ready;
  const { model } = context;
  const typedNow = () => typedIn({ cells: [...model.cells].map((cell) => cell.sharedModel) });
  let [typed, when] = [typedNow(), model.getMetadata(LAST_TYPED) ?? context.contentsModel.last_modified];
  context.saveState.connect((_, stage) => {
    if (stage !== "started") return;
    if (typed !== typedNow()) [typed, when] = [typedNow(), new Date().toISOString()];
    model.setMetadata(LAST_TYPED, when);
  });
}
shell.layoutModified.connect(() => notebooks().forEach(recordTyping));

async function saveWork() {
  // If the browser's storage is full, what is on screen must still reach the file.
  await Promise.allSettled(tabs().map((tab) => tab.context?.model.dirty && saveTab(tab)));
  const saved = new Date().toISOString();
  const unsaved = notebooks().filter((tab) => tab.context.model.dirty).map(({ context }) => {
    return { path: context.path, modified: saved, format: "json", content: context.model.toJSON() };
  });
  const files = [...new Map([...(await storedFiles()), ...unsaved].map((file) => [file.path, file])).values()];
  const blob = new Blob([JSON.stringify({ format: FORMAT, version: 1, saved, files })], { type: "application/json" });
  const download = `${FORMAT}-${saved.slice(0, 10)}.json`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download }).click();
  say("work", "done", `Look in your downloads for ${download}. It holds ${summary(files)}.`);
  localStorage.setItem(LAST_COPY, saved);
}

function isSound(file) {
  const { path, modified, format, content } = file ?? {};
  const staysInside = typeof path === "string" && path.split("/").every((part) => !["", ".", ".."].includes(part));
  const isText = typeof content === "string";
  const hasContent = { json: content !== undefined, text: isText, base64: isText && !/[^\w+/=\s]/.test(content) }[format] === true;
  return staysInside && hasContent && typeof modified === "string" && !isNaN(lastTyped(file));
}

async function filesIn(upload) {
  const work = await upload.text().then(JSON.parse).catch(() => null);
  if (work?.cells) throw Error(`${upload.name} is one notebook. To add it, use Upload Files, above the list of files.`);
  if (work?.format !== FORMAT) throw Error(`${upload.name} is not a whole file from "Save my work". Nothing was changed.`);
  if (work.version > 1) throw Error(`${upload.name} comes from a newer version of this site. Nothing was changed.`);
  if (!Array.isArray(work.files) || !work.files.every(isSound)) throw Error(`${upload.name} is damaged. Nothing was changed.`);
  return work.files;
}

// Unlike Jupyter's own save, this keeps the file's time, which the next restore will compare.
async function put({ path, modified, format, content }) {
  const storage = await store();
  const entry = (at) => ({ name: nameOf(at), path: at, created: modified, last_modified: modified, writable: true });
  for (const { index } of path.matchAll(/\//g)) {
    const folder = { ...entry(path.slice(0, index)), type: "directory", format: "json", content: null, size: 0 };
    if (!(await storage.getItem(folder.path))) await storage.setItem(folder.path, folder);
  }
  const { size } = new Blob([format === "json" ? JSON.stringify(content) : content]); // roughly
  const type = path.endsWith(".ipynb") ? "notebook" : "file";
  await storage.setItem(path, { ...entry(path), type, format, content, size });
}

async function isAsPublished({ path, content }) {
  const published = await fetch(`../files/${encodeURI(path)}`).then((reply) => reply.json()).catch(() => null);
  return Boolean(published?.cells) && typedIn(published) === typedIn(content);
}

// Which version of a file keeps its name, and which, if any, must be kept beside it.
async function choose(here, copy) {
  if (!here) return [copy];
  const neverRun = !here.content?.metadata?.widgets; // A quiz's answers are kept there.
  if (typedIn(here.content) === typedIn(copy.content)) return [neverRun && copy.content?.metadata?.widgets ? copy : here];
  if (await isAsPublished(copy)) return [here];
  if (await isAsPublished(here)) return [copy];
  return lastTyped(copy) > lastTyped(here) ? [copy, here] : [here, copy];
}

async function restoreWork(upload) {
  const files = await filesIn(upload);
  await Promise.all(tabs().map(saveTab));
  const stored = new Map((await storedFiles()).map((file) => [file.path, file]));
  const [current, differing] = [shell.currentWidget?.context?.path, []];
  for (const copy of files) {
    const [newer, older] = await choose(stored.get(copy.path), copy);
    if (older) {
      const time = lastTyped(older).toISOString().slice(0, 19).replace("T", " ").replaceAll(":", ".");
      await put({ ...older, path: `${OLDER}/${time} ${nameOf(older.path)}` });
      if (!isHidden(older.path)) differing.push(nameOf(older.path));
    }
    if (newer !== copy) continue;
    // An open tab would save its own version over this one.
    for (const tab of tabs()) if (tab.context?.path === copy.path) tab.dispose();
    await put(copy);
  }
  await stopUnusedPythons();
  await commands.execute("filebrowser:refresh");
  if (current) await commands.execute("docmanager:open", { path: current });
  const note = ` There were two versions of ${differing.join(", ")}. The newer is in use, and the other is in the folder "${OLDER}".`;
  say("work", "done", `Restored ${summary(files)}.${differing.length ? note : ""}`);
}

async function remind(words) {
  const since = localStorage.getItem(LAST_COPY) ?? "";
  if (!(await storedFiles(isPass)).some((pass) => pass.modified > since)) return;
  say("work", "due", `${words} Choose "Save my work" to keep a copy, because a browser may delete what it stores.`);
}

async function remindIfFinished(path) {
  const passed = (await storedFiles(isPass)).map((pass) => nameOf(pass.path));
  const exercises = COURSE.exercises[nameOf(path)] ?? [];
  if (exercises.length && exercises.every((name) => passed.includes(`${name}.passed`))) remind("You have finished this lesson.");
}

// A student who skips an exercise finishes a lesson by opening the next.
commands.commandExecuted.connect((_, { id, args }) => {
  if (id === "rendermime:handle-local-link" && args.path?.endsWith(".ipynb")) remind("You have passed more exercises.");
});

const showFailure = (error) => say("work", "failed", error.message);
const picker = bar.querySelector("input");
bar.querySelector(".astar-save").onclick = () => saveWork().catch(showFailure);
bar.querySelector(".astar-restore").onclick = () => picker.click();
bar.querySelector(".astar-work").onclick = () => say("work", "", "");
picker.onchange = () => restoreWork(picker.files[0]).catch(showFailure).finally(() => (picker.value = ""));
