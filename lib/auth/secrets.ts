import { randomBytes } from "node:crypto";
import type { Db } from "@/lib/db/client";

/** 192 random bits: too many to guess, so a fast hash is enough to store one. */
export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

/** The key that signs cookies. Kept in the database, it is the same for every web process with no set-up. */
export async function signingSecret(db: Db): Promise<string> {
  if (process.env.DEBRIEF_SECRET) return process.env.DEBRIEF_SECRET;
  const key = "auth.secret";
  const create = { key, value: JSON.stringify(newSecret()) };
  // An update that changes nothing makes this one atomic statement.
  return (await db.setting.upsert({ where: { key }, create, update: { key } })).value;
}
