import { once } from "node:events";
import { startThread } from "@/lib/platform/os/threads";
import { systemCodeOf } from "@/lib/platform/utils/errors";
import type { Db } from "./client";
import { withConnection } from "./connect";
import { column, type SqlConnection } from "./sql";
import { whenFree } from "./when-free";

/** Rewriting a table locks out its readers, which is bearable for a few seconds. */
const MAX_REWRITTEN_BYTES = 500_000_000;
const LOCK_NOT_AVAILABLE = "55P03";

/**
 * VACUUM keeps a deleted row while a snapshot from before the deletion is open. A writer in any database of the
 * server makes every snapshot that old, this query's own too.
 */
async function outwaitOlderSnapshots(sql: SqlConnection): Promise<void> {
  const [now = ""] = await column<string>(
    sql,
    "SELECT CAST(xid(pg_snapshot_xmax(pg_current_snapshot())) AS text)",
  );
  const older = `SELECT pid FROM pg_stat_activity
    WHERE datname = current_database() AND age(backend_xmin) > age(CAST(? AS xid))`;
  await whenFree(async () => (await sql.all(older, now)).length === 0);
}

/** A plain VACUUM only frees the space of dead rows. FULL writes the table and its indexes to new files. */
async function scrubPostgres(sql: SqlConnection): Promise<void> {
  await outwaitOlderSnapshots(sql);
  const tables = await sql.all<{ name: string; bytes: number }>(
    `SELECT relname AS name, pg_total_relation_size(oid) AS bytes FROM pg_class
     WHERE relkind = 'r' AND relnamespace = CAST(quote_ident(current_schema()) AS regnamespace)
       AND pg_relation_size(oid) > 0`,
  );
  await sql.run("SET lock_timeout = '5s'");
  for (const { name, bytes } of tables) {
    // ANALYZE replaces the sample values in the planner's statistics.
    const freeSpace = `VACUUM (ANALYZE, SKIP_LOCKED) ${name}`;
    try {
      await sql.run(bytes <= MAX_REWRITTEN_BYTES ? `VACUUM (FULL, ANALYZE) ${name}` : freeSpace);
    } catch (error) {
      if (systemCodeOf(error) !== LOCK_NOT_AVAILABLE) throw error;
      await sql.run(freeSpace);
    }
  }
}

/**
 * Leaves no bytes of deleted rows in the database's files, also while other processes use it. It rewrites the
 * whole database, so call it once after a deletion, outside any transaction. PostgreSQL's own log is out of reach.
 */
export async function scrubDatabase({ target }: Pick<Db, "target">): Promise<void> {
  if (target.dialect === "postgresql") return withConnection(target, scrubPostgres);
  // SQLite works in the calling thread, which may be the one that serves pages.
  await once(startThread("scrub", { workerData: target }), "exit");
}
