// The kernel that JupyterLite offers. It passes Jupyter's messages to in_browser/kernel.py, in a worker.
const PATIENCE = 10_000; // milliseconds before a running cell offers to stop
const STOPPING = 4_000; // and before one that ignores that offers a restart
const LANGUAGE = { name: "python", mimetype: "text/x-python", file_extension: ".py", codemirror_mode: "ipython" };

// The replies that need no Python, and those that stand in for it until it is woken.
const OWN_REPLIES = {
  kernel_info_request: { protocol_version: "5.3", language_info: LANGUAGE, banner: "", help_links: [] },
  history_request: { history: [] },
  is_complete_request: { status: "unknown" },
};
const NO_COMMS = { comm_info_request: { comms: {} } };

export async function offerKernel({ app, load, storage, newPython, save }) {
  const { Notification } = await load("@jupyterlab/apputils");
  const { KernelMessage } = await load("@jupyterlab/services");
  const { BaseKernel, IKernelClient, IKernelSpecs } = await load("@jupyterlite/services");
  const kernels = new Map();

  // Shows a notice until the function that it returns is called.
  function notice(text, type, actions = []) {
    const id = Notification.emit(text, type, { autoClose: false, actions });
    return () => Notification.dismiss(id);
  }

  class Kernel extends BaseKernel {
    #send;
    #python = null;
    #request = null;
    #running = false;
    #timer;
    #dismiss = () => {};

    constructor(options) {
      super(options);
      this.#send = options.sendMessage;
      kernels.set(this.id, this);
    }

    get #session() {
      return [...app.serviceManager.sessions.running()].find((session) => session.kernel?.id === this.id);
    }

    // Each Python takes some 200 MB, so a lesson's starts only when its tab is looked at.
    wake() {
      if (this.#python) return;
      this.#python = newPython();
      this.#python.onOutput = (output) => this.#emit(output);
      let dismiss = () => {};
      this.#python.onDownload = (url) => {
        dismiss();
        if (!url) return;
        dismiss = notice(`Downloading ${url.match(/([^/-]+)[^/]*$/)[1]}…`, "in-progress");
        this.#offerToStop();
      };
    }

    async handleMessage(request) {
      const kind = request.header.msg_type;
      this.#request = request;
      this.#emit({ msgType: "status", content: { execution_state: "busy" } });
      const reply = OWN_REPLIES[kind] ?? (await this.#answer(request));
      const msgType = kind.replace("_request", "_reply");
      if (msgType !== kind) this.#emit({ msgType, channel: "shell", content: { status: "ok", ...reply } });
      this.#emit({ msgType: "status", content: { execution_state: "idle" } });
    }

    async #answer({ buffers = [], ...request }) {
      const kind = request.header.msg_type;
      if (kind.startsWith("comm") && !this.executed) {
        if (kind === "comm_open") this.#emit({ msgType: "comm_close", content: { comm_id: request.content.comm_id } });
        return NO_COMMS[kind];
      }
      this.wake();
      try {
        const path = this.#session?.path ?? `${this.location}/console`;
        if (kind === "execute_request") await this.#getReady(path);
        this.#running = true;
        this.#offerToStop();
        return JSON.parse(await this.#python.call(storage, JSON.stringify(request), buffers, path));
      } catch (error) {
        return this.#giveUp(error);
      } finally {
        this.#running = false;
        this.#quiet();
      }
    }

    // The notebook is stored as its code starts, since a cell that eats memory can take the tab with it.
    async #getReady(path) {
      this.executed = true;
      this.#later(500, () => notice("Starting Python…", "in-progress"));
      save(path);
      await this.#python.ready;
    }

    #giveUp(error) {
      this.#python?.end();
      this.#python = null;
      const text =
        `Python has stopped: ${error.message.trim().split("\n").pop()}\n` +
        "Your notebook is unchanged. Run its cells again from the top, and Python will start afresh.";
      const content = { ename: "KernelError", evalue: text, traceback: [text] };
      this.#emit({ msgType: "error", content });
      return { status: "error", execution_count: 0, ...content };
    }

    #offerToStop() {
      const stop = { label: "Stop it", callback: () => this.interrupt() };
      this.#later(PATIENCE, () => notice("A cell is still running. It may be a loop that never ends.", "info", [stop]));
    }

    interrupt() {
      if (!this.#running) return;
      this.#python.interrupt();
      const restart = { label: "Restart Python", callback: () => this.#restart() };
      const text = "The cell does not stop. A restart keeps your notebook, but its cells must be run again.";
      this.#later(STOPPING, () => notice(text, "warning", [restart]));
    }

    #restart() {
      const sessions = [...app.shell.widgets("main")].flatMap((widget) => widget.sessionContext ?? []);
      return sessions.find((each) => each.session?.kernel?.id === this.id)?.restartKernel();
    }

    #later(delay, show) {
      this.#quiet();
      this.#timer = setTimeout(() => (this.#dismiss = show()), delay);
    }

    #quiet() {
      clearTimeout(this.#timer);
      this.#dismiss();
      this.#dismiss = () => {};
    }

    #emit(message) {
      const { header } = this.#request;
      this.#send(KernelMessage.createMessage({ channel: "iopub", session: header.session, parentHeader: header, ...message }));
    }

    dispose() {
      this.#quiet();
      this.#python?.end();
      kernels.delete(this.id);
      super.dispose();
    }
  }

  const wakeCurrent = () => kernels.get(app.shell.currentWidget?.sessionContext?.session?.kernel?.id)?.wake();
  app.shell.currentChanged.connect(wakeCurrent);
  app.serviceManager.sessions.runningChanged.connect(() => setTimeout(wakeCurrent, 100));

  // JupyterLite's Stop button only drops the cells that wait their turn.
  const client = await app.resolveRequiredService(IKernelClient);
  const dropWaiting = client.interrupt.bind(client);
  client.interrupt = (id) => (kernels.get(id)?.interrupt(), dropWaiting(id));

  const spec = { name: "python3", display_name: "Python 3", language: "python", argv: [], resources: {} };
  (await app.resolveRequiredService(IKernelSpecs)).register({ spec, create: async (options) => new Kernel(options) });
}
