// The page's handle on one worker. It keeps the worker's copy of the workspace in step with the stored one.
export class Python {
  onOutput = () => {};
  onDownload = () => {};
  #worker;
  #waiting;
  #latest;
  #given = new Map();
  #stopSignal = null;

  // It starts at once, before JupyterLab has loaded.
  constructor(site, job) {
    this.#worker = new Worker(new URL(`worker.js${site.query}`, import.meta.url), { type: "module" });
    this.#worker.onerror = () => this.#waiting.reject(new Error("Python could not be downloaded"));
    this.#worker.onmessage = ({ data }) => {
      if (data.output) this.onOutput(data.output);
      else if (data.done) this.#waiting.resolve(data.done);
      else if (data.failed) this.#waiting.reject(new Error(data.failed));
      else this.onDownload(data.downloading);
    };
    this.ready = this.#latest = site.addresses().then((addresses) => this.#post({ site: addresses, job }));
    this.ready.catch(() => {}); // Whoever calls hears of it.
  }

  // One call at a time. It ends when what Python wrote has been stored. After a failure, start another Python.
  call(storage, ...inputs) {
    return (this.#latest = this.#latest.then(async () => {
      this.#stopSignal ??= URL.createObjectURL(new Blob(["go on"]));
      const stopSignal = this.#stopSignal;
      const { result, files } = await this.#post({ inputs, stopSignal, files: await storage.since(this.#given) });
      await storage.store(files, this.#given);
      return result;
    }));
  }

  // Raises KeyboardInterrupt in the running call. worker.js says how.
  interrupt() {
    URL.revokeObjectURL(this.#stopSignal);
    this.#stopSignal = null;
  }

  end() {
    this.#worker.terminate();
    this.onDownload(null);
  }

  #post(message) {
    this.#worker.postMessage(message);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }
}
