import type { Tx } from "@/lib/db/client";
import type { Waste } from "@/lib/detectors/finding";
import { nanosToUsd } from "@/lib/transcript/requests";
import { disabledDetectors } from "./disabled-detectors";
import { type AdviceWindow, MODEL_DETECTOR, type Stats } from "./types";
import { boundsOf } from "./window";

export interface WindowSession {
  id: string;
  witnessId: string;
  ownerId: string;
  source: string;
  /** JSON, left as text: it is only searched. */
  exposures: string;
  /** 0 for the newest. */
  age: number;
}

/** All findings of the window that have one signature. */
export interface SignatureTally {
  signature: string;
  detector: string;
  findings: { id: number; session: WindowSession }[];
  occurrences: number;
  waste: Waste;
}

export interface WindowData {
  /** Newest first. */
  sessions: WindowSession[];
  signatures: Map<string, SignatureTally>;
  stats: Stats;
  disabled: string[];
  withModel: boolean;
  /** The sessions that a model has read, which are the only ones that can show what it finds. */
  readByModel: WindowSession[];

  /** How many sessions have each kind of gap. */
  gaps: { unexamined: number; unpriced: number; underReported: number };
}

type TallyRow = Pick<SignatureTally, "signature" | "detector" | "occurrences"> & Waste & { members: string };
type TotalsRow = WindowData["gaps"] & { nanos: number; tokens: number; errors: number; seconds: number };

async function analysedSessions(db: Tx, projectId: string): Promise<Set<string>> {
  const rows = await db.sessionAnalysis.findMany({
    where: { session: { projectId } },
    select: { sessionId: true },
  });
  return new Set(rows.map(({ sessionId }) => sessionId));
}

/**
 * Reads a window as one row for each signature, without evidence or details. Rows cost far more than bytes
 * here, so a signature's findings come packed into one string. `withModel` adds a model's findings and
 * leaves out those that it dismissed.
 */
export async function loadWindow(
  db: Tx,
  projectId: string,
  window: AdviceWindow,
  withModel: boolean,
  modelRead?: ReadonlySet<string>,
): Promise<WindowData> {
  const { gte, lt } = boundsOf(window);
  const disabled = await disabledDetectors.read(db);
  const rows = await db.$queryRaw<Omit<WindowSession, "age">[]>`
    SELECT id, "witnessId", "ownerId", source, exposures FROM "Session"
    WHERE "projectId" = ${projectId} AND "startedAt" >= ${gte} AND "startedAt" < ${lt}
    ORDER BY "startedAt" DESC, id`;
  const tallies = await db.$queryRaw<TallyRow[]>`
    SELECT f.signature, MIN(f.detector) AS detector,
      string_agg(CAST(f.id AS TEXT) || ' ' || f."sessionId", ',') AS members,
      CAST(SUM(f.occurrences) AS FLOAT) AS occurrences, CAST(SUM(f."wasteNanos") AS FLOAT) AS nanos,
      CAST(SUM(f."wasteTokens") AS FLOAT) AS tokens, CAST(SUM(f."wasteTurns") AS FLOAT) AS turns
    FROM "Session" s JOIN "Finding" f ON f."sessionId" = s.id
    WHERE s."projectId" = ${projectId} AND s."startedAt" >= ${gte} AND s."startedAt" < ${lt}
      AND (${withModel ? "model" : "none"} = 'none' OR NOT EXISTS (
        SELECT 1 FROM "FindingDismissal" d WHERE d."sessionId" = f."sessionId" AND d.signature = f.signature))
    GROUP BY f.signature`;
  const [totals] = await db.$queryRaw<Partial<TotalsRow>[]>`
    SELECT CAST(SUM("costNanos") AS FLOAT) AS nanos, CAST(SUM("failedToolCalls") AS FLOAT) AS errors,
      CAST(SUM("inputTokens" + "outputTokens" + "cacheReadTokens" + "cacheWriteTokens") AS FLOAT) AS tokens,
      CAST(SUM("activeSeconds") AS FLOAT) AS seconds,
      CAST(COUNT(CASE WHEN "detectorVersions" = '{}' THEN 1 END) AS FLOAT) AS unexamined,
      CAST(COUNT(CASE WHEN "unpricedRequests" > 0 THEN 1 END) AS FLOAT) AS unpriced,
      CAST(COUNT(CASE WHEN "outputIsFloor" OR "usageGap" IS NOT NULL THEN 1 END) AS FLOAT) AS "underReported"
    FROM "Session" WHERE "projectId" = ${projectId} AND "startedAt" >= ${gte} AND "startedAt" < ${lt}`;

  const sessions = rows.map((row, age) => Object.assign(row, { age }));
  const byId = new Map(sessions.map((session) => [session.id, session]));
  const read = withModel ? (modelRead ?? (await analysedSessions(db, projectId))) : new Set<string>();
  const signatures = new Map<string, SignatureTally>();
  for (const { signature, detector, members, occurrences, nanos, tokens, turns } of tallies) {
    if (disabled.includes(detector)) continue;
    const findings: SignatureTally["findings"] = [];
    for (const member of members.split(",")) {
      const space = member.indexOf(" ");
      // An import may have added a session between the two queries.
      const session = byId.get(member.slice(space + 1));
      if (session && (detector !== MODEL_DETECTOR || read.has(session.id)))
        findings.push({ id: Number(member.slice(0, space)), session });
    }
    if (findings.length > 0)
      signatures.set(signature, {
        signature,
        detector,
        findings,
        occurrences,
        waste: { nanos, tokens, turns },
      });
  }

  const total = (name: keyof TotalsRow): number => Number(totals?.[name] ?? 0);
  return {
    sessions,
    signatures,
    disabled,
    withModel,
    readByModel: sessions.filter(({ id }) => read.has(id)),
    gaps: {
      unexamined: total("unexamined"),
      unpriced: total("unpriced"),
      underReported: total("underReported"),
    },
    stats: {
      sessionCount: sessions.length,
      totalCost: nanosToUsd(total("nanos")),
      totalTokens: total("tokens"),
      totalErrors: total("errors"),
      totalActiveMinutes: Math.round(total("seconds") / 60),
    },
  };
}
