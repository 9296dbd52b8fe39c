// Pages reload as they change. The CLI and the background threads need a restart.
import { setUp } from "./lib/set-up.mjs";

await setUp({ web: false });
process.argv.splice(2, 0, "serve", "--dev", "--no-open");
await import("../dist/cli.js");
