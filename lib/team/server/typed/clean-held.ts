import { z } from "zod";
import { type HashSignature, isHashed, storedForm } from "@/lib/advice/reports/hashed-signature";
import { toStoredFinding } from "@/lib/advice/reports/stored-finding";
import { wordKeys } from "@/lib/advice/reports/word-keys";
import { finishDeletions } from "@/lib/data/delete/finish-deletions";
import { noteUnfinished } from "@/lib/data/delete/unfinished";
import { shownTexts } from "@/lib/detectors/shown-texts";
import { isShared, UNTYPED } from "@/lib/detectors/typed-text";
import { listBackups } from "@/lib/platform/db/backups";
import { type Db, openDb, type Tx } from "@/lib/platform/db/client";
import { scrubDatabase } from "@/lib/platform/db/scrub";
import { defineSetting } from "@/lib/platform/db/settings";
import type { Sql } from "@/lib/platform/db/sql";
import { changeSessions, sqlOf } from "@/lib/platform/db/sql-prisma";
import { sha256 } from "@/lib/platform/os/ids";
import { groupBy } from "@/lib/platform/utils/collections";
import { afterProjectsChanged } from "@/lib/review/inbox/after-change";
import { adviceOf } from "@/lib/review/inbox/find-item";
import { mergedProjectIds } from "@/lib/sessions/projects/merged-project-ids";
import { type HeldDetection, holdingWith, readHeld, rewriteHeld } from "./held-findings";
import { isTyped, ownHashes } from "./keep-items";
import type { Loss } from "./redact";
import { removeCopies } from "./remove-copies";
import { unmaskedIn } from "./unmasked";
import { typedFacts } from "./withhold";

/** Stands for the list of untyped text by which the stored sessions were last cleaned. */
const cleanedBy = defineSetting("push.cleaned-by", z.string(), "");

/** Few enough that other writers do not wait long. */
const SESSIONS_PER_TRANSACTION = 100;

type Clean = (examination: HeldDetection) => HeldDetection;

function cleanerOf(hold: Clean): Clean {
  return (before) => {
    const after = hold(before);
    const findings = before.findings.map((old, index) => {
      const cleaned = after.findings[index] ?? old;
      const isSame = (field: "signature" | "evidence" | "detail"): boolean =>
        JSON.stringify(old[field]) === JSON.stringify(cleaned[field]);
      return isShared(old) || (isSame("signature") && isSame("evidence") && isSame("detail")) ? old : cleaned;
    });
    return { ...after, findings };
  };
}

/** What an item quotes is all that is left of a finding that a later push no longer showed. */
async function quotedByItems(db: Db, projectIds: string[], { replaced }: Loss): Promise<string[]> {
  return (await db.inboxItem.findMany({ where: { projectId: { in: projectIds } }, select: { advice: true } }))
    .map(adviceOf)
    .filter(({ signatures }) => signatures.some((signature) => replaced(signature) !== undefined))
    .flatMap(({ title, why, action, rule }) => [
      ...(`${title} ${why} ${action}`.match(/“[^”]+/g) ?? []),
      rule ?? "",
    ]);
}

async function lossOf(
  db: Db,
  projectId: string,
  sessionIds: string[],
  clean: Clean,
  hash: HashSignature,
): Promise<Loss> {
  const open = await db.finding.findMany({ where: { session: { projectId, hasTranscript: true } } });
  const readable = new Set(open.map(({ signature }) => signature));
  const hashed = new Set<string>();
  const loss: Loss = {
    wordings: [],
    quotes: [],
    kept: open.map(toStoredFinding).flatMap(shownTexts),
    replaced(signature) {
      const isLost =
        !readable.has(signature) && !isHashed(signature) && (hashed.has(signature) || isTyped(signature));
      return isLost ? hash(signature) : undefined;
    },
  };
  for (const id of sessionIds) {
    const before = await readHeld(db, id);
    const secretsIn = unmaskedIn(before?.findings ?? []);
    for (const [index, after] of (before ? clean(before).findings : []).entries()) {
      const old = before?.findings[index] ?? after;
      loss.kept.push(...shownTexts(after));
      if (old.signature === after.signature) readable.add(old.signature);
      else hashed.add(old.signature);
      if (old === after) continue;
      loss.quotes.push(...shownTexts(old));
      loss.wordings.push(...typedFacts(old));
      // A secret may stand alone in a copy, or be joined to its name as it is here.
      for (const text of shownTexts(old))
        if (secretsIn(text).length > 0) loss.wordings.push(text, ...secretsIn(text));
    }
  }
  return loss;
}

