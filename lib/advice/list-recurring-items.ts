import { z } from "zod";
import { parseJson } from "@/lib/core/json";
import type { AdviceDigest, Db } from "@/lib/db/client";
import { sqlOf } from "@/lib/db/sql-prisma";
import { decidedStatuses } from "@/lib/review/decided-statuses";
import { OPEN_WORK } from "@/lib/review/statuses";
import { projectBases } from "./basis";
import { currentDigest } from "./digest";
import { allItems, type Item, itemSchema } from "./types";
import { ALL_TIME } from "./window";

/** Checking an item takes longer than reading it, so that is left until it is chosen. */
const uncheckedList = z.array(z.looseObject({ id: z.string(), rank: z.number(), stopped: z.boolean() }));
const uncheckedItems = z
  .object({ categories: z.record(z.string(), uncheckedList), more: uncheckedList })
  .transform(allItems);

/** Everything that recurs in a project over all time, a model's items included, ranked and with stored ids. */
export async function listRecurringItems(db: Db, projectId: string): Promise<Item[]> {
  return allItems(await currentDigest(db, projectId));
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
    const items = isUsable ? parseJson(uncheckedItems, stored.advice) : await listRecurringItems(db, id);
    leading.set(id, z.array(itemSchema).parse(items.filter(isDue).slice(0, count)));
  }
  return leading;
}
