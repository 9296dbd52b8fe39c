import { format } from "date-fns";
import { z } from "zod";
import { MODEL_DETECTOR, type Item } from "@/lib/advice/types";
import { sum } from "@/lib/core/collections";
import { parseJson } from "@/lib/core/json";
import type { Db } from "@/lib/db/client";
import { nanosToUsd } from "@/lib/transcript/requests";
import type { Circumstances } from "./caveats";

export interface EffectSubject extends Pick<Item, "detector" | "category" | "signatures" | "exposure"> {
  projectId: string;
}

export type Waste = Item["waste"];

/** A session and its forks, on one side of the fix. */
export interface Witness extends Circumstances {
  at: number;
  /** In this machine's time zone. */
  day: string;
  cluster: string;
  affected: boolean;
  waste: Waste;
}

export interface Witnesses {
  before: Witness[];
  after: Witness[];
  /** Sessions after the fix that were left out, because nothing looked for the problem or it could not occur. */
  unexamined: number;
  unexposed: number;
}

const versionsSchema = z.record(z.string(), z.number());
const exposuresSchema = z.array(z.string());

/** A session that began before the fix had already loaded the old files, so it counts as before. */
export async function loadWitnesses(db: Db, subject: EffectSubject, since: Date): Promise<Witnesses> {
  const { projectId, signatures, detector, exposure } = subject;
  const sessions = await db.session.findMany({
    where: { projectId },
    select: {
      ...{
        id: true,
        ownerId: true,
        witnessId: true,
        startedAt: true,
        detectorVersions: true,
        exposures: true,
      },
      ...{ source: true, model: true, clientVersion: true, events: true },
    },
    orderBy: [{ startedAt: "asc" }, { id: "asc" }],
  });
  const wasteBySession = await loadWaste(db, projectId, signatures);
  const readByModel = detector === MODEL_DETECTOR ? await sessionsReadByModel(db, projectId) : null;

  const sides = { before: new Map<string, Witness>(), after: new Map<string, Witness>() };
  const leftOut = { unexamined: 0, unexposed: 0 };
  for (const session of sessions) {
    const side = session.startedAt < since ? "before" : "after";
    const wastes = wasteBySession.get(session.id) ?? [];
    const examined =
      readByModel?.has(session.id) ?? detector in parseJson(versionsSchema, session.detectorVersions);
    const exposed =
      exposure === null ||
      wastes.length > 0 ||
      parseJson(exposuresSchema, session.exposures).includes(exposure);
    if (!examined || !exposed) {
      if (side === "after") leftOut[examined ? "unexposed" : "unexamined"]++;
      continue;
    }

    const { source, model, clientVersion, events, startedAt } = session;
    const day = format(startedAt, "yyyy-MM-dd");
    const witness = sides[side].get(session.witnessId) ?? {
      ...{ source, model, clientVersion, events, day },
      at: startedAt.getTime(),
      cluster: `${session.ownerId} ${day}`,
      affected: false,
      waste: totalWaste([]),
    };
    witness.affected ||= wastes.length > 0;
    witness.waste = totalWaste([witness.waste, ...wastes]);
    sides[side].set(session.witnessId, witness);
  }
  return { before: [...sides.before.values()], after: [...sides.after.values()], ...leftOut };
}

export function totalWaste(wastes: readonly Waste[]): Waste {
  const total = (unit: keyof Waste): number => sum(wastes.map((waste) => waste[unit]));
  return { usd: total("usd"), tokens: total("tokens"), turns: total("turns") };
}

async function loadWaste(db: Db, projectId: string, signatures: string[]): Promise<Map<string, Waste[]>> {
  const findings = await db.finding.findMany({
    where: { signature: { in: signatures }, session: { projectId } },
    select: { sessionId: true, signature: true, wasteNanos: true, wasteTokens: true, wasteTurns: true },
  });
  const dismissals = await db.findingDismissal.findMany({ where: { signature: { in: signatures } } });
  const dismissed = new Set(dismissals.map(({ sessionId, signature }) => `${sessionId} ${signature}`));

  const bySession = new Map<string, Waste[]>();
  for (const { sessionId, signature, wasteNanos, wasteTokens, wasteTurns } of findings) {
    if (dismissed.has(`${sessionId} ${signature}`)) continue;
    const waste = { usd: nanosToUsd(wasteNanos), tokens: Number(wasteTokens), turns: wasteTurns };
    bySession.set(sessionId, [...(bySession.get(sessionId) ?? []), waste]);
  }
  return bySession;
}

async function sessionsReadByModel(db: Db, projectId: string): Promise<Set<string>> {
  const analyses = await db.sessionAnalysis.findMany({
    where: { session: { projectId } },
    select: { sessionId: true },
  });
  return new Set(analyses.map(({ sessionId }) => sessionId));
}
