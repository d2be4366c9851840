// The site's archives: a first visit's workspace, and the libraries, course and bytecode that every Python starts from.
const DELAY = 30_000; // milliseconds before compiling, so as not to slow the first cells

// Over plain HTTP there is no cache, and a browser may refuse one.
const cache = async () => caches.open(`ols-bytecode ${new URL(".", import.meta.url)}`);
const key = (site) => new URL(`bytecode?${site.python}`, import.meta.url);

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be downloaded (${response.status})`);
  return response;
}

const copyOf = async (address) => URL.createObjectURL(await (await download(address)).blob());

// As first_workspace.py writes it.
export async function firstWorkspace(address) {
  const { body } = await download(address);
  return new Response(body.pipeThrough(new DecompressionStream("deflate"))).json();
}

async function keptBytecode(site) {
  const kept = await cache().then((each) => each.match(key(site)), () => null);
  return kept ? URL.createObjectURL(await kept.blob()) : null;
}

// The workers share one copy, so a tab that stays open keeps its edition while the site is replaced.
export function fetchedOnce(addresses, site) {
  let copies = null;
  async function fetchAll() {
    const bytecode = addresses.compiled ? copyOf(addresses.compiled) : keptBytecode(site);
    const [libraries, course, compiled] = await Promise.all([copyOf(addresses.libraries), copyOf(addresses.course), bytecode]);
    return { ...addresses, libraries, course, compiled };
  }
  return () => (copies ??= fetchAll().catch((error) => ((copies = null), Promise.reject(error))));
}

// A site that was not compiled when it was built is compiled once by each browser, for its later visits.
export async function compileWhenIdle(site, storage, newPython) {
  if ((await site.addresses()).compiled || !window.caches) return;
  await new Promise((resolve) => setTimeout(resolve, DELAY));
  const python = newPython();
  const library = await python.call(storage).finally(() => python.end());
  const kept = await cache();
  for (const older of await kept.keys()) await kept.delete(older);
  await kept.put(key(site), new Response(library));
}
