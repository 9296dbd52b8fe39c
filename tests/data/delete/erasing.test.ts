import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { adviseProject } from "@/lib/advice/reports/advise-project";
import { buildProjectAdvice } from "@/lib/advice/reports/build-project-advice";
import { projectTarget, saveReport } from "@/lib/advice/reports/reports";
import { ALL_TIME } from "@/lib/advice/reports/window";
import { deleteProject } from "@/lib/data/delete/delete-project";
import { deleteSession } from "@/lib/data/delete/delete-session";
import { removeSessions } from "@/lib/data/delete/deletion";
import { startFinishingDeletions } from "@/lib/data/delete/service";
import { addDemo } from "@/lib/data/demo/add-demo";
import { removeDemo } from "@/lib/data/demo/remove-demo";
import { runImport } from "@/lib/data/import/run-import";
import { LOCAL_ACTOR } from "@/lib/platform/auth/actor";
import { backupPath, listBackups } from "@/lib/platform/db/backups";
import { withConnection } from "@/lib/platform/db/connect";
import { prepareDatabase } from "@/lib/platform/db/prepare";
import { column } from "@/lib/platform/db/sql";
import { changeSessions } from "@/lib/platform/db/sql-prisma";
import { snapshotSqlite } from "@/lib/platform/db/sqlite-copy";
import { draftFix } from "@/lib/review/fixes/draft-fix";
import { commentOnItem } from "@/lib/review/inbox/comment-on-item";
import { getInboxItem } from "@/lib/review/inbox/get-inbox-item";
import { watchProject } from "@/lib/review/watches/watch-project";
import { listSessions } from "@/lib/sessions/store/list-sessions";
import { deletePushed } from "@/lib/team/server/delete-pushed";
import { listPushedProjects } from "@/lib/team/server/list-pushed";
import { sampleOf, unpackSample } from "@/tests/compatibility/release";
import { claude } from "@/tests/logs/readers/fixtures/lines";
import { asRole, emptyTarget, onPostgres, testContext, testDb } from "@/tests/support/database";
import { filesHolding, storedFiles } from "@/tests/support/stored-bytes";
import { MARKER } from "@/tests/team/push/logs";
import { member } from "@/tests/team/push/support";
import { CORRECTION, expectErased, importedShop, LONG_MARKER, packedPieces } from "./support";

/** The marker has reached a report, an item with a draft, an alert, a watch, a model's cache and a job. */
async function reviewedShop() {
  const shop = await importedShop();
  const { context, db } = shop;
  const item = await db.inboxItem.findFirstOrThrow({ where: { detector: "repeated-correction" } });
  const { id, projectId, title } = item;
  await draftFix(context, { id });
  await commentOnItem(context, { id, comment: "Worth a rule." });
  await adviseProject(context, { id: projectId });
  const watch = await watchProject(context, { projectId, kind: "advice" });
  const snapshot = { id: "s", watchId: watch.id, number: 1, target: "", content: title, outcome: "baseline" };
  await db.watchSnapshot.create({ data: snapshot });
  const alert = { id: "a", kind: "item", title: "New", body: title, href: "/", delivery: "none" };
  await db.alert.create({ data: { ...alert, subjectId: id } });
  await db.modelResult.create({ data: { key: "k", task: "fix", value: title, projectId } });
  await db.executorRun.create({
    data: { id: "r", itemId: id, executor: "claude", root: "/", output: title },
  });
  const job = { kind: "fix.executor", actorId: "", actorName: "", actorRole: "local", attemptsLeft: 1 };
  const input = JSON.stringify({ runId: "r", prompt: CORRECTION });
  await db.job.create({ data: { ...job, id: "j", input, status: "queued", runAt: new Date() } });
  return { ...shop, item, pieces: await packedPieces(db, ["a", "b"]) };
}

