// node compile.mjs SITE: writes to standard output the standard library with the site's bytecode in it.
import { bootSite } from "./under_node.mjs";

process.stdout.write((await bootSite(process.argv[2], "compiler"))());
