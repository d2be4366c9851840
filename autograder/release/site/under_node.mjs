// Starts a built site's Python under Node.js, for one of the jobs in in_browser/start.py.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { boot } from "./extension/static/boot.js";

export async function bootSite(root, job, send) {
  const addresses = Object.entries(JSON.parse(readFileSync(join(root, "site.json"))).files);
  const site = Object.fromEntries(addresses.map(([name, address]) => [name, join(root, address.split("?")[0])]));
  site.loader = pathToFileURL(site.loader).href;
  const readNow = (path) => new Uint8Array(readFileSync(path));
  return (await boot(site, job, { read: async (path) => readNow(path), readNow, send })).work;
}
