import { z } from "zod";
import { parseJson } from "@/lib/core/json";
import type { Db } from "@/lib/db/client";
import { projectBasis } from "./basis";
import { buildProjectAdvice } from "./build-project-advice";
import { type Item, itemSchema, rankedItems } from "./types";
import { ALL_TIME } from "./window";

const itemList = z.array(itemSchema);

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

/** The same, but as last stored while an import is changing the project. That import renews them as it ends. */
export async function listSettledItems(db: Db, projectId: string): Promise<Item[]> {
  const isChanging = await db.staleProject.findUnique({ where: { id: projectId } });
  const stored = isChanging && (await db.adviceDigest.findUnique({ where: { projectId } }));
  return stored ? parseJson(itemList, stored.items) : listRecurringItems(db, projectId);
}
