import fs from "node:fs";
import path from "node:path";
import { defineConfig } from "vitest/config";

const root = import.meta.dirname;
const POSTGRES_ONLY = ".postgres.test.ts";

/** Whether a file of tests, or a helper that it imports, opens a test database. */
function opensDatabase(file: string): boolean {
  if (file.endsWith(path.join("support", "database.ts"))) return true;
  const imports = fs
    .readFileSync(file, "utf8")
    .matchAll(/^(?!import type ).*from "(\.[^"]+|@\/tests\/[^"]+)";/gm);
  return [...imports]
    .map(
      ([, name = ""]) =>
        `${name.startsWith("@") ? path.join(root, name.slice(2)) : path.resolve(file, "..", name)}.ts`,
    )
    .some((imported) => fs.existsSync(imported) && opensDatabase(imported));
}

const tests = fs
  .readdirSync(path.join(root, "tests"), { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => `tests/${file.replaceAll("\\", "/")}`);

const onSqlite = { name: "sqlite", include: tests.filter((file) => !file.endsWith(POSTGRES_ONLY)) };
const onPostgres = {
  name: "postgresql",
  include: tests.filter((file) => file.endsWith(POSTGRES_ONLY) || opensDatabase(path.join(root, file))),
  env: { DEBRIEF_TEST_DIALECT: "postgresql" },
};

const resolve = { alias: { "@": root } };

export default defineConfig({
  resolve,
  test: {
    globalSetup: ["tests/support/temp-root.ts", "tests/support/build-cli.ts"],
    maxWorkers: "100%",
    projects: (process.env.DEBRIEF_TEST_POSTGRES_URL ? [onSqlite, onPostgres] : [onSqlite]).map(
      (project) => ({
        resolve,
        test: {
          ...project,
          setupFiles: ["tests/support/isolate.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      }),
    ),
  },
});
