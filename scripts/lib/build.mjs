import fs from "node:fs";
import path from "node:path";
import { inRoot, runNode, whenChanged } from "./project.mjs";

const SHARED_INPUTS = ["lib", "prisma/schema", "package-lock.json", "scripts/lib/build.mjs"];

export function ensureClients() {
  const inputs = ["prisma/schema", "package-lock.json"];
  return whenChanged({ inputs, stamp: "lib/db/generated/.stamp" }, () => runNode(["scripts/generate.mjs"]));
}

/** Zod's messages in sixty languages would be a tenth of every command's start. */
const englishOnly = {
  name: "english-only",
  setup: (build) =>
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

async function bundleCli() {
  const { build } = await import("esbuild");
  const threads = fs.readdirSync(inRoot("cli/threads")).map((file) => path.parse(file).name);
  for (const folder of ["chunks", "threads"])
    fs.rmSync(inRoot("dist", folder), { recursive: true, force: true });
  await build({
    absWorkingDir: inRoot(),
    entryPoints: [
      { in: "cli/main.ts", out: "cli" },
      ...threads.map((name) => ({ in: `cli/threads/${name}.ts`, out: `threads/${name}` })),
    ],
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["better-sqlite3", "pg-native"],
    plugins: [englishOnly],
    logLevel: "warning",
    // Bundled CommonJS packages call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
}

export function ensureCli() {
  return whenChanged(
    { inputs: [...SHARED_INPUTS, "cli", "package.json"], stamp: "dist/.cli-stamp" },
    bundleCli,
  );
}

/** Copies Next's standalone output in a form that `npm pack` keeps whole and that runs on any platform. */
function copyWebApp() {
  const target = inRoot("dist/web");
  const nativeCode = /node_modules[\\/](better-sqlite3(-[0-9a-f]+)?|sharp|@img)$/;
  fs.rmSync(target, { recursive: true, force: true });
  for (const folder of [".next", "node_modules"])
    fs.cpSync(inRoot(".next/standalone", folder), path.join(target, folder), {
      recursive: true,
      dereference: true,
      filter: (source) => !nativeCode.test(source),
    });
  fs.cpSync(inRoot(".next/static"), path.join(target, ".next/static"), { recursive: true });

  // Turbopack loads the driver under a hashed alias, which must lead to the copy built for the user's machine.
  for (const alias of fs.readdirSync(inRoot(".next/node_modules"))) {
    if (!alias.startsWith("better-sqlite3-")) continue;
    const folder = path.join(target, ".next/node_modules", alias);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, "index.js"), 'module.exports = require("better-sqlite3");\n');
  }
}

export function ensureWebApp() {
  const inputs = [...SHARED_INPUTS, "app", "components", "next.config.ts"];
  return whenChanged({ inputs, stamp: "dist/web/.stamp" }, () => {
    console.error("Building the dashboard...");
    runNode(["node_modules/next/dist/bin/next", "build"], {
      stdio: ["ignore", process.stderr, process.stderr],
    });
    copyWebApp();
  });
}
