import type { Db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { emptyPostgresTarget, onPostgres } from "../support/database";

/** The variables that put a server on the database that this run tests. */
export async function databaseVariables(): Promise<Record<string, string>> {
  return onPostgres ? { DEBRIEF_DATABASE_URL: (await emptyPostgresTarget()).url } : {};
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Every row of every table as text, by table. */
export function dump(db: Db) {
  const tables = onPostgres
    ? "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'"
    : "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'";
  return withConnection(db.target, async (sql) => {
    const contents: Record<string, string> = {};
    for (const { name } of await sql.all<{ name: string }>(tables)) {
      const rows = await sql.all(`SELECT * FROM ${name}`);
      contents[name] = rows
        .map((row) => JSON.stringify(row))
        .sort()
        .join("\n");
    }
    return contents;
  });
}
