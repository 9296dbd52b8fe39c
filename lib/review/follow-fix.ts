import { SYSTEM_ACTOR } from "@/lib/auth/actor";
import type { Db } from "@/lib/db/client";
import { stateOf, tryChangeState } from "./change-state";
import { measureEffect } from "./effect/measure-effect";
import { adviceOf } from "./find-item";
import { followEffect } from "./status-rules";

/** Judges an item's fix by the sessions so far and moves its status. Returns whether it has just regressed. */
export async function followFix(db: Db, id: string): Promise<boolean> {
  const item = await db.inboxItem.findUnique({ where: { id } });
  if (!item?.fixedAt) return false;

  const subject = { ...adviceOf(item), projectId: item.projectId };
  const { verdict, relapse } = await measureEffect(db, subject, item.fixedAt, item.baselineFrom);
  const transition = followEffect(stateOf(item), verdict, relapse && new Date(relapse.since));
  if (!transition) return false;
  const changed = await db.$transaction((tx) => tryChangeState(tx, SYSTEM_ACTOR, item, transition));
  return changed && transition.kind === "regressed";
}
