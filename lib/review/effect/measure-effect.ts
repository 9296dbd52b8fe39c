import type { Db } from "@/lib/db/client";
import { assessEffect } from "./assess-effect";
import { loadWitnesses, type EffectSubject } from "./load-witnesses";
import type { Effect } from "./types";

/** `baselineFrom` is when an earlier fix relapsed: the good time before it is no baseline for a later fix. */
export async function measureEffect(
  db: Db,
  subject: EffectSubject,
  since: Date,
  baselineFrom: Date | null,
): Promise<Effect> {
  const witnesses = await loadWitnesses(db, subject, since);
  const from = baselineFrom && baselineFrom < since ? baselineFrom.getTime() : -Infinity;
  const before = witnesses.before.filter(({ at }) => at >= from);
  return assessEffect({ ...witnesses, before }, subject.category === "cost", since);
}
