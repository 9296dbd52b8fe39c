import { setUp } from "./lib/set-up.mjs";

await setUp();
process.argv.splice(2, 0, "serve");
await import("../dist/cli.js");
