import fs from "node:fs";
import path from "node:path";
import { tempDir } from "./temp";

export interface StandInCall {
  args: string[];
  stdin: string;
  cwd: string;
  pid: number;
  /** The names of the files in `cwd` when it started. */
  files: string[];
}

/**
 * An executable that takes the place of an agent's command. `source` is CommonJS that sees `args`, `stdin`,
 * `fs` and `print(value)`, which writes a line of text or JSON. Put `dir` first on the PATH, or alone.
 */
export function standIn(name: string, source: string, dir = tempDir("bin")) {
  const log = path.join(dir, `${name}.calls`);
  const program = `#!${process.execPath}
const fs = require("node:fs");
const args = process.argv.slice(2);
const stdin = fs.readFileSync(0, "utf8");
const print = (value) => console.log(typeof value === "string" ? value : JSON.stringify(value));
fs.appendFileSync(
  ${JSON.stringify(log)},
  JSON.stringify({ args, stdin, cwd: process.cwd(), pid: process.pid, files: fs.readdirSync(".") }) + "\\n",
);
${source}
`;
  fs.writeFileSync(path.join(dir, name), program, { mode: 0o755 });
  fs.writeFileSync(log, "");
  const calls = (): StandInCall[] =>
    fs
      .readFileSync(log, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { dir, calls };
}
