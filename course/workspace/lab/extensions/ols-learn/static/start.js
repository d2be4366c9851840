// Shows the start page and the reference, which start_page.py makes, in JupyterLab tabs.
// JupyterLab asks of a prebuilt extension only `init` and `get`, so this one needs no bundler.
(() => {
  // A site's address does not follow the current tab, so a reload has to remember that a lesson was in front.
  const isInLesson = `ols-in-lesson ${location.pathname}`;
  const askedForFile =
    location.pathname.includes("/tree/") || new URLSearchParams(location.search).has("path") || !!sessionStorage[isInLesson];
  const linked = { path: new URLSearchParams(location.search).get("path"), cells: location.hash.split("#cell-id=")[1] };
  const REFERENCE = { glossary: "Glossary", sheet: "Formula sheet" };
  let shared;
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Gives the bytes of start_page.py's answer. A site has no server, and runs that module itself.
  async function askFor(app, request, body) {
    if (app.commands.hasCommand("ols-site:ask")) return app.commands.execute("ols-site:ask", { request, body });
    const { ServerConnection } = await load("@jupyterlab/services");
    const settings = app.serviceManager.serverSettings;
    const address = `${settings.baseUrl}ols-learn/${request}`;
    const response = await ServerConnection.makeRequest(address, { method: "POST", body }, settings);
    if (!response.ok) throw await ServerConnection.ResponseError.create(response);
    return response.arrayBuffer();
  }
  const ask = async (...inputs) => new TextDecoder().decode(await askFor(...inputs));

  function download({ name, content }) {
    element("a", { href: URL.createObjectURL(new Blob([content])), download: name }).click();
  }

  async function newTab(id, label) {
    const { Widget } = await load("@lumino/widgets");
    const tab = new Widget();
    tab.id = id;
    tab.title.label = label;
    tab.addClass("ols-tab");
    tab.node.tabIndex = -1;
    tab.onActivateRequest = () => tab.node.focus();
    return tab;
  }

  // JupyterLab draws a long notebook in idle moments, and gives up a scroll to a cell that is slow to appear.
  async function bringIntoView(notebook, cell) {
    const scroll = () => notebook.activeCell === cell && notebook.scrollToItem(notebook.activeCellIndex, "start");
    await scroll();
    await cell.ready;
    await scroll();
  }

  // Opens a lesson with the cursor in the first of these cells that it has, and gives the lesson's tab.
  async function goTo(app, path, cells) {
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.context.ready;
    await panel.revealed;
    const notebook = panel.content;
    const positions = cells.map((id) => notebook.widgets.findIndex((cell) => cell.model.id === id));
    const position = positions.find((each) => each >= 0);
    if (position === undefined) return { panel };
    notebook.deselectAll();
    notebook.activeCellIndex = position;
    const place = notebook.activeCell;
    await bringIntoView(notebook, place);
    if (panel.isVisible) notebook.activate();
    return { panel, place };
  }

  // Only the kernel knows what it has run already.
  async function cellsToRun(kernel, place) {
    const module = "__import__('course.notebooks.catching_up', fromlist=['*'])";
    const ids = `__import__('IPython').display.JSON(${module}.cells_to_run(${JSON.stringify(place.model.id)}))`;
    const reply = await kernel.requestExecute({ code: "", silent: true, user_expressions: { ids } }).done;
    return reply.content.user_expressions.ids.data["application/json"];
  }

  async function catchUp(panel, place) {
    const { Notification } = await load("@jupyterlab/apputils");
    const { NotebookActions } = await load("@jupyterlab/notebook");
    const { content: notebook, sessionContext: session } = panel;
    const note = Notification.emit("Running the cells that this place needs…", "in-progress", { autoClose: false });
    const end = (message, type, autoClose) => {
      Notification.update({ id: note, message, type, autoClose });
      if (autoClose) setTimeout(() => Notification.dismiss(note), autoClose); // or it stays under the bell
    };
    try {
      await session.ready;
      if (!session.session?.kernel) await session.changeKernel({ name: "python3" });
      let failed = 0;
      for (const id of await cellsToRun(session.session.kernel, place)) {
        const cell = notebook.widgets.find((each) => each.model.id === id);
        // One at a time, since the kernel drops whatever waits behind a cell that fails.
        if (cell && !(await NotebookActions.runCells(notebook, [cell], session))) failed += 1;
      }
      await bringIntoView(notebook, place);
      if (!failed) end("Ready. Go on from the selected cell.", "success", 4000);
      else end(`Ready, but ${failed} of the cells above stopped with an error.`, "warning", 10000);
    } catch (error) {
      console.error(error);
      if (panel.isDisposed) Notification.dismiss(note);
      else end("The cells above were not all run. Choose Run ▸ Run All Above Selected Cell.", "error", false);
    }
  }

  async function referenceTab(app, name) {
    const { Printing } = await load("@jupyterlab/apputils");
    const { IRenderMimeRegistry, MimeModel } = await load("@jupyterlab/rendermime");
    const { Widget } = await load("@lumino/widgets");
    const registry = await app.resolveRequiredService(IRenderMimeRegistry);
    const [tab, markdown] = await Promise.all([newTab(`ols-${name}`, REFERENCE[name]), ask(app, name)]);
    const text = registry.createRenderer("text/markdown");
    text.node.classList.add("ols-reference", `ols-${name}`);
    tab.title.closable = true;
    tab.onCloseRequest = () => tab.dispose();
    tab.disposed.connect(() => text.dispose());

    // JupyterLab's layout is one screen high, so a copy outside it is what gets printed.
    const print = async () => {
      const copy = element("div", { id: "ols-print" });
      copy.append(text.node.cloneNode(true));
      document.getElementById(copy.id)?.remove();
      document.body.append(copy);
      window.addEventListener("afterprint", () => copy.remove(), { once: true });
      window.print();
    };
    tab[Printing.symbol] = () => print;
    tab.node.append(element("button", { textContent: "Print, or save as PDF", onclick: print }));
    const follow = (event) => {
      const link = event.target.closest("a")?.getAttribute("href")?.match(/([^/]+\/[^/]+\.ipynb)(?:#cell-id=(.+))?$/);
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      goTo(app, link[1], [link[2]]);
    };
    tab.node.addEventListener("click", follow, true);
    app.shell.add(tab, "main");
    Widget.attach(text, tab.node);
    await text.renderModel(new MimeModel({ data: { "text/markdown": markdown } }));
  }

  async function showReference(app, name) {
    if (!document.getElementById(`ols-${name}`)) await referenceTab(app, name);
    app.shell.activateById(`ols-${name}`);
  }

  // Two saves that overlap take each other for another program's, and ask which should win.
  // The page's, the learner's and the automatic ones all come through here.
  function queueSaves(app) {
    const queued = new WeakSet();
    function createNew(_, context) {
      if (queued.has(context)) return;
      queued.add(context);
      const saveNow = context.save.bind(context);
      let latest = Promise.resolve();
      context.save = () => (latest = latest.then(saveNow, saveNow));
    }
    for (const factory of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(factory, { createNew });
  }

  async function activate(app) {
    queueSaves(app);
    app.commands.addCommand("ols-learn:download", { execute: download });
    const page = await newTab("ols-start", "Start page");
    const notice = element("p", { className: "ols-outcome", role: "status" });
    const map = element("div");
    map.append(element("p", { className: "ols-page", textContent: "Getting the course ready…" }));
    page.node.append(notice, map);
    page.onCloseRequest = () => {}; // Close All Tabs asks even a tab that has no cross.

    let shown;
    async function show() {
      const html = await ask(app, "start");
      if (html !== shown) map.innerHTML = shown = html;
    }
    const documents = () => [...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []);
    // A tab that is still loading counts as changed, though nothing has been typed in it.
    const isChanged = (context) => context.isReady && context.model.dirty;
    const save = () => Promise.allSettled(documents().filter(isChanged).map((context) => context.save()));
    // One thing at a time: a save that overlapped an update would put the old lesson back.
    let latest = Promise.resolve();
    const complain = (error) => (notice.textContent = `That did not work: ${error.message.trim().split("\n").pop()}`);
    const inTurn = (action) => (latest = latest.then(action).catch(complain));

    // For what may replace the files of open tabs: all of them, or the one at `path`.
    async function change(request, { path, body }) {
      await save();
      const open = documents().filter((context) => !path || context.path === path);
      const unsaved = open.find(isChanged);
      if (unsaved) return `${unsaved.path} could not be saved. Save or close its tab, and try again.`;
      const outcome = await ask(app, request, body);
      // An open tab must hold the new cells before a link can lead to one of them.
      await Promise.allSettled(open.map((context) => context.revert()));
      return outcome;
    }
    async function tell(outcome) {
      await show();
      notice.textContent = outcome;
      page.node.scrollTop = 0;
    }
    async function press(buttons) {
      const outcomes = [];
      for (const { lesson, remedy, path } of [...buttons].map((button) => button.dataset)) {
        outcomes.push(await change(`remedy?${new URLSearchParams({ lesson, remedy })}`, { path }));
      }
      await tell(outcomes.join("\n"));
    }
    async function saveAllWork() {
      await save();
      const content = await askFor(app, "saved-work");
      // What is not a zip is the reason why there is none.
      if (new TextDecoder().decode(content.slice(0, 2)) !== "PK") return tell(new TextDecoder().decode(content));
      const name = `least-squares-work-${new Date().toLocaleDateString("sv")}.zip`; // Swedish dates are ISO's.
      download({ name, content });
      await tell(`${name} is in your downloads. It holds your notebooks, progress and practice.`);
    }
    const chooser = element("input", { type: "file", accept: ".zip", hidden: true });
    page.node.append(chooser);
    chooser.onchange = () =>
      inTurn(async () => {
        const body = new Uint8Array(await chooser.files[0].arrayBuffer());
        chooser.value = "";
        await tell(await change("bring-back", { body }));
      });
    const catchingUp = new WeakMap();
    async function resume({ path, cells }) {
      await inTurn(save); // The kernel reads the saved notebook.
      const { panel, place } = await goTo(app, path, cells.split(" "));
      // A second press waits for the first, and then finds less to run.
      if (place) catchingUp.set(panel, Promise.resolve(catchingUp.get(panel)).then(() => catchUp(panel, place)));
    }
    async function practise() {
      const trouble = await ask(app, "practice");
      if (trouble) return tell(trouble);
      const { NotebookActions } = await load("@jupyterlab/notebook");
      const { panel, place } = await goTo(app, "practice.ipynb", ["card"]);
      await panel.sessionContext.ready;
      if (place) await NotebookActions.runCells(panel.content, [place], panel.sessionContext);
    }
    map.addEventListener("click", (event) => {
      const pressed = event.target.closest("a, button");
      if (!pressed || pressed.target) return;
      event.preventDefault();
      const data = pressed.dataset;
      if (data.remedy) inTurn(() => press([pressed]));
      else if (data.every) inTurn(() => press(map.querySelectorAll(`[data-remedy="${data.every}"]`)));
      else if (data.work === "save") inTurn(saveAllWork);
      else if (data.work) chooser.click();
      else if (data.practice) practise().catch(complain);
      else if (data.reference) showReference(app, data.reference);
      else if (data.trouble) document.getElementById(data.trouble).scrollIntoView({ block: "center" });
      else resume(data);
    });

    // An answer counts once it is saved, so the page saves before it asks.
    page.onAfterShow = () => inTurn(() => save().then(show));
    page.onAfterHide = () => (notice.textContent = "");
    const { NotebookActions } = await load("@jupyterlab/notebook");
    const { Debouncer } = await load("@lumino/polling");
    // Beside a lesson it waits for JupyterLab's own saves.
    const refresh = new Debouncer(() => page.isVisible && inTurn(show), 400);
    NotebookActions.executed.connect(() => void refresh.invoke());
    app.serviceManager.contents.fileChanged.connect(() => void refresh.invoke());

    await app.restored;
    // In a narrow window the file browser would take the room that a formula needs.
    const narrow = matchMedia("(max-width: 1100px)");
    (narrow.onchange = () => narrow.matches && app.shell.collapseLeft())();
    const launchers = [...app.shell.widgets("main")].filter((widget) => widget.content?.hasClass?.("jp-Launcher"));
    app.shell.add(page, "main", { mode: "tab-before", ref: [...app.shell.widgets("main")][0]?.id, activate: !askedForFile });
    launchers.forEach((launcher) => launcher.dispose());
    // A restored lesson may be in front and never get the focus, and then no menu or shortcut reaches it.
    for (const tab of app.shell.widgets("main")) {
      tab.revealed?.then(() => tab.isVisible && !app.shell.currentWidget && app.shell.activateById(tab.id));
    }
    addEventListener("pagehide", () => (sessionStorage[isInLesson] = page.isVisible ? "" : "yes"));
    if (app.commands.hasCommand("ols-site:outcome")) notice.textContent = await app.commands.execute("ols-site:outcome");
    if (page.isVisible) await inTurn(show);
    if (linked.path && linked.cells) {
      history.replaceState(history.state, "", location.pathname + location.search); // or a reload would go back there
      resume(linked).catch(complain);
    }
  }

  const style = new URL("style.css", document.currentScript.src);
  document.head.append(element("link", { rel: "stylesheet", href: style }));
  const plugin = { id: "ols-learn:start", autoStart: true, activate: (app) => void activate(app) };
  (window._JUPYTERLAB ??= {})["ols-learn"] = {
    init: (scope) => void (shared = scope),
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
