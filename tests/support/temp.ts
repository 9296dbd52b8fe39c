import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** A new empty folder. `npm test` points the system's temporary folder at one that it removes afterwards. */
export const tempDir = (label = "test") =>
  fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `debrief-${label}-`)));

/** Writes `{ "relative/path": content }` below `root` and returns `root`. */
export function writeFiles(root: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  return root;
}
