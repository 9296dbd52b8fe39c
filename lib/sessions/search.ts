import { matchingChunks, type SearchTerm } from "@/lib/db/search-index";
import type { Sql, Where } from "@/lib/db/sql";
import { foldText, searchableText } from "./search-text";
import { patternOf, type Snippet, snippetOf } from "./snippet";
import { type ChunkView, shownEvents } from "./stored";

export interface SearchMatch extends Snippet {
  /** The number of the event that it is from. */
  event: number;
}

/** A session must hold every term, in any of its events or in its title. */
export function requireTerms(sql: Sql, where: Where, terms: SearchTerm[]): void {
  for (const term of terms) {
    const { text, parameter } = matchingChunks(sql.dialect, [term]);
    where.and(`id IN (SELECT sessionId FROM Chunk WHERE id IN (${text}))`, parameter);
  }
}

type Hit = ChunkView & { id: number; sessionId: string };

/** Each session's first chunk that holds all of `terms`. */
async function firstHits(sql: Sql, sessionIds: string[], terms: SearchTerm[]): Promise<Hit[]> {
  const { text, parameter } = matchingChunks(sql.dialect, terms);
  const hits = await sql.all<Hit>(
    // The sum keeps the planner from looking up every matching chunk of every session.
    `SELECT id, sessionId, firstNumber, shown, hidden FROM Chunk
     WHERE sessionId IN ? AND id + 0 IN (${text}) ORDER BY firstNumber DESC`,
    sessionIds,
    parameter,
  );
  return [...new Map(hits.map((hit) => [hit.sessionId, hit])).values()];
}

async function bestEvent(sql: Sql, hit: Hit, patterns: RegExp[]): Promise<SearchMatch | undefined> {
  const [body] = await sql.all<{ events: Uint8Array }>(
    "SELECT events FROM ChunkBody WHERE chunkId = ?",
    hit.id,
  );
  let best: { index: number; text: string; found: RegExp[] } | undefined;
  for (const [index, event] of shownEvents(hit, body?.events).entries()) {
    const text = searchableText(event);
    const folded = foldText(text);
    const found = patterns.filter((pattern) => pattern.test(folded));
    if (found.length > (best?.found.length ?? 0)) best = { index, text, found };
    if (found.length === patterns.length) break;
  }
  return best?.found[0] && { event: hit.firstNumber + best.index, ...snippetOf(best.text, best.found[0]) };
}

/** For each session, the first event that holds as many of the terms as any near it. Only a title may have matched. */
export async function findMatches(
  sql: Sql,
  sessionIds: string[],
  terms: SearchTerm[],
): Promise<Map<string, SearchMatch>> {
  const patterns = terms.map(patternOf);
  const matches = new Map<string, SearchMatch>();
  for (const sought of terms.length > 1 ? [terms, terms.slice(0, 1)] : [terms]) {
    const missing = sessionIds.filter((id) => !matches.has(id));
    if (missing.length === 0) break;
    for (const hit of await firstHits(sql, missing, sought)) {
      const match = await bestEvent(sql, hit, patterns);
      if (match) matches.set(hit.sessionId, match);
    }
  }
  return matches;
}
