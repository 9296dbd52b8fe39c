import { z } from "zod";
import { verb } from "@/lib/auth/verb";
import type { Db } from "@/lib/db/client";
import { contextSize, nanosToUsd, type PricedRequest, totalNanos } from "@/lib/transcript/requests";
import { breakdownOf, type CostBreakdown } from "@/lib/usage/get-cost-breakdown";
import { eventNumbers } from "./event-numbers";
import { loadThreads, type ThreadOutline } from "./load-threads";
import { resolveSession } from "./resolve-session";
import { type SessionSummary, toSessionSummary } from "./session-summary";

/** A chart has no room for more. */
const MAX_POINTS = 1000;

export interface ThreadSummary {
  sourceId: string;
  agentType: string | null;
  title: string | null;
  firstNumber: number;
  events: number;
  /** The call that started this subagent, where the logs tell. */
  parentCallNumber: number | null;
  costUsd: number | null;
}

export interface RequestPoint {
  /** The number of the first event that it produced. */
  event: number;
  at: string | null;
  model: string;
  /** Null for a request that is no step of the conversation, such as a compaction. */
  context: number | null;
  costUsd: number | null;
  subagent: boolean;
  /** More than 1 in a long session, where a point sums the cost of a run and shows its largest context. */
  requests: number;
}

export interface SessionDetail {
  session: SessionSummary;
  project: { id: string; name: string; isDemo: boolean };
  /** The main one first. */
  threads: ThreadSummary[];
  requests: RequestPoint[];
  breakdown: CostBreakdown;
  /** The session that it was forked from, if that is here. */
  origin: { id: string; title: string | null } | null;
}

function costOf(requests: PricedRequest[]): number | null {
  if (requests.length > 0 && requests.every(({ cost }) => !cost)) return null;
  return nanosToUsd(requests.reduce((sum, { cost }) => sum + totalNanos(cost), 0));
}

function pointsOf(
  { requests, firstNumber, eventCount }: ThreadOutline,
  subagent: boolean,
  runLength: number,
): RequestPoint[] {
  return requests.flatMap(({ position, at, model }, index) => {
    if (index % runLength !== 0) return [];
    const run = requests.slice(index, index + runLength);
    const contexts = run.filter(({ purpose }) => !purpose).map(({ usage }) => contextSize(usage));
    return {
      event: firstNumber + Math.max(0, Math.min(position, eventCount - 1)),
      at: at === null ? null : new Date(at).toISOString(),
      model,
      context: contexts.length > 0 ? Math.max(...contexts) : null,
      costUsd: costOf(run),
      subagent,
      requests: run.length,
    };
  });
}

async function summarise(db: Db, sessionId: string, threads: ThreadOutline[]): Promise<ThreadSummary[]> {
  const calls = await eventNumbers(
    db,
    sessionId,
    threads.flatMap(({ parentCallKey }) => parentCallKey ?? []),
  );
  return threads.map(({ sourceId, agentType, title, firstNumber, eventCount, parentCallKey, requests }) => ({
    sourceId,
    agentType: agentType ?? null,
    title: title ?? null,
    firstNumber,
    events: eventCount,
    parentCallNumber: calls.get(parentCallKey ?? "") ?? null,
    costUsd: costOf(requests),
  }));
}

/** All of a session's page but its events. */
export const getSession = verb({
  permission: "data:read",
  input: z.object({ id: z.string().max(300) }),
  async run({ db }, { id }): Promise<SessionDetail> {
    const session = await resolveSession(db, id);
    const threads = await loadThreads(db, session.id);
    const runLength = Math.max(1, Math.ceil(session.requestCount / MAX_POINTS));
    const isFork = session.witnessId !== session.id;
    return {
      session: toSessionSummary(session),
      project: await db.project.findUniqueOrThrow({
        where: { id: session.projectId },
        select: { id: true, name: true, isDemo: true },
      }),
      threads: await summarise(db, session.id, threads),
      requests: threads.flatMap((thread, place) => pointsOf(thread, place > 0, runLength)),
      breakdown: breakdownOf(session),
      origin: isFork
        ? await db.session.findUnique({ where: { id: session.witnessId }, select: { id: true, title: true } })
        : null,
    };
  },
});
