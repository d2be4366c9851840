// The browser edition's JupyterLab extension. It needs no bundler, like the start page's, which it serves.
(() => {
  const here = document.currentScript.src;
  const root = new URL("../../../", here);
  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();

  // Every other address carries its version, so only this one has to be asked for anew.
  const starting = fetch(new URL("site.json", root), { cache: "no-cache" }).then(async (response) => {
    const { files, ...site } = await response.json();
    const part = (name) => import(new URL(`${name}.js${site.query}`, here));
    const parts = Promise.all(["python", "archives", "storage", "kernel", "notebooks", "workspace"].map(part));
    const code = Object.assign({}, ...(await parts));
    const addresses = Object.fromEntries(Object.entries(files).map(([name, path]) => [name, new URL(path, root).href]));
    site.addresses = code.fetchedOnce(addresses, site);
    site.firstWorkspace = () => code.firstWorkspace(addresses.workspace);

    // These start while JupyterLab is still loading. A link to a lesson needs no Python but its kernel's.
    const early = { kernel: new code.Python(site, "kernel") };
    if (!location.search.includes("path=")) early.start_page = new code.Python(site, "start_page");
    const firstPython = early.start_page ?? early.kernel;
    const starter = (job) => () => {
      const python = early[job] ?? new code.Python(site, job);
      early[job] = null;
      return python;
    };
    return { site, code, starter, firstPython };
  });

  async function setUp(app) {
    const { IDefaultDrive } = await load("@jupyterlab/services");
    const [{ site, code, starter, firstPython }, drive] = await Promise.all([starting, app.resolveRequiredService(IDefaultDrive)]);
    const common = { app, load, site, drive, storage: new code.Storage(drive) };
    const workspace = await code.serveWorkspace({ ...common, firstPython, newPython: starter("start_page") });
    const save = await code.lookAfterNotebooks(common);
    await code.offerKernel({ ...common, save, newPython: starter("kernel") });
    code.compileWhenIdle(site, common.storage, starter("compiler"));
    return workspace;
  }

  function activate(app) {
    const workspace = setUp(app);
    // No lesson may be opened, by a link or as a tab of the last visit, before it is there and up to date.
    const { contents } = app.serviceManager;
    const get = contents.get.bind(contents);
    const upToDate = workspace.then(({ outcome }) => outcome);
    contents.get = (...inputs) => upToDate.then(() => get(...inputs));
    app.commands.addCommand("ols-site:outcome", { execute: () => upToDate });
    app.commands.addCommand("ols-site:ask", {
      execute: ({ request, body }) => upToDate.then(async () => (await workspace).ask(request, body)),
    });
  }

  (window._JUPYTERLAB ??= {})["ols-site"] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: { id: "ols-site:site", autoStart: true, activate } }),
  };
})();
