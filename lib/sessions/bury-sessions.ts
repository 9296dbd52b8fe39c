import type { Sql } from "@/lib/db/sql";
import { buryThread } from "@/lib/ingest/parts/drop-parts";
import type { Origin } from "./session-id";

/** Removes sessions with all that is stored of them, and keeps their logs from being imported again. */
export async function burySessions(sql: Sql, sessionIds: string[]): Promise<void> {
  const text = "SELECT ownerId, source, sourceId FROM Session WHERE id IN ?";
  for (const session of await sql.all<Origin & { sourceId: string }>(text, sessionIds))
    await buryThread(sql, session, session.sourceId);
  await sql.run("DELETE FROM Session WHERE id IN ?", sessionIds);
}
