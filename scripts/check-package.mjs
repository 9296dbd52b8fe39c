// Installs the package outside the checkout and sees it import, advise and serve.
// It installs from a packed tarball, or with --git from the checkout's git URL.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { preferLocalHeaders } from "./lib/install.mjs";
import { ROOT } from "./lib/project.mjs";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "debrief-package-"));
const npm = (cwd, ...args) =>
  execFileSync("npm", args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function packageToInstall() {
  if (process.argv.includes("--git")) return `git+${pathToFileURL(ROOT)}`;
  const tarball = npm(ROOT, "pack", "--silent", "--pack-destination", folder).trim().split("\n").at(-1);
  return path.join(folder, tarball);
}

async function checkServer(bin, options, pages) {
  const server = spawn(bin, ["serve", "--port", "0", "--no-open"], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const url = await new Promise((resolve, reject) => {
      server.stdout.on("data", (text) => /ready at/.test(text) && resolve(/ready at (\S+)/.exec(text)[1]));
      server.on("exit", () => reject(new Error("The installed server did not start.")));
    });
    for (const [page, expected] of Object.entries(pages)) {
      const response = await fetch(url + page);
      const text = await response.text();
      assert.ok(response.ok && text.includes(expected), `${page} lacks "${expected}"`);
      const script = /src="(\/_next\/[^"]+)"/.exec(text)?.[1];
      if (script) assert.ok((await fetch(url + script)).ok, `${script} is missing`);
    }
  } finally {
    if (server.kill()) await once(server, "exit");
  }
}

try {
  preferLocalHeaders();
  fs.writeFileSync(path.join(folder, "package.json"), "{}");
  npm(folder, "install", "--no-audit", "--no-fund", packageToInstall());

  const bin = path.join(folder, "node_modules/.bin/debrief");
  const options = {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, DEBRIEF_HOME: path.join(folder, "data") },
  };
  const debrief = (...args) =>
    JSON.parse(execFileSync(bin, [...args, "--json"], { ...options, encoding: "utf8" }));

  debrief("demo", "add");
  assert.deepEqual(debrief("import").skipped, []);
  const [project] = debrief("projects").projects.sort((a, b) => b.sessionCount - a.sessionCount);
  const advice = debrief("advise", "project", project.id, "--no-model");
  assert.ok(Object.values(advice.categories).flat().length > 0, "The demo project has no advice.");
  await checkServer(bin, options, {
    "/api/health": "ok",
    "/projects": project.name,
    "/inbox": "Inbox",
    "/agents": "Agents",
  });
  console.log("The installed package imports, advises and serves.");
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
