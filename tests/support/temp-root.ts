import fs from "node:fs";
import { tempDir } from "./temp";

/** Gives a test run, and every process that it starts, one temporary folder, which goes when the run ends. */
export default function useTempRoot() {
  const root = tempDir("run");
  Object.assign(process.env, { TMPDIR: root, TEMP: root });
  return () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
