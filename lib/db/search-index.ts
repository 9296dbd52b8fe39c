import type { Dialect, Sql } from "./sql";

/** Words that must follow each other. They hold only letters and digits, so they need no escaping. */
export interface SearchTerm {
  words: string[];
  /** The last word may go on. */
  prefix: boolean;
}

/** PostgreSQL refuses a vector of more than 1 MB. */
const MAX_POSTGRES_CHARS = 200_000;

export async function indexChunk(sql: Sql, chunkId: number, words: string): Promise<void> {
  if (sql.dialect === "sqlite")
    return sql.run(
      "INSERT OR REPLACE INTO chunk_search (rowid, words) VALUES (CAST(? AS INTEGER), ?)",
      chunkId,
      words,
    );
  await sql.run(
    `INSERT INTO chunk_search (chunk_id, words) VALUES (?, to_tsvector('simple', regexp_replace(?, ?, ' ', 'g')))
     ON CONFLICT (chunk_id) DO UPDATE SET words = excluded.words`,
    chunkId,
    words.slice(0, MAX_POSTGRES_CHARS),
    // Its parser would keep a path or a host whole, where SQLite's splits at every ASCII sign.
    "[\\x01-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7f]+",
  );
}

export function unindexChunks(sql: Sql, chunkIds: number[]): Promise<void> {
  return sql.run(
    `DELETE FROM chunk_search WHERE ${sql.dialect === "sqlite" ? "rowid" : "chunk_id"} IN ?`,
    chunkIds,
  );
}

/** A query, and its one parameter, for the ids of the chunks that hold a term. */
export function matchingChunks(
  dialect: Dialect,
  { words, prefix }: SearchTerm,
): { text: string; parameter: string } {
  if (dialect === "sqlite")
    return {
      text: "SELECT rowid FROM chunk_search WHERE chunk_search MATCH ?",
      parameter: `"${words.join(" ")}"${prefix ? "*" : ""}`,
    };
  return {
    text: "SELECT chunk_id FROM chunk_search WHERE words @@ to_tsquery('simple', ?)",
    parameter: words.join(" <-> ") + (prefix ? ":*" : ""),
  };
}
