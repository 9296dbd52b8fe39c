import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

function findProgramFolder() {
  const versions = fs.existsSync(DEBIAN_VERSIONS)
    ? fs.readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a)
    : [];
  const folders = [
    ...versions.map((version) => path.join(DEBIAN_VERSIONS, version, "bin")),
    ...(process.env.PATH ?? "").split(path.delimiter),
  ];
  return folders.find((folder) =>
    ["initdb", "pg_ctl", "postgres"].every((name) => fs.existsSync(path.join(folder, name))),
  );
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

/** Starts a throwaway server on loopback. Gives null where PostgreSQL is not installed. */
export async function startPostgres() {
  const programs = findProgramFolder();
  if (!programs) return null;

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "debrief-postgres-"));
  const user = unprivilegedUser();
  if (user.uid) fs.chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(path.join(programs, program), ["-D", "data", ...args], {
      cwd: folder,
      stdio: "pipe",
      ...user,
    });

  const port = await freePort();
  const settings = `-p ${port} -h 127.0.0.1 -k ${folder} -c fsync=off -c max_connections=300`;
  run("initdb", "--username=debrief", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
  run("pg_ctl", "--wait", "--log=server.log", "-o", settings, "start");
  return {
    url: `postgresql://debrief@127.0.0.1:${port}/postgres`,
    stop() {
      run("pg_ctl", "--mode=immediate", "stop");
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}
