// A JupyterLab extension that makes each save of a file wait for the one before it.
//
// Without it, Ctrl+S can begin during an autosave. JupyterLab then takes its own write for another
// program's, says that the file "has changed on disk", and offers to reload it.

(window._JUPYTERLAB ??= {})["astar-save-in-turn"] = (() => {
  function saveInTurn(_, context) {
    const save = context.save.bind(context);
    let latest = Promise.resolve();
    context.save = () => (latest = latest.then(save, save));
  }

  const plugin = {
    id: "astar-save-in-turn:plugin",
    autoStart: true,
    activate({ docRegistry }) {
      for (const kind of ["Notebook", "Editor"]) docRegistry.addWidgetExtension(kind, { createNew: saveInTurn });
    },
  };

  // These two functions are all that JupyterLab asks of a built extension, so there is no build step.
  return { init() {}, get: async () => () => plugin };
})();
