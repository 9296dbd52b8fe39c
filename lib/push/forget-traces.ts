import { covers } from "@/lib/advice/reports";
import { toStoredFinding } from "@/lib/advice/stored-finding";
import type { Item } from "@/lib/advice/types";
import type { Finding, InboxItem, Tx } from "@/lib/db/client";
import { column, type Sql } from "@/lib/db/sql";
import { detectorById } from "@/lib/detectors";
import { shownTexts } from "@/lib/detectors/shown-texts";
import { mergedProjectIds } from "@/lib/projects/merged-project-ids";
import { adviceOf, namedSessions } from "@/lib/review/find-item";
import { stopReadingJobs } from "@/lib/sessions/stop-reading-jobs";
import { adviceWatchesOf } from "@/lib/watches/target";
import { dropCopiedPrompts, dropFixes } from "./forget-fixes";
import { lostPhraseTest, type Repeats } from "./lost-phrases";

const WITHDRAWN = "The sessions that this item was worded from have been deleted.";

const textsOf = (rows: Finding[]): string[] => rows.map(toStoredFinding).flatMap(shownTexts);

/** The next refresh words it again if it still recurs. Until then, and otherwise, it quotes nothing. */
async function blankItem(tx: Tx, row: InboxItem, lostSignatures: Set<string>): Promise<void> {
  const title = detectorById(row.detector)?.label ?? "Found by a model";
  const before = adviceOf(row);
  const advice: Item = {
    ...before,
    ...{ title, why: WITHDRAWN, action: "", pattern: "", rule: null, detail: {}, evidence: [], sessions: [] },
    signatures: before.signatures.filter((signature) => !lostSignatures.has(signature)),
  };
  const data = { title, searchText: `${row.id} ${title}`.toLowerCase(), advice: JSON.stringify(advice) };
  await tx.inboxItem.update({ where: { id: row.id }, data, select: { id: true } });
}

/** Alerts, and the history of watches on advice, hold copies of items' words. */
async function dropCopies(tx: Tx, projectIds: string[], itemIds: string[], repeats: Repeats): Promise<void> {
  const watches = await tx.watch.findMany({
    where: adviceWatchesOf(projectIds),
    select: { id: true, snapshots: { select: { id: true, content: true, change: true } } },
  });
  const snapshots = watches
    .flatMap((watch) => watch.snapshots)
    .filter(({ content, change }) => repeats(`${content} ${change}`));
  await tx.watchSnapshot.deleteMany({ where: { id: { in: snapshots.map(({ id }) => id) } } });

  // What a model made of a watch, or of its preview, names no project.
  await tx.modelResult.deleteMany({ where: { task: { startsWith: "watch-" } } });

  const subjects = [...itemIds, ...watches.map(({ id }) => id)];
  const alerts = await tx.alert.findMany({
    where: { OR: [{ subjectId: { in: subjects } }, { subjectId: null }] },
  });
  const quoting = alerts.filter(({ title, body }) => repeats(`${title} ${body}`));
  await tx.alert.deleteMany({ where: { id: { in: quoting.map(({ id }) => id) } } });
}

/** A report names only a few sessions, but a model has worded it from all of its window. */
async function dropModelReports(tx: Tx, sessionIds: string[]): Promise<void> {
  const sessions = await tx.session.findMany({
    where: { id: { in: sessionIds } },
    select: { projectId: true, startedAt: true },
  });
  for (const projectId of new Set(sessions.map((session) => session.projectId))) {
    const starts = sessions.filter((session) => session.projectId === projectId).map((one) => one.startedAt);
    const reports = await tx.adviceReport.findMany({
      where: { projectId: { in: await mergedProjectIds(tx, projectId) }, model: { not: null } },
      select: { id: true, subject: true, createdAt: true },
    });
    const drawn = reports.filter((report) => starts.some((start) => covers(report, start)));
    await tx.adviceReport.deleteMany({ where: { id: { in: drawn.map(({ id }) => id) } } });
  }
}

