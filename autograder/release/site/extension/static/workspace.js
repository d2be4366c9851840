// What `ols-learn` and its server do for a local workspace. The same Python does it here, in a worker.
const STAMP = ".ols-learn/site";

export async function serveWorkspace({ app, load, storage, drive, site, firstPython, newPython }) {
  const { Notification } = await load("@jupyterlab/apputils");
  let python = null;

  async function ask(request, body) {
    const asked = (python ??= newPython());
    try {
      return await asked.call(storage, request, body);
    } catch (error) {
      asked.end();
      if (python === asked) python = null;
      throw error;
    }
  }

  // Gives what the start page should say of it.
  async function takeUpLessons() {
    const stamp = await drive.get(STAMP, { content: true }).catch(() => null);
    if (stamp?.content === site.edition) return "";
    if (!stamp && (await storage.fillIfEmpty([...(await site.firstWorkspace()), [btoa(site.edition), [STAMP]]]))) return "";
    const outcome = new TextDecoder().decode(await firstPython.call(storage, "take-up"));
    await drive.save(STAMP, { format: "text", content: site.edition });
    if (outcome) Notification.info("Newer lessons have arrived, and your work is in them.", { autoClose: 10_000 });
    return outcome;
  }

  const complain = (error) => `The lessons could not be brought up to date: ${error.message}. Reload the page.`;
  const outcome = takeUpLessons().catch(complain);
  return { ask, outcome };
}
