import { column, insertPairs, insertRows, type Sql } from "@/lib/db/sql";
import { type Mark, unpackOutline } from "@/lib/sessions/outline";
import { markStale } from "@/lib/sessions/stale";

const CLAIMS_PER_STATEMENT = 20_000;
/** Of their JSON. It bounds memory, and how long other writers wait. */
const CHARS_PER_FILING = 3_000_000;

export async function marksOfPart(sql: Sql, partId: number): Promise<Mark[]> {
  const text = "SELECT outline FROM Chunk JOIN ChunkBody ON chunkId = id WHERE partId = ?";
  const outlines = await column<Uint8Array>(sql, text, partId);
  return outlines.flatMap((outline) => unpackOutline(outline));
}

export async function hashesOfPart(sql: Sql, partId: number): Promise<number[]> {
  return (await marksOfPart(sql, partId)).map(({ hash }) => hash);
}

async function queueSessionsOf(sql: Sql, partIds: number[]): Promise<void> {
  if (partIds.length > 0)
    await markStale(sql, await column<string>(sql, "SELECT sessionId FROM Part WHERE id IN ?", partIds));
}

/** Queues the sessions of the other parts that hold any of these keys. */
export async function alertRivals(sql: Sql, partId: number, hashes: number[]): Promise<void> {
  const text = "SELECT DISTINCT partId FROM Claim WHERE hash IN ? AND partId <> ?";
  await queueSessionsOf(sql, await column<number>(sql, text, hashes, partId));
}

/** Hashes fall all over the index, so filing each log's at once would rewrite most of it for every commit. */
export async function noteClaims(sql: Sql, partId: number, hashes: number[]): Promise<void> {
  if (hashes.length > 0) await insertRows(sql, "PendingClaims", [{ partId, hashes: JSON.stringify(hashes) }]);
}

/** Files the earliest noted claims in order, and queues the sessions of the parts that turn out to share a key. */
export async function fileClaims(sql: Sql): Promise<void> {
  const pending = await sql.all<{ partId: number; hashes: string }>(
    `DELETE FROM PendingClaims WHERE id IN (
       SELECT id FROM (SELECT id, SUM(LENGTH(hashes)) OVER (ORDER BY id) - LENGTH(hashes) AS earlier FROM PendingClaims) AS noted
       WHERE earlier < ${CHARS_PER_FILING}
     ) RETURNING partId, hashes`,
  );
  const claims = pending
    .flatMap(({ partId, hashes }) =>
      (JSON.parse(hashes) as number[]).map((hash): [number, number] => [hash, partId]),
    )
    .sort((a, b) => a[0] - b[0]);

  const contested = new Set<number>();
  for (let start = 0; start < claims.length; start += CLAIMS_PER_STATEMENT) {
    const batch = claims.slice(start, start + CLAIMS_PER_STATEMENT);
    const text = "SELECT hash, partId FROM Claim WHERE hash IN ?";
    const filed = await sql.all<{ hash: number; partId: number }>(
      text,
      batch.map(([hash]) => hash),
    );
    const taken = new Set(filed.map(({ hash }) => hash));
    for (const { partId } of filed) contested.add(partId);
    batch.forEach(([hash, partId], index) => {
      if (taken.has(hash) || batch[index - 1]?.[0] === hash || batch[index + 1]?.[0] === hash)
        contested.add(partId);
    });
    await insertPairs(sql, "Claim (hash, partId)", batch);
  }
  if (contested.size > 0) await sql.run("UPDATE Part SET contested = TRUE WHERE id IN ?", [...contested]);
  await queueSessionsOf(sql, [...contested]);
}

export async function withdrawClaims(sql: Sql, partId: number): Promise<void> {
  const hashes = await hashesOfPart(sql, partId);
  await alertRivals(sql, partId, hashes);
  await sql.run("DELETE FROM Claim WHERE hash IN ? AND partId = ?", hashes, partId);
}
