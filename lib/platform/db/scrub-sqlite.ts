import type { SqlConnection } from "./sql";
import { whenFree } from "./when-free";

export async function scrubSqlite(sql: SqlConnection): Promise<void> {
  // The search index only marks what is deleted, and keeps its words until its segments are merged.
  await sql.write(() => sql.run("INSERT INTO chunk_search (chunk_search) VALUES ('optimize')"));
  // A checkpoint keeps writers out while it waits for readers, so it waits briefly and often.
  await sql.all("PRAGMA busy_timeout = 500");
  // VACUUM builds a whole copy, which must not be held in memory.
  await sql.run("PRAGMA temp_store = FILE");
  // `secure_delete` would miss the old copies of rows that have moved between pages.
  await whenFree(() => sql.run("VACUUM").then(() => true));
  await whenFree(async () => {
    const [checkpoint] = await sql.all<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)");
    return checkpoint?.busy === 0;
  });
}
