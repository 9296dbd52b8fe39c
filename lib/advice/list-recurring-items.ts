import { z } from "zod";
import { parseJson } from "@/lib/core/json";
import type { AdviceDigest, Db } from "@/lib/db/client";
import { sqlOf } from "@/lib/db/sql-prisma";
import { decidedStatuses } from "@/lib/review/decided-statuses";
import { OPEN_WORK } from "@/lib/review/statuses";
import { projectBases, projectBasis } from "./basis";
import { buildProjectAdvice } from "./build-project-advice";
import { type Item, itemSchema, rankedItems } from "./types";
import { ALL_TIME } from "./window";

const itemList = z.array(itemSchema);
/** Checking an item takes longer than reading it, so that is left until it is chosen. */
const uncheckedList = z.array(z.looseObject({ id: z.string(), stopped: z.boolean() }));

/** Everything that recurs in a project over all time, a model's items included, ranked and with stored ids. */
export async function listRecurringItems(db: Db, projectId: string): Promise<Item[]> {
  const basis = await projectBasis(db, projectId, ALL_TIME);
  const stored = await db.adviceDigest.findFirst({ where: { projectId, basis } });
  if (stored) return parseJson(itemList, stored.items);

  const advice = await buildProjectAdvice(db, projectId, ALL_TIME, { withModel: true });
  const items = [...rankedItems(advice), ...advice.more];
  const digest = { basis, items: JSON.stringify(items) };
  await db.adviceDigest.upsert({ where: { projectId }, create: { projectId, ...digest }, update: digest });
  return items;
}

/**
 * The first few of each project's items that are open work and have not stopped. While an import is changing
 * a project they are as last stored: that import renews them as it ends.
 */
export async function listLeadingItems(
  db: Db,
  projectIds: string[],
  count: number,
): Promise<Map<string, Item[]>> {
  const changing = new Set((await db.staleProject.findMany()).map(({ id }) => id));
  const bases = await projectBases(db, projectIds, ALL_TIME);
  const digests = await sqlOf(db).all<AdviceDigest>(
    "SELECT * FROM AdviceDigest WHERE projectId IN ?",
    projectIds,
  );
  const statuses = await decidedStatuses(db, projectIds);
  const isDue = ({ id, stopped }: Pick<Item, "id" | "stopped">): boolean =>
    !stopped && OPEN_WORK.includes(statuses[id] ?? "open");
  const leading = new Map<string, Item[]>();
  for (const id of projectIds) {
    const stored = digests.find(({ projectId }) => projectId === id);
    const isUsable = stored && (changing.has(id) || stored.basis === bases.get(id));
    const items = isUsable ? parseJson(uncheckedList, stored.items) : await listRecurringItems(db, id);
    leading.set(id, itemList.parse(items.filter(isDue).slice(0, count)));
  }
  return leading;
}
