// node run_cells.mjs SITE: gives a new kernel the requests on standard input, and writes what each displayed.
import { json } from "node:stream/consumers";
import { bootSite } from "../../autograder/release/site/under_node.mjs";

const outputs = [];
const handle = await bootSite(process.argv[2], "kernel", (message) => outputs.at(-1)?.push(JSON.parse(message)));
for (const request of await json(process.stdin)) {
  outputs.push([]);
  handle(request, [], "notebook.ipynb");
}
console.log(JSON.stringify(outputs));
