import { column, insertNumbers, type Sql } from "@/lib/db/sql";
import { unpackOutline } from "@/lib/sessions/outline";
import { markStale } from "@/lib/sessions/stale";

export async function hashesOfPart(sql: Sql, partId: number): Promise<number[]> {
  const text = "SELECT outline FROM Chunk JOIN ChunkBody ON chunkId = id WHERE partId = ?";
  const outlines = await column<Uint8Array>(sql, text, partId);
  return outlines.flatMap((outline) => unpackOutline(outline).map(({ hash }) => hash));
}

/** Queues the sessions of the other parts that hold any of these keys, and gives those parts. */
export async function alertRivals(sql: Sql, partId: number, hashes: number[]): Promise<number[]> {
  const text = "SELECT DISTINCT partId FROM Claim WHERE hash IN ? AND partId <> ?";
  const rivals = await column<number>(sql, text, hashes, partId);
  if (rivals.length > 0)
    await markStale(sql, await column<string>(sql, "SELECT sessionId FROM Part WHERE id IN ?", rivals));
  return rivals;
}

export async function addClaims(sql: Sql, partId: number, hashes: number[]): Promise<void> {
  if (hashes.length === 0) return;
  const rivals = await alertRivals(sql, partId, hashes);
  if (rivals.length > 0) await sql.run("UPDATE Part SET contested = TRUE WHERE id IN ?", [partId, ...rivals]);
  await insertNumbers(sql, "Claim (hash, partId)", hashes, partId);
}

export async function withdrawClaims(sql: Sql, partId: number): Promise<void> {
  const hashes = await hashesOfPart(sql, partId);
  await alertRivals(sql, partId, hashes);
  await sql.run("DELETE FROM Claim WHERE hash IN ? AND partId = ?", hashes, partId);
}
