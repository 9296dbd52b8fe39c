import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import type { Db } from "@/lib/db/client";
import { column } from "@/lib/db/sql";
import { sqlOf } from "@/lib/db/sql-prisma";
import { filterSchema, whereSessions } from "@/lib/usage/filter";
import { findMatches, searchClauses, type SearchMatch } from "./search";
import { parseSearch } from "./search-text";
import { type SessionSummary, toSessionSummary } from "./session-summary";

export const SESSION_SORTS = [
  "started",
  "ended",
  "cost",
  "tokens",
  "active",
  "prompts",
  "toolCalls",
  "failures",
] as const;
export type SessionSort = (typeof SESSION_SORTS)[number];

const SORTED_BY: Record<SessionSort, string> = {
  started: "startedAt",
  ended: "endedAt",
  cost: "costNanos",
  tokens: "inputTokens + outputTokens + cacheReadTokens + cacheWriteTokens",
  active: "activeSeconds",
  prompts: "prompts",
  toolCalls: "toolCalls",
  failures: "failedToolCalls",
};
const ROWS_PER_QUERY = 500;
const MAX_COUNT = 2 ** 31 - 1;

export interface SessionRow extends SessionSummary {
  projectName: string;
  isDemo: boolean;
  /** With a search, unless only the title matched. */
  match?: SearchMatch;
}

async function loadRows(db: Db, ids: string[]): Promise<SessionRow[]> {
  const rows = new Map<string, SessionRow>();
  for (let start = 0; start < ids.length; start += ROWS_PER_QUERY) {
    const where = { id: { in: ids.slice(start, start + ROWS_PER_QUERY) } };
    for (const session of await db.session.findMany({ where, include: { project: true } }))
      rows.set(session.id, {
        ...toSessionSummary(session),
        projectName: session.project.name,
        isDemo: session.project.isDemo,
      });
  }
  return ids.flatMap((id) => rows.get(id) ?? []);
}

export const sessionFilterSchema = filterSchema.extend({
  /** Only sessions with a failed call. */
  failed: z.union([z.boolean(), z.stringbool()]).default(false),
  search: z.string().max(1000).optional(),
  sort: z.enum(SESSION_SORTS).default("started"),
  order: z.enum(["asc", "desc"]).default("desc"),
});

export const listSessions = verb({
  permission: "data:read",
  input: sessionFilterSchema.extend({
    exceptProjects: z.array(z.string()).default([]),
    offset: z.coerce.number<number | string>().int().min(0).max(MAX_COUNT).default(0),
    /** Null for all. */
    limit: z.coerce.number<number | string>().int().min(0).max(MAX_COUNT).nullable().default(50),
  }),
  async run(
    { db },
    { failed, search = "", sort, order, offset, limit, exceptProjects, ...filter },
  ): Promise<{ sessions: SessionRow[]; total: number }> {
    const sql = sqlOf(db);
    const terms = parseSearch(search);
    if (search.trim() && terms.length === 0) return { sessions: [], total: 0 };
    const where = await whereSessions(db, filter);
    if (failed) where.and("failedToolCalls > 0");
    if (exceptProjects.length > 0) where.and("NOT (projectId IN ?)", exceptProjects);
    const clauses = terms.length > 0 ? searchClauses(sql.dialect, terms) : undefined;
    if (clauses) where.and(clauses.condition);

    const parameters = [...(clauses?.parameters ?? []), ...where.parameters];
    // A search is costly enough to be run only once, so the page brings its total along.
    const found = `found AS ${clauses ? "MATERIALIZED" : ""} (
      SELECT id, ${SORTED_BY[sort]} AS place FROM Session WHERE ${where.text})`;
    const prelude = `WITH ${[...(clauses?.tables ?? []), found].join(", ")}`;
    const count = "SELECT COUNT(*) FROM found";
    const sorted = `ORDER BY place ${order}, id`;
    const page = await sql.all<{ id: string; total: number | null; chunkId: number | null }>(
      `${prelude} SELECT id, ${clauses ? `(${count})` : "NULL"} AS total, ${clauses?.bestChunk ?? "NULL"} AS chunkId
       FROM (SELECT * FROM found ${sorted} LIMIT ${limit ?? MAX_COUNT} OFFSET ${offset}) AS page ${sorted}`,
      ...parameters,
    );
    const total = page[0]?.total ?? (await column<number>(sql, `${prelude} ${count}`, ...parameters))[0] ?? 0;
    const chunkIds = new Map(page.map(({ id, chunkId }) => [id, chunkId]));
    const sessions = await loadRows(db, [...chunkIds.keys()]);
    const matches = await findMatches(
      sql,
      page.flatMap(({ chunkId }) => chunkId ?? []),
      terms,
    );
    for (const session of sessions) {
      const chunkId = chunkIds.get(session.id);
      if (chunkId) session.match = matches.get(chunkId);
    }
    return { sessions, total };
  },
});
