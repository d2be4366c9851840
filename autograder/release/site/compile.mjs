// node compile.mjs SITE: writes to standard output the standard library with the site's bytecode in it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { boot } from "./extension/static/boot.js";

const root = process.argv[2];
const addresses = Object.entries(JSON.parse(readFileSync(join(root, "site.json"))).files);
const site = Object.fromEntries(addresses.map(([name, address]) => [name, join(root, address.split("?")[0])]));
site.loader = pathToFileURL(site.loader).href;
const readNow = (path) => new Uint8Array(readFileSync(path));
const { work } = await boot(site, "compiler", { read: async (path) => readNow(path), readNow });
process.stdout.write(work());