/** Items that no stored finding supports any more, because a later push of their sessions no longer shows them. */
function unsupportedItems(sql: Sql, projectId: string, projectIds: string[]): Promise<string[]> {
  const text = `SELECT i.id FROM AdviceItem i WHERE i.projectId IN ? AND NOT EXISTS (
    SELECT 1 FROM AdviceSignature o JOIN Finding f ON f.signature = o.signature JOIN Session s ON s.id = f.sessionId
    WHERE o.itemId = i.id AND s.projectId = ?)`;
  return column<string>(sql, text, projectIds, projectId);
}

async function forgetInProject(
  tx: Tx,
  sql: Sql,
  projectId: string,
  sessionIds: string[],
  gone: Finding[],
): Promise<void> {
  const projectIds = await mergedProjectIds(tx, projectId);
  await tx.modelResult.deleteMany({ where: { projectId: { in: projectIds } } });
  const goneSignatures = new Set(gone.map(({ signature }) => signature));
  const goneIds = new Set(gone.map(({ id }) => id));
  const items = await tx.adviceItem.findMany({
    where: { projectId: { in: projectIds } },
    include: { signatures: true },
  });

  const unsupported = new Set(await unsupportedItems(sql, projectId, projectIds));

  const touched: string[] = [];
  const tests: Repeats[] = [];
  for (const item of items) {
    const signatures = item.signatures.map(({ signature }) => signature);
    const isUnsupported = unsupported.has(item.id);
    if (!isUnsupported && !signatures.some((signature) => goneSignatures.has(signature))) continue;
    const row = await tx.inboxItem.findUnique({ where: { id: item.id } });
    if (isUnsupported && row && !sessionIds.some((id) => namedSessions(row).includes(id))) continue;

    const all = await tx.finding.findMany({
      where: { signature: { in: signatures }, session: { projectId } },
    });
    const kept = all.filter(({ id }) => !goneIds.has(id));
    const goneTexts = textsOf(all.filter(({ id }) => goneIds.has(id)));
    if (isUnsupported && row) goneTexts.push(row.title, adviceOf(row).rule ?? "");
    const repeats = lostPhraseTest(goneTexts, textsOf(kept));
    // A signature is made of the session's own words.
    const lost = new Set(signatures.filter((signature) => isUnsupported || goneSignatures.has(signature)));
    for (const { signature } of kept) lost.delete(signature);
    await sql.run("DELETE FROM AdviceSignature WHERE itemId = ? AND signature IN ?", item.id, [...lost]);
    await tx.adviceItem.update({ where: { id: item.id }, data: { wording: null } });

    if (row) await blankItem(tx, row, lost);
    await dropFixes(tx, item.id, repeats);
    touched.push(item.id);
    tests.push(repeats);
  }
  if (touched.length > 0)
    await dropCopies(tx, projectIds, touched, (text) => tests.some((test) => test(text)));
}

/**
 * Takes the words of pushed sessions out of the inbox, fixes, alerts and watches. Call it before their rows go,
 * and refresh the inbox afterwards. `returning` are the signatures of findings that come straight back.
 */
export async function forgetTraces(
  tx: Tx,
  sql: Sql,
  sessionIds: string[],
  returning: string[] = [],
): Promise<void> {
  await stopReadingJobs(tx, sessionIds);
  await dropCopiedPrompts(tx, sessionIds);
  await dropModelReports(tx, sessionIds);
  const text = "SELECT DISTINCT projectId FROM Session WHERE id IN ?";
  for (const projectId of await column<string>(sql, text, sessionIds)) {
    const where = { signature: { notIn: returning }, sessionId: { in: sessionIds }, session: { projectId } };
    await forgetInProject(tx, sql, projectId, sessionIds, await tx.finding.findMany({ where }));
  }
}
