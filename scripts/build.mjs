import { setUp } from "./lib/set-up.mjs";

await setUp({ web: !process.argv.includes("--no-web") });
