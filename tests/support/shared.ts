import fs from "node:fs";
import path from "node:path";
import { tempDir } from "./temp";

export const SHARED_DATA = path.resolve(import.meta.dirname, "../../../shared/data");

/** For `describe.skipIf(!hasSharedData)`: the sample data is not part of the repository. */
export const hasSharedData = fs.existsSync(SHARED_DATA);

/** A writable copy, because opening a SQLite log creates files beside it. */
export function copySharedHome(name: "recorded" | "public") {
  const home = tempDir(name);
  fs.cpSync(path.join(SHARED_DATA, name, "home"), home, { recursive: true });
  for (const entry of fs.readdirSync(home, { recursive: true, withFileTypes: true }))
    fs.chmodSync(path.join(entry.parentPath, entry.name), entry.isDirectory() ? 0o700 : 0o600);
  return home;
}
