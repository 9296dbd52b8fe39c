import type { Tx } from "@/lib/db/client";
import { loadPriceBook } from "@/lib/db/price-book";
import type { Thread } from "@/lib/transcript/transcript";
import { unpack } from "./packing";
import { priceRequests, type ThreadContent } from "./stored";

export type ThreadOutline = Omit<Thread, "events"> & { eventCount: number };

/** A session's threads with their priced requests but no events, the main one first. */
export async function loadThreads(db: Tx, sessionId: string): Promise<ThreadOutline[]> {
  const book = await loadPriceBook(db);
  const rows = await db.thread.findMany({ where: { sessionId }, orderBy: { place: "asc" } });
  return rows.map(({ content, firstNumber, events }) => {
    const { sourceId, facts, requests } = unpack<ThreadContent>(content);
    return { ...facts, sourceId, firstNumber, eventCount: events, requests: priceRequests(requests, book) };
  });
}
