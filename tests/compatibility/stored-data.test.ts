import fs from "node:fs";
import path from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { LOCAL_ACTOR } from "@/lib/auth/actor";
import { liftForeignKeys, MIGRATIONS as LEDGER, postgresTables } from "@/lib/db/copy/catalog";
import { copyRows, copySearchIndex, copySequences } from "@/lib/db/copy/copy-rows";
import { migrate } from "@/lib/db/migrate";
import { openPostgresClient } from "@/lib/db/sql-postgres";
import { recompute, runImport } from "@/lib/ingest/run-import";
import { receiveSessions } from "@/lib/push/receive-sessions";
import { asRole, emptyPostgresTarget, onPostgres, testContext, testDb } from "../support/database";
import { tempDir } from "../support/temp";
import { readFacts, readSessions } from "./read-facts";
import { linesOf, migrationChecksums, MIGRATIONS, RELEASES, sampleOf, unpackSample } from "./release";

/** A PostgreSQL database with only the release's migrations, holding the rows of its SQLite file. */
async function asPostgres(version: string, file: string) {
  const folder = tempDir();
  for (const [name = ""] of linesOf(version, "migrations.txt").map((line) => line.split(" ")))
    if (name.startsWith("postgresql/"))
      fs.copyFileSync(path.join(MIGRATIONS, name), path.join(folder, path.basename(name)));
  const target = await emptyPostgresTarget();
  await migrate(target, { folder });

  const [source, client] = [new Sqlite(file), await openPostgresClient(target.url)];
  const restoreForeignKeys = await liftForeignKeys(client);
  for (const table of (await postgresTables(client)).filter(({ name }) => name !== LEDGER)) {
    await (table.name === "chunk_search" ? copySearchIndex(source, client) : copyRows(source, client, table));
    await copySequences(source, client, table);
  }
  await restoreForeignKeys();
  source.close();
  await client.end();
  return target;
}

describe.each(fs.readdirSync(RELEASES))("release %s", (version) => {
  const sample = sampleOf(version);
  const { sessions } = sample.facts as { sessions: object };

  async function upgraded() {
    const { home, file } = unpackSample(sample);
    const db = await testDb(onPostgres ? await asPostgres(version, file) : { dialect: "sqlite", file });
    return { home, db, context: { db, actor: LOCAL_ACTOR } };
  }

  it("still has its migrations, unchanged", () => {
    expect(migrationChecksums()).toEqual(expect.arrayContaining(linesOf(version, "migrations.txt")));
  });

  it("left a database that opens whole", async () => {
    const { db } = await upgraded();
    expect(await readFacts(db, sample.ids)).toMatchObject(sample.facts);
  });

  it("left sessions that are computed again without their logs", async () => {
    const { db, context } = await upgraded();
    await db.session.updateMany({ data: { recipe: "older" } });
    await runImport(db, { home: tempDir("home") });
    expect(await db.session.count({ where: { recipe: "older" } })).toBe(0);
    expect(await readSessions(context)).toMatchObject(sessions);
  });

  it("left logs that count once, from their checkpoints or from a copy, and a deletion that holds", async () => {
    const { db, home, context } = await upgraded();
    for (const logs of [home, unpackSample(sample).home])
      expect(await runImport(db, { home: logs })).toMatchObject({ sessions: { added: 0 }, skipped: [] });
    expect(await readSessions(context)).toMatchObject(sessions);
  });

  it("sent pushes that are still taken", async () => {
    const server = await testContext();
    await receiveSessions(asRole(server, "member"), { sessions: sample.pushes });
    await recompute(server.db);
    const stored = await server.db.session.findMany({ orderBy: { hasTranscript: "asc" } });
    expect(stored).toMatchObject([{ hasTranscript: false }, { hasTranscript: true }]);
  });
});
