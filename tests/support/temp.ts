import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** A new empty folder. It lies in the run's own temporary folder, which temp-root.ts removes. */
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
