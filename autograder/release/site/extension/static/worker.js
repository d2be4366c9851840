// One Python, off the page's thread. It works on a copy of the workspace, and reports what it changes there.
const ROOT = "/workspace";
const LOOK_EVERY = 100; // milliseconds
let python, stopSignal;

async function read(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded (${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

// Python cannot wait for a promise in the middle of a statement. Gives undefined if there is no such file.
function readNow(url) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", url, false);
    request.send();
    if (request.status === 200) return new Uint8Array(request.response);
  } catch {}
}

function download(url) {
  flush();
  postMessage({ downloading: url });
  const content = readNow(url);
  postMessage({ downloading: null });
  return content;
}

// Printed text goes to the page in batches, since each message costs it a redraw.
let printed = null;
let flushed = 0;
function flush() {
  if (printed) postMessage({ output: printed });
  printed = null;
  flushed = performance.now();
}

function send(json, buffers) {
  const output = { ...JSON.parse(json), buffers };
  if (output.msgType === "stream" && printed?.content.name === output.content.name) {
    printed.content.text += output.content.text;
    return;
  }
  flush();
  if (output.msgType === "stream") printed = output;
  else postMessage({ output });
}

// A busy worker gets no messages, and shared memory needs headers that a plain file server does not send.
// But running Python reads this "buffer" all the time, and the page can revoke an address that it gave out.
const SIGINT = 2;
let reads = 0;
const interruptBuffer = {
  get 0() {
    if (++reads % 32 || performance.now() - flushed < LOOK_EVERY) return 0;
    flush();
    if (!stopSignal || readNow(stopSignal)) return 0;
    stopSignal = null;
    return SIGINT;
  },
  set 0(_) {},
};

// Each file's last known state, by its path in the workspace.
const known = new Map();
const stateOf = (FS, stat) => (FS.isDir(stat.mode) ? "folder" : `${stat.ino} ${stat.size} ${+stat.mtime}`);

function* walk(FS, folder = "") {
  for (const name of FS.readdir(`${ROOT}/${folder}`)) {
    if (name === "." || name === "..") continue;
    const stat = FS.lstat(`${ROOT}/${folder}${name}`);
    if (!FS.isLink(stat.mode)) yield [folder + name, stat];
    if (FS.isDir(stat.mode)) yield* walk(FS, `${folder}${name}/`);
  }
}

function takeIn(FS, { written, removed }) {
  for (const path of removed.sort().reverse()) {
    if (!known.has(path)) continue;
    try {
      FS[known.get(path) === "folder" ? "rmdir" : "unlink"](`${ROOT}/${path}`);
      known.delete(path);
    } catch {} // The folder that Python is working in has to stay.
  }
  for (const { path, bytes, time } of written) {
    const target = `${ROOT}/${path}`;
    FS.mkdirTree(bytes ? target.slice(0, target.lastIndexOf("/")) : target);
    if (bytes) FS.writeFile(target, bytes, { canOwn: true });
    FS.utime(target, time, time);
    known.set(path, stateOf(FS, FS.stat(target)));
  }
}

function changes(FS) {
  const now = new Map(walk(FS));
  const removed = [...known.keys()].filter((path) => !now.has(path));
  removed.forEach((path) => known.delete(path));
  const written = [];
  for (const [path, stat] of now) {
    if (known.get(path) === stateOf(FS, stat)) continue;
    known.set(path, stateOf(FS, stat));
    written.push({ path, bytes: FS.isDir(stat.mode) ? null : FS.readFile(`${ROOT}/${path}`) });
  }
  return { written, removed };
}

onmessage = async ({ data }) => {
  try {
    if (data.job) {
      const { boot } = await import(`./boot.js${location.search}`);
      python = await boot(data.site, data.job, { read, readNow: download, send });
      python.pyodide.setInterruptBuffer(interruptBuffer);
      return postMessage({ done: {} });
    }
    takeIn(python.pyodide.FS, data.files);
    flushed = performance.now();
    stopSignal = data.stopSignal;
    const result = python.work(...data.inputs);
    flush();
    postMessage({ done: { result, files: changes(python.pyodide.FS) } });
  } catch (error) {
    flush();
    postMessage({ failed: error.message ?? String(error) });
  }
};
