// The workspace in JupyterLite's drive, as the plain files that Python works on.
// JupyterLite's own bridge needs a service worker, so it fails over plain HTTP and after a forced reload.
const encode = (text) => new TextEncoder().encode(text);

function bytesOf({ type, format, content }) {
  if (type === "directory") return null;
  // As nbformat writes it, so that a lesson which has not been opened still equals the released one.
  if (format === "json") return encode(`${JSON.stringify(content, null, 1)}\n`);
  if (format === "text") return encode(content);
  const binary = atob(content);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function modelOf(path, bytes) {
  if (!bytes) return { type: "directory", format: "json" };
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    // JupyterLite can download a notebook only if it holds it as JSON. Ours in .ols-learn/ keep their bytes.
    if (path.endsWith(".ipynb") && !path.startsWith(".")) return { format: "json", content: JSON.parse(text) };
    return { format: "text", content: text };
  } catch {
    let binary = "";
    for (let i = 0; i < bytes.length; i += 8192) binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
    return { format: "base64", content: btoa(binary) };
  }
}

function newFile(path, bytes) {
  const [type, now] = [path.endsWith(".ipynb") ? "notebook" : "file", new Date().toISOString()];
  const about = { path, name: path.split("/").pop(), type, mimetype: "", size: bytes?.length ?? 0, writable: true };
  return { ...about, created: now, last_modified: now, content: "", ...modelOf(path, bytes) };
}

// Of a request or a transaction in IndexedDB.
const resultOf = (task) =>
  new Promise((resolve, reject) => {
    task.onsuccess = task.oncomplete = () => resolve(task.result);
    task.onerror = task.onabort = ({ target }) => reject(target.error);
  });

export class Storage {
  #drive;
  #files = new Map();
  #changed = new Set([""]); // The paths to read again. "" stands for all.
  #reading = Promise.resolve();

  constructor(drive) {
    this.#drive = drive;
    drive.fileChanged.connect((_, { type, newValue }) => this.#changed.add(type === "save" ? newValue.path : ""));
  }

  // Another tab may have written.
  doubt() {
    this.#changed.add("");
  }

  // What has changed since a worker was `given` its files. `given` is brought up to date.
  async since(given) {
    await (this.#reading = this.#reading.catch(() => {}).then(() => this.#read()));
    const written = [...this.#files.values()].filter((file) => given.get(file.path) !== file.time);
    const removed = [...given.keys()].filter((path) => !this.#files.has(path));
    written.forEach((file) => given.set(file.path, file.time));
    removed.forEach((path) => given.delete(path));
    return { written, removed };
  }

  // Gives whether it did, which is only if nothing is stored yet. `contents` are pairs of a content and its paths.
  // It is one transaction, so no other tab comes between. The drive makes several for each file, which takes seconds.
  async fillIfEmpty(contents) {
    const { name, storeName } = (await this.#drive.storage).config();
    const database = await resultOf(indexedDB.open(name));
    try {
      const files = database.transaction(storeName, "readwrite").objectStore(storeName);
      if (await resultOf(files.count())) return false;
      for (const [content, paths] of contents) {
        const bytes = content === null ? null : bytesOf({ format: "base64", content });
        for (const path of paths) files.put(newFile(path, bytes), path);
      }
      await resultOf(files.transaction);
      return true;
    } finally {
      database.close();
    }
  }

  // In waves: the folders from the top down, then backups, and only then what replaces the files backed up.
  async store({ written, removed }, given) {
    const wave = ({ path, bytes }) => (bytes ? 1 - path.startsWith("before-update/") : -1 / path.split("/").length);
    const save = async ({ path, bytes }) => {
      const saved = await this.#drive.save(path, modelOf(path, bytes));
      const time = Date.parse(saved.last_modified);
      this.#files.set(path, { path, bytes, time });
      given.set(path, time);
    };
    for (const each of new Set(written.map(wave).sort((a, b) => a - b))) {
      await Promise.all(written.filter((file) => wave(file) === each).map(save));
    }
    for (const path of removed) await this.#drive.delete(path);
  }

  async #read() {
    if (!this.#changed.size) return;
    const changed = this.#changed;
    this.#changed = new Set();
    const stored = await this.#drive.storage;
    const paths = new Set(await stored.keys());
    for (const path of this.#files.keys()) if (!paths.has(path)) this.#files.delete(path);
    const read = async (path) => {
      const model = await stored.getItem(path);
      const time = Date.parse(model?.last_modified);
      if (model && time !== this.#files.get(path)?.time) this.#files.set(path, { path, bytes: bytesOf(model), time });
    };
    await Promise.all([...paths].filter((path) => changed.has("") || changed.has(path)).map(read));
  }
}
