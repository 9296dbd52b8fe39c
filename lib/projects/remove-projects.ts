import { forgetSessions } from "@/lib/advice/forget-sessions";
import type { Tx } from "@/lib/db/client";
import type { Sql } from "@/lib/db/sql";
import { regroup } from "./regroup";

/** Deletes projects whose sessions are gone, with everything that hangs on them. */
export async function removeProjects(
  tx: Tx,
  sql: Sql,
  projectIds: string[],
  sessionIds: string[],
): Promise<void> {
  await forgetSessions(tx, sessionIds);
  await sql.run(
    "DELETE FROM Folder WHERE projectId IN ? AND id NOT IN (SELECT folderId FROM Part)",
    projectIds,
  );
  await sql.run("UPDATE Folder SET pinnedProjectId = NULL WHERE pinnedProjectId IN ?", projectIds);
  await sql.run("DELETE FROM Project WHERE id IN ?", projectIds);
  await regroup(sql);
}
