// Starts Pyodide for one of the jobs in in_browser/start.py, and gives the function that does that job.
// A worker calls this in the browser, and under_node.mjs does too, so `read` and `readNow` come from them.
export async function boot(site, job, { read, readNow, send }) {
  const lock = read(site.lock).then((bytes) => new TextDecoder().decode(bytes));
  const numpy = lock.then((text) => JSON.parse(text).packages.numpy.file_name);
  const options = { indexURL: site.pyodide, lockFileContents: lock, stdLibURL: site.compiled ?? undefined };
  const [pyodide, libraries, course, wheel] = await Promise.all([
    import(site.loader).then(({ loadPyodide }) => loadPyodide(options)),
    read(site.libraries),
    read(site.course),
    job !== "start_page" && numpy.then((name) => read(site.pyodide + name)),
  ]);
  pyodide.FS.writeFile("/lib/libraries.zip", libraries, { canOwn: true });
  pyodide.FS.writeFile("/course.zip", course, { canOwn: true });
  pyodide.runPython("import sys; sys.path.append('/lib/libraries.zip')");
  const start = pyodide.pyimport("in_browser.start");
  const early = new Map([[await numpy, wheel]]);
  start.prepare(await lock, (name) => early.get(name) || readNow(site.pyodide + name));
  const work = start[job](send);
  early.clear();
  return { pyodide, work };
}
