// Let a tap do what JupyterLab expects of a mouse.

// A menu chooses its item only when the pointer moves over it, and a finger lands without moving.
// See https://github.com/jupyterlab/jupyterlab/issues/19124.
function moveOntoMenuItem(event) {
  if (event.pointerType === "mouse" || !event.target.closest?.(".lm-Menu-item")) return;
  event.target.dispatchEvent(new PointerEvent("pointermove", event));
  // The menu has gone before the tap's click comes, which would then hit a dialogue or a cell.
  event.target.addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), { once: true });
}
window.addEventListener("pointerdown", moveOntoMenuItem, true);

// Lifting a finger counts as leaving the menu, which would close a submenu that has just opened.
function stayInMenu(event) {
  if (event.pointerType !== "mouse" && event.target.matches?.(".lm-Menu")) event.stopPropagation();
}
window.addEventListener("pointerleave", stayInMenu, true);

// A double tap zooms the page, so one tap opens a file or a folder.
let byFinger = false;
window.addEventListener("pointerdown", (event) => (byFinger = event.pointerType !== "mouse"), true);
window.addEventListener("click", (event) => {
  const item = byFinger && event.target.closest?.(".jp-DirListing-item");
  if (!item || event.target.matches("input")) return;
  if (item.dataset.isdir !== "true") hideFilesIfNarrow();
  event.target.dispatchEvent(new MouseEvent("dblclick", event));
});
