// Each save of a notebook rewrites START.md, but JupyterLab never re-reads an open file by itself.
(() => {
  const plugin = {
    id: "looplab-start-page:reload",
    autoStart: true,
    activate(app) {
      app.serviceManager.contents.fileChanged.connect((_, change) => {
        if (change.type !== "save" || change.newValue?.type !== "notebook") return;
        for (const { context } of app.shell.widgets("main")) {
          if (context?.path === "START.md" && !context.model.dirty) context.revert();
        }
      });
    },
  };
  // The plugin imports nothing, so it needs no build: this is all that JupyterLab asks of a bundle.
  (window._JUPYTERLAB ??= {})["looplab-start-page"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