it("leaves no byte of deleted sessions, also after their logs grow, and keeps all else", async () => {
  const { context, db, home, item, pieces } = await reviewedShop();
  for (const id of ["a", "b"]) await deleteSession(context, { id });
  await expectErased(db, pieces);

  const more = claude.log("a", { type: "custom-title", customTitle: `More ${MARKER}` }, claude.user(MARKER));
  fs.appendFileSync(path.join(home, claude.path("a")), more);
  await runImport(db, { home });
  await expectErased(db);
  expect((await listSessions(context, { search: "pineapple" })).total).toBe(2);
  expect(await db.itemEvent.count({ where: { itemId: item.id, comment: "Worth a rule." } })).toBe(1);
  expect(await db.watch.count()).toBe(1);
});

it("leaves no byte of a deleted project, and none of its watches and jobs", async () => {
  const { context, db, item, pieces } = await reviewedShop();
  await watchProject(context, { projectId: item.projectId, kind: "project-files" });
  await deleteProject(context, { id: item.projectId });
  await expectErased(db, pieces);
  expect(await db.watch.count()).toBe(0);
  expect(await db.job.count({ where: { status: { not: "failed" } } })).toBe(0);
});

it("removes the demo's watches with it", async () => {
  const context = await testContext();
  await addDemo(context, {});
  const { id: projectId, name } = await context.db.project.findFirstOrThrow();
  await watchProject(context, { projectId, kind: "advice" });
  await removeDemo(context, {});
  expect(await context.db.watch.count()).toBe(0);
  expect(filesHolding(await storedFiles(context.db), [name])).toEqual([]);
});

it("keeps the wording and the draft of an item that another session still bears out", async () => {
  const { context, db, item } = await reviewedShop();
  await deleteSession(context, { id: "a" });
  expect(await db.inboxItem.findUnique({ where: { id: item.id }, include: { fixes: true } })).toMatchObject({
    title: item.title,
    sessionCount: 1,
    fixes: [{ state: "draft" }],
  });
});

it("removes a project with its last session, unless people have worked on it", async () => {
  const [plain, reviewed] = [await importedShop(), await reviewedShop()];
  for (const { context } of [plain, reviewed])
    for (const id of ["a", "b", "c", "d"]) await deleteSession(context, { id });
  expect([await plain.db.project.count(), await reviewed.db.project.count()]).toEqual([0, 1]);
});

it("stores no report that was worked out before a deletion", async () => {
  const { context, db } = await importedShop();
  const { id } = await db.project.findFirstOrThrow();
  const target = await projectTarget(db, id, ALL_TIME);
  const advice = await buildProjectAdvice(db, id, ALL_TIME);
  await deleteSession(context, { id: "a" });
  await saveReport(db, target, advice);
  expect(await db.adviceReport.count()).toBe(0);
});

it("finishes a deletion that was cut short when the server starts", async () => {
  const { context, db } = await importedShop();
  const ids = (await db.session.findMany()).map(({ id }) => id);
  await changeSessions(db, (tx, sql) => removeSessions(tx, sql, ids, { tombstone: true }));
  expect(filesHolding(await storedFiles(db), [MARKER])).not.toEqual([]);
  const stop = await startFinishingDeletions(context);
  await stop();
  await expectErased(db);
});

