import { parseJson } from "@/lib/core/json";
import type { Db } from "@/lib/db/client";
import { sqlOf } from "@/lib/db/sql-prisma";
import { mergedProjectIds } from "@/lib/projects/merged-project-ids";
import { projectBasis } from "./basis";
import { buildProjectAdvice } from "./build-project-advice";
import { type ProjectAdvice, projectAdviceSchema } from "./types";
import { ALL_TIME } from "./window";

/** A project's advice over all time, a model's findings included. Every import ends by renewing it. */
export async function currentDigest(db: Db, projectId: string): Promise<ProjectAdvice> {
  const basis = await projectBasis(db, projectId, ALL_TIME);
  const stored = await db.adviceDigest.findFirst({ where: { projectId, basis } });
  if (stored) return parseJson(projectAdviceSchema, stored.advice);

  const advice = await buildProjectAdvice(db, projectId, ALL_TIME, { withModel: true });
  const digest = { basis, madeAt: new Date(), advice: JSON.stringify(advice) };
  await db.adviceDigest.upsert({ where: { projectId }, create: { projectId, ...digest }, update: digest });
  return advice;
}

async function modelHasContributed(db: Db, projectId: string): Promise<boolean> {
  const traces = await sqlOf(db).all(
    `SELECT 1 FROM SessionAnalysis JOIN Session ON id = sessionId WHERE projectId = ?
     UNION ALL SELECT 1 FROM FindingDismissal JOIN Session ON id = sessionId WHERE projectId = ?
     UNION ALL SELECT 1 FROM AdviceItem WHERE wording IS NOT NULL AND projectId IN ? LIMIT 1`,
    projectId,
    projectId,
    await mergedProjectIds(db, projectId),
  );
  return traces.length > 0;
}

/** The stored digest, if its basis is as asked and it is the detectors' work alone. */
export async function detectorsDigest(
  db: Db,
  projectId: string,
  basis: string | { not: string },
): Promise<{ advice: ProjectAdvice; madeAt: Date } | undefined> {
  const stored = await db.adviceDigest.findFirst({ where: { projectId, basis } });
  if (!stored || (await modelHasContributed(db, projectId))) return undefined;
  return { advice: parseJson(projectAdviceSchema, stored.advice), madeAt: stored.madeAt };
}
