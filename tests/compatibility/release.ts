import fs from "node:fs";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { Sqlite } from "@/lib/platform/db/sqlite";
import { sha256 } from "@/lib/platform/os/ids";
import { tempDir, writeFiles } from "../support/temp";

export const RELEASES = path.join(import.meta.dirname, "releases");
export const MIGRATIONS = path.resolve(import.meta.dirname, "../../prisma/migrations");
/** Stands in a record for the folder in which it was made. */
export const RECORDED_HOME = "/home/demo";
export const MEMBER = { email: "member@example.com", password: "a made-up password" };
export const REMOTE = "git@example.com:team/store.git";

/** What a release left behind. `facts` is what it read from `database` itself. */
export interface Sample {
  /** A SQLite file, in base64. */
  database: string;
  logs: Record<string, string>;
  /** Sessions as its `debrief push` sent them. */
  pushes: never[];
  ids: Record<"project" | "session" | "item" | "file" | "run" | "watch" | "service" | "token", string>;
  facts: object;
}

export const linesOf = (version: string, file: string) =>
  fs
    .readFileSync(path.join(RELEASES, version, file), "utf8")
    .trimEnd()
    .split("\n");

export const sampleOf = (version: string): Sample =>
  JSON.parse(
    brotliDecompressSync(fs.readFileSync(path.join(RELEASES, version, "sample.json.br"))).toString(),
  );

export const migrationChecksums = () =>
  fs
    .readdirSync(MIGRATIONS, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".sql"))
    .map(
      (file) =>
        `${file.replaceAll("\\", "/")} ${sha256(fs.readFileSync(path.join(MIGRATIONS, file), "utf8"))}`,
    )
    .sort();

export function moveLogs(database: Sqlite, from: string, to: string) {
  database.prepare("UPDATE LogFile SET path = replace(path, ?, ?)").run(from, to);
  database.prepare("UPDATE Part SET logPath = replace(logPath, ?, ?)").run(from, to);
  // Version 0.1.0 has no such table.
  if (database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'DeletedSession'").get())
    database.prepare("UPDATE DeletedSession SET logPaths = replace(logPaths, ?, ?)").run(from, to);
}

/** A home folder with the sample's logs and its database, as the release left them. */
export function unpackSample({ database, logs }: Sample) {
  const home = writeFiles(tempDir("home"), {
    ...logs,
    ".debrief/debrief.db": Buffer.from(database, "base64"),
  });
  const file = path.join(home, ".debrief", "debrief.db");
  const opened = new Sqlite(file);
  moveLogs(opened, RECORDED_HOME, home);
  opened.close();
  return { home, file };
}