async function hashOwnedSignatures(
  tx: Tx,
  sql: Sql,
  projectIds: string[],
  loss: Loss,
  hash: HashSignature,
): Promise<void> {
  const owned = await tx.adviceSignature.findMany({ where: { item: { projectId: { in: projectIds } } } });
  const lost = owned.filter(({ signature }) => loss.replaced(signature) !== undefined);
  await ownHashes(sql, lost, hash);
  for (const { itemId, signature } of lost)
    await tx.adviceSignature.deleteMany({ where: { itemId, signature } });
}

async function cleanProject(db: Db, projectId: string, sessionIds: string[]): Promise<void> {
  const keys = await wordKeys(db);
  const [clean, hash] = [cleanerOf(holdingWith(keys)), storedForm(keys)];
  const projectIds = await mergedProjectIds(db, projectId);
  const loss = await lossOf(db, projectId, sessionIds, clean, hash);
  loss.wordings.push(...(await quotedByItems(db, projectIds, loss)));

  // The copies go first: after an interruption, only the findings could still tell what to look for.
  await changeSessions(db, async (tx, sql) => {
    await removeCopies(tx, projectIds, loss);
    await hashOwnedSignatures(tx, sql, projectIds, loss, hash);
    await tx.findingDismissal.deleteMany({ where: { session: { projectId, hasTranscript: false } } });
  });
  for (let start = 0; start < sessionIds.length; start += SESSIONS_PER_TRANSACTION)
    await changeSessions(db, async (tx, sql) => {
      for (const id of sessionIds.slice(start, start + SESSIONS_PER_TRANSACTION))
        await rewriteHeld(tx, sql, id, clean);
    });
}

/** The ids of the findings-only sessions, by project. It looks at parts, to find those yet to be examined too. */
async function heldSessions(db: Db): Promise<Map<string, { id: string }[]>> {
  const held = await sqlOf(db).all<{ id: string; projectId: string }>(
    `SELECT p.sessionId AS id, COALESCE(s.projectId, f.projectId) AS projectId
     FROM Part p JOIN Folder f ON f.id = p.folderId LEFT JOIN Session s ON s.id = p.sessionId
     WHERE p.given LIKE '%"examination":%'`,
  );
  return groupBy(held, ({ projectId }) => projectId);
}

/** Gives the projects that it went through. */
async function cleanDatabase(db: Db): Promise<string[]> {
  const held = await heldSessions(db);
  for (const [projectId, sessions] of held)
    await cleanProject(
      db,
      projectId,
      sessions.map(({ id }) => id),
    );
  return [...held.keys()];
}

/** The backup keeps its version, so that it is still a way back. */
async function cleanBackup(file: string): Promise<void> {
  const db = await openDb({ dialect: "sqlite", file });
  await cleanDatabase(db).finally(() => db.$disconnect());
  await scrubDatabase(db);
}

/** Cleans those that Debrief made unasked. Gives the others, and any that are damaged. */
async function cleanBackups(databaseFile: string): Promise<string[]> {
  const left: string[] = [];
  for (const { file, isAutomatic } of listBackups(databaseFile))
    if (isAutomatic) await cleanBackup(file).catch(() => left.push(file));
    else left.push(file);
  return left;
}

/**
 * Removes typed text that came with findings-only sessions while it still counted as fit to push. A server does
 * this before it answers anybody, once for each change of `UNTYPED`, and again after restoring an older backup.
 * Gives the backups that may still hold such text.
 */
export async function cleanHeldSessions(db: Db): Promise<string[]> {
  const list = sha256(JSON.stringify(UNTYPED));
  if ((await cleanedBy.read(db)) === list) return [];
  const projectIds = await cleanDatabase(db);
  const wasHeld = projectIds.length > 0;
  // A second start finds nothing to clean, so only this note has a failed erasing tried again.
  if (wasHeld) await noteUnfinished(db, {});
  await afterProjectsChanged(db, projectIds);
  if (wasHeld) await finishDeletions(db);
  const left = wasHeld && db.target.dialect === "sqlite" ? await cleanBackups(db.target.file) : [];
  await cleanedBy.write(db, list);
  return left;
}
