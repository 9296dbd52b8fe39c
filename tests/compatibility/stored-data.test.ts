import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { recompute, runImport } from "@/lib/data/import/run-import";
import { LOCAL_ACTOR } from "@/lib/platform/auth/actor";
import { listBackups } from "@/lib/platform/db/backups";
import { openDb } from "@/lib/platform/db/client";
import { liftForeignKeys, MIGRATIONS as LEDGER, postgresTables } from "@/lib/platform/db/copy/catalog";
import { copyRows, copySearchIndex, copySequences } from "@/lib/platform/db/copy/copy-rows";
import { migrate } from "@/lib/platform/db/migrate";
import { prepareDatabase } from "@/lib/platform/db/prepare";
import { openPostgresClient } from "@/lib/platform/db/sql-postgres";
import { Sqlite } from "@/lib/platform/db/sqlite";
import { listSessions } from "@/lib/sessions/store/list-sessions";
import { receiveSessions } from "@/lib/team/server/receive-sessions";
import { cleanHeldSessions } from "@/lib/team/server/typed/clean-held";
import { asRole, emptyPostgresTarget, onPostgres, testContext, testDb } from "../support/database";
import { tempDir } from "../support/temp";
import { readFacts, readSessions } from "./read-facts";
import { linesOf, migrationChecksums, MIGRATIONS, RELEASES, sampleOf, unpackSample } from "./release";

/** Its search index held no text, and its findings-only pushes held typed text. */
const FIRST = "0.1.0";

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
  if (version === FIRST) await client.query("ALTER TABLE chunk_search ADD COLUMN text TEXT");
  for (const table of (await postgresTables(client)).filter(({ name }) => name !== LEDGER)) {
    await (table.name === "chunk_search" ? copySearchIndex(source, client) : copyRows(source, client, table));
    await copySequences(source, client, table);
  }
  if (version === FIRST) {
    await client.query("UPDATE chunk_search SET words = to_tsvector('simple', text)");
    await client.query("ALTER TABLE chunk_search DROP COLUMN text");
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

  if (onPostgres)
    it("left a search index that is filled again without the logs", async () => {
      const { db, context } = await upgraded();
      const search = async () => (await listSessions(context, { search: '"npm test"' })).total;
      const found = await search();
      expect(found).toBeGreaterThan(0);
      await recompute(db);
      expect(await db.$queryRaw`SELECT chunk_id FROM chunk_search WHERE text IS NULL`).toEqual([]);
      expect(await search()).toBe(found);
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

  if (version === FIRST)
    it("left typed text in a findings-only session, which a team server removes as it starts", async () => {
      const { db } = await upgraded();
      const where = { detector: "repeated-request", session: { hasTranscript: false } };
      const { id } = await db.finding.findFirstOrThrow({ where });
      const others = () =>
        db.finding.findMany({ where: { session: { hasTranscript: true } }, orderBy: { id: "asc" } });
      const before = await others();
      await cleanHeldSessions(db);
      expect(await db.finding.findUnique({ where: { id } })).toMatchObject({
        signature: expect.stringMatching(/^repeated-request:(=[\da-f]{12} ?)+$/),
        evidence: expect.stringContaining('"quote":"[not shared]"'),
        detail: expect.not.stringContaining("prompt"),
      });
      expect(await others()).toEqual(before);
      const { item, fix, report } = sample.facts as Record<string, unknown>;
      expect(await readFacts(db, sample.ids)).toMatchObject({ item, fix, report });
    });

  if (version === FIRST && !onPostgres)
    it("left that text in the backup of its upgrade, which is cleaned too", async () => {
      const { file } = unpackSample(sample);
      await prepareDatabase({ dialect: "sqlite", file });
      expect(await cleanHeldSessions(await testDb({ dialect: "sqlite", file }))).toEqual([]);
      const backup = await openDb({ dialect: "sqlite", file: listBackups(file)[0]!.file });
      const where = { detector: "repeated-request", session: { hasTranscript: false } };
      const { evidence } = await backup.finding
        .findFirstOrThrow({ where })
        .finally(() => backup.$disconnect());
      expect(evidence).toContain("[not shared]");
    });

  it("sent pushes that are still taken", async () => {
    const server = await testContext();
    await receiveSessions(asRole(server, "member"), { sessions: sample.pushes });
    await recompute(server.db);
    const stored = await server.db.session.findMany({ orderBy: { hasTranscript: "asc" } });
    expect(stored).toMatchObject([{ hasTranscript: false }, { hasTranscript: true }]);
  });
});
