import { z } from "zod";
import { recordAudit } from "@/lib/auth/audit";
import { verb } from "@/lib/auth/verb";
import type { Tx } from "@/lib/db/client";
import { column, type Sql } from "@/lib/db/sql";
import { changeSessions } from "@/lib/db/sql-prisma";
import { recompute } from "@/lib/ingest/run-import";
import { burySessions } from "@/lib/sessions/bury-sessions";
import { stopReadingJobs } from "@/lib/sessions/stop-reading-jobs";
import { mergedProjectIds } from "./merged-project-ids";
import { removeProjects } from "./remove-projects";
import { projectReference, resolveProject } from "./resolve-project";

/** Few enough that other writers do not wait long. */
const SESSIONS_PER_TRANSACTION = 100;

async function burySome(tx: Tx, sql: Sql, projectId: string): Promise<string[]> {
  const text = `SELECT id FROM Session WHERE projectId = ? LIMIT ${SESSIONS_PER_TRANSACTION}`;
  const ids = await column<string>(sql, text, projectId);
  await stopReadingJobs(tx, ids);
  await burySessions(sql, ids);
  return ids;
}

/** For good: none of its sessions is imported again. A session that starts later begins a new project. */
export const deleteProject = verb({
  permission: "projects:manage",
  input: z.object({ id: projectReference }),
  async run({ db, actor }, input): Promise<{ id: string; name: string; deletedSessions: number }> {
    const { id, name } = await resolveProject(db, input.id);
    // An import may have read sessions of it that are not listed yet.
    await recompute(db);
    // The entry goes with the first batch, so that a deletion that is cut short is logged too.
    let batch = await changeSessions(db, async (tx, sql) => {
      const sessions = await tx.session.count({ where: { projectId: id } });
      await recordAudit(tx, actor, { action: "project.delete", target: id, detail: { sessions } });
      return burySome(tx, sql, id);
    });
    const deleted = [...batch];
    while (batch.length > 0) {
      batch = await changeSessions(db, (tx, sql) => burySome(tx, sql, id));
      deleted.push(...batch);
    }
    await changeSessions(db, async (tx, sql) => {
      deleted.push(...(await burySome(tx, sql, id)));
      await removeProjects(tx, sql, await mergedProjectIds(tx, id), deleted);
    });
    await recompute(db);
    return { id, name, deletedSessions: deleted.length };
  },
});
