import type { Session, Tx } from "@/lib/db/client";
import { DETECTOR_VERSIONS } from "@/lib/detectors";
import { sha256 } from "@/lib/system/ids";
import { disabledDetectors } from "./disabled-detectors";
import type { AdviceWindow } from "./types";
import { boundsOf } from "./window";

/** Raise it when ranking or wording changes, so that stored advice shows as out of date. */
const ADVICE_VERSION = 2;

async function digest(db: Tx, state: unknown[]): Promise<string> {
  const disabled = (await disabledDetectors.read(db)).toSorted();
  return sha256(JSON.stringify([ADVICE_VERSION, DETECTOR_VERSIONS, disabled, ...state])).slice(0, 16);
}

/** Changes whenever a session of the window arrives, grows, is repriced or leaves. */
export async function projectBasis(db: Tx, projectId: string, window: AdviceWindow): Promise<string> {
  const { _count, _max, _sum } = await db.session.aggregate({
    where: { projectId, startedAt: boundsOf(window) },
    _count: true,
    _max: { changedAt: true },
    _sum: { events: true, costNanos: true },
  });
  return digest(db, [projectId, _count, _max.changedAt, _sum.events, String(_sum.costNanos)]);
}

export function sessionBasis(db: Tx, { changedAt, events, costNanos }: Session): Promise<string> {
  return digest(db, [changedAt, events, String(costNanos)]);
}
