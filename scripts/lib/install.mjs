import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT, tryNode, whenChanged } from "./project.mjs";

const OLDEST_NODE = [20, 19];

function requireSupportedNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor >= OLDEST_NODE[1])) return;
  console.error(`Debrief needs Node ${OLDEST_NODE.join(".")} or later, and this is ${process.version}.`);
  process.exit(1);
}

function npm(...args) {
  // An install from a git URL passes its own flags down through the environment; these undo them.
  const all = [...args, "--global=false", "--location=project", "--no-audit", "--no-fund"];
  const options = { cwd: ROOT, stdio: ["ignore", process.stderr, process.stderr] };
  const script = process.env.npm_execpath;
  const { status } = script?.endsWith("npm-cli.js")
    ? spawnSync(process.execPath, [script, ...all], options)
    : spawnSync("npm", all, { ...options, shell: process.platform === "win32" });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the locked packages, running none of their scripts. */
export async function ensurePackages() {
  requireSupportedNode();
  await whenChanged({ inputs: ["package-lock.json"], stamp: "node_modules/.debrief-stamp" }, () => {
    const complete = spawnSync("npm ls --include=dev", { cwd: ROOT, shell: true }).status === 0;
    if (complete) return;
    console.error("Installing packages...");
    npm("ci", "--include=dev", "--ignore-scripts");
  });
}

/** Lets a compiler use the headers that came with Node, where it would otherwise download them. */
export function preferLocalHeaders() {
  const prefix = path.resolve(fs.realpathSync(process.execPath), "../..");
  if (fs.existsSync(path.join(prefix, "include/node/node.h"))) process.env.npm_config_nodedir ??= prefix;
}

/** The one native module. It also needs a rebuild after a change of Node version. */
export function ensureSqliteDriver() {
  if (tryNode(["-e", "new (require('better-sqlite3'))(':memory:')"], { stdio: "ignore" }) === 0) return;
  console.error("Setting up SQLite (a few minutes if it has to be compiled)...");
  preferLocalHeaders();
  npm("rebuild", "better-sqlite3", "--ignore-scripts=false");
}
