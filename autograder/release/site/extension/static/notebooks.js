// What an open notebook gains in the browser: it is stored as it is typed in, and it can be handed in.
const PAUSE = 700; // milliseconds without a change

export async function lookAfterNotebooks({ app, load, storage, site }) {
  const { IToolbarWidgetRegistry, Notification, ToolbarButton } = await load("@jupyterlab/apputils");
  const { Debouncer } = await load("@lumino/polling");
  const contexts = () => new Set([...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []));
  const savers = new WeakMap();

  function keepSaved(context) {
    const save = async () => context.isReady && context.model.dirty && context.save().catch(console.error);
    const soon = new Debouncer(save, PAUSE);
    context.model.contentChanged.connect(() => void soon.invoke());
    savers.set(context, save);
  }
  const saveAll = (path) =>
    Promise.all([...contexts()].filter((each) => !path || each.path === path).map((each) => savers.get(each)?.()));

  async function takeOtherTabsWork() {
    storage.doubt();
    for (const context of contexts()) {
      const stored = await app.serviceManager.contents.get(context.path, { content: false }).catch(() => null);
      const isBehind = context.isReady && stored?.last_modified > context.contentsModel.last_modified;
      if (isBehind && !context.model.dirty) await context.revert();
    }
  }

  async function handIn(context) {
    await savers.get(context)();
    const name = context.path.split("/").pop();
    await app.commands.execute("ols-learn:download", { name, content: JSON.stringify(context.model.toJSON(), null, 1) });
    Notification.info(`${name} is in your downloads. Upload it to the assignment to finish handing in.`, { autoClose: 20_000 });
  }

  app.docRegistry.addWidgetExtension("Notebook", {
    createNew: (_, context) => void (savers.has(context) || keepSaved(context)),
  });
  // lite.py gives it its place in the toolbar.
  (await app.resolveRequiredService(IToolbarWidgetRegistry)).addFactory("Notebook", "hand-in", ({ context }) => {
    const tooltip = "Download this notebook, to upload to the assignment";
    const button = new ToolbarButton({ label: "Hand in", tooltip, className: "ols-hand-in", onClick: () => handIn(context) });
    button.setHidden(!site.isForClass || context.path === "practice.ipynb");
    return button;
  });
  // Firefox puts this question to the learner, so it waits until they have begun.
  const { NotebookActions } = await load("@jupyterlab/notebook");
  NotebookActions.executed.connect(function askToPersist() {
    NotebookActions.executed.disconnect(askToPersist);
    navigator.storage?.persist?.();
  });
  addEventListener("blur", () => saveAll());
  addEventListener("focus", takeOtherTabsWork);
  document.addEventListener("visibilitychange", () => (document.hidden ? saveAll() : takeOtherTabsWork()));
  return saveAll;
}