describe("on a team server", () => {
  async function team() {
    const server = await testContext();
    const bob = await member(server, "bob", ["b1", "b2"], { marker: LONG_MARKER });
    const eve = await member(server, "eve", ["e1"]);
    await bob.push("full");
    await eve.push("full");
    return { server, bob, eve, pieces: await packedPieces(server.db, ["b1", "b2"]) };
  }

  it("lets a member who is now a viewer erase what they pushed, and counts items without it", async () => {
    const { server, eve, pieces } = await team();
    const { id } = await server.db.inboxItem.findFirstOrThrow({ where: { detector: "recurring-failure" } });
    await commentOnItem(eve.context, { id, comment: "Mine too." });
    expect(JSON.stringify(await getInboxItem(eve.context, { id }))).toContain("3 of 3 sessions, 2 people");

    const viewer = asRole(server, "viewer", "bob");
    expect((await listPushedProjects(viewer, {})).projects).toMatchObject([{ fullSessions: 2 }]);
    const { id: evesId } = await server.db.session.findFirstOrThrow({ where: { ownerId: "eve" } });
    await expect(deleteSession(viewer, { id: evesId })).rejects.toMatchObject({ code: "forbidden" });
    await deletePushed(viewer, { all: true });
    await expectErased(server.db, pieces);
    const item = await getInboxItem(eve.context, { id });
    expect(item.advice).toMatchObject({ frequency: "1 session", peopleCount: 1 });
    expect(JSON.stringify(item)).not.toMatch(/of 3 sessions|2 people/);
  });

  it("erases transcripts that go back to findings", async () => {
    const { server, bob, pieces } = await team();
    await bob.push("findings");
    await expectErased(server.db, pieces);
    expect(await server.db.session.count()).toBe(3);
  });
});

if (onPostgres)
  it.each(["the same", "another"])(
    "erases what an older transaction in %s database could still see",
    async (which) => {
      const { context, db } = await importedShop();
      await deleteSession(context, { id: "a" });
      const deletion = await withConnection(
        which === "another" ? await emptyTarget() : db.target,
        async (sql) => {
          await sql.run("BEGIN ISOLATION LEVEL REPEATABLE READ");
          await sql.all(which === "another" ? "SELECT CAST(pg_current_xact_id() AS text)" : "SELECT 1");
          const started = deleteSession(context, { id: "b" });
          await Promise.race([started, sleep(3000)]);
          await sql.run("COMMIT");
          return { started };
        },
      );
      await deletion.started;
      await expectErased(db);
    },
  );

if (!onPostgres)
  describe("backups in the data folder", () => {
    const valuesIn = (file: string, text: string) =>
      withConnection({ dialect: "sqlite", file }, (sql) => column<string>(sql, text));

    it("lose the session if Debrief made them unasked, and are named if not", async () => {
      const { context, db, pieces } = await reviewedShop();
      const { file } = db.target as { file: string };
      const [automatic, own] = [backupPath(file, "before-restore"), backupPath(file, "backup")];
      for (const backup of [automatic, own]) await snapshotSqlite(file, backup);
      const damaged = path.join(path.dirname(own), "before-restore-damaged.db");
      fs.writeFileSync(damaged, "not a database, and long enough to be taken for one".repeat(40));

      await deleteSession(context, { id: "a" });
      const { backups } = await deleteSession(context, { id: "b" });
      expect(backups).toEqual([own, damaged].map((backup) => path.basename(backup)));
      expect(await valuesIn(own, "SELECT id FROM Session")).toHaveLength(4);
      expect(await valuesIn(automatic, "SELECT sourceId FROM Session ORDER BY 1")).toEqual(["c", "d"]);
      fs.rmSync(own);
      await expectErased(db, pieces);
    });

    it("lose it too if an older version wrote them, and stay that version's", async () => {
      const sample = sampleOf("0.1.0");
      const target = { dialect: "sqlite", file: unpackSample(sample).file } as const;
      await prepareDatabase(target);
      const context = { db: await testDb(target), actor: LOCAL_ACTOR };
      const [{ file }] = listBackups(target.file) as [{ file: string; isAutomatic: boolean }];
      const before = await valuesIn(file, "SELECT id FROM Session");

      expect(await deleteSession(context, { id: sample.ids.session })).toMatchObject({ backups: [] });
      expect(await valuesIn(file, "SELECT id FROM Session")).toHaveLength(before.length - 1);
      expect(await deleteProject(context, { id: sample.ids.project })).toMatchObject({ backups: [] });
      expect(await valuesIn(file, "SELECT id FROM Project")).not.toContain(sample.ids.project);
      expect(await valuesIn(file, "SELECT name FROM _migrations")).toEqual(["0001_initial"]);
    });
  });
