import { insertRows, type Sql } from "@/lib/db/sql";
import { newId } from "@/lib/system/ids";

/** Queues sessions to be computed again. The queue is a table, so it survives a kill. */
export function markStale(sql: Sql, sessionIds: Iterable<string>): Promise<void> {
  const stamp = newId();
  const rows = [...new Set(sessionIds)].map((id) => ({ id, stamp }));
  return insertRows(sql, "StaleSession", rows, "ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp");
}
