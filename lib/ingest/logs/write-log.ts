import { column, type Sql, upsertRow } from "@/lib/db/sql";
import { dropParts } from "@/lib/ingest/parts/drop-parts";
import { writePart } from "@/lib/ingest/parts/write-part";
import { markStale } from "@/lib/sessions/stale";
import type { LogWrite } from "./read-log";

/** A part with no log stays as history, until another part turns out to hold all of it. */
async function detachParts(sql: Sql, partIds: number[]): Promise<void> {
  if (partIds.length === 0) return;
  await markStale(
    sql,
    await column<string>(sql, "SELECT sessionId FROM Part WHERE id IN ? AND contested", partIds),
  );
  await sql.run("UPDATE Part SET logPath = NULL WHERE id IN ?", partIds);
}

/** Stores a step with its checkpoint, unless another import got there first. */
export async function writeLog(sql: Sql, write: LogWrite): Promise<{ stored: boolean; newFolders: boolean }> {
  const [revision = null] = await column<string>(
    sql,
    "SELECT revision FROM LogFile WHERE path = ?",
    write.row.path,
  );
  if (revision !== write.follows) return { stored: false, newFolders: false };

  await upsertRow(sql, "LogFile", ["path"], { ...write.row });
  await detachParts(sql, write.detach);
  await dropParts(sql, write.drop);
  let newFolders = false;
  for (const part of write.parts) newFolders = (await writePart(sql, part)) || newFolders;
  return { stored: true, newFolders };
}

/** Forgets logs that are gone. Their sessions stay. */
export async function forgetLogs(sql: Sql, paths: string[]): Promise<void> {
  await detachParts(sql, await column<number>(sql, "SELECT id FROM Part WHERE logPath IN ?", paths));
  await sql.run("DELETE FROM LogFile WHERE path IN ?", paths);
}
