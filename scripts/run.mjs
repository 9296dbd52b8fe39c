// Runs a TypeScript script, such as the benchmark, against a current build.
import { runNode } from "./lib/project.mjs";
import { setUp } from "./lib/set-up.mjs";

const [first, ...rest] = process.argv.slice(2);
const web = first === "--web";
await setUp({ web });
runNode(["--import", "tsx", ...(web ? rest : [first, ...rest])]);
